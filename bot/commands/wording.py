"""Phrases and blocks that several commands share."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Generic, TypeVar

from bot.chat.command import Intent
from bot.chat.reply import (
    Block,
    Button,
    Inline,
    Line,
    Progress,
    Reply,
    Table,
    UserError,
    bold,
    code,
    italic,
    line,
)
from bot.solver.game import Position
from bot.solver.jobs import Job
from bot.solver.ranking import Advice, Suggestion
from bot.solver.variants.variant import Variant

Item = TypeVar("Item")
GAP = Line()
BUTTONS_IN_A_ROW = 5
BAR_WIDTH = 20
# Where rare answers are searched a tiny chance of losing is usual, and is no trap.
TRAP = 0.995
SCORE_MEANINGS = {
    "optimal": "guesses to finish, on average",
    "entropy": "bits of information",
    "expected": "words left on average",
    "minimax": "words left at worst",
    "letters": "how common its letters are",
}


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def game_name(variant: Variant, hard: bool) -> str:
    return f"{variant.name}, hard mode" if hard else variant.name


def clock_text(minutes: int | None) -> str:
    return "off" if minutes is None else f"{minutes // 60:02}:{minutes % 60:02}"


def word_list(words: Sequence[str], total: int = 0) -> str:
    more = f" and {total - len(words):,} more" if total > len(words) else ""
    return ", ".join(word.upper() for word in words) + more


def in_rows(buttons: Sequence[Button]) -> tuple[tuple[Button, ...], ...]:
    """Spread buttons evenly over as few rows as hold them."""
    rows = -(-len(buttons) // BUTTONS_IN_A_ROW)
    width = -(-len(buttons) // max(rows, 1))
    return tuple(tuple(buttons[row * width : (row + 1) * width]) for row in range(rows))


@dataclass(frozen=True)
class Page(Generic[Item]):
    items: Sequence[Item]
    number: int
    last: int

    @classmethod
    def of(cls, items: Sequence[Item], number: int, size: int) -> "Page[Item]":
        last = max(1, -(-len(items) // size))
        if number > last:
            raise UserError(f"That list has only {counted(last, 'page')}.")
        return cls(items[(number - 1) * size : number * size], number, last)

    @property
    def footer(self) -> list[Block]:
        return [line(italic(f"Page {self.number} of {self.last}"))] if self.last > 1 else []

    def buttons(self, intent: Intent) -> tuple[tuple[Button, ...], ...]:
        turns = (("Previous page", self.number - 1), ("Next page", self.number + 1))
        return in_rows(
            [Button(label, intent.plus(page=to)) for label, to in turns if 1 <= to <= self.last]
        )


def words_left(position: Position) -> list[Block]:
    count, rare = len(position.candidates), len(position.rare)
    if not count:
        fits = (
            "Only a word that I never suggest fits." if len(position.fitting) else "No word fits."
        )
        return [line(bold(fits))]
    headline = bold(f"{counted(count, 'word')} left")
    if position.widened:
        return [line("No likely answer fits, so I widened to all allowed words."), line(headline)]
    if rare and position.variant.has_rare:
        return [line(headline, f" (and {counted(rare, 'rare one')})")]
    return [line(headline)]


def score_text(strategy: str, score: float) -> str:
    return f"{score:,.0f}" if strategy in ("minimax", "letters") else f"{score:,.2f}"


def percent(chance: float) -> str:
    """Spell a chance, without rounding it to 0% or to 100%."""
    if 0.99 < chance < 1:
        return f"{min(chance, 0.999):.1%}"
    return "<1%" if 0 < chance < 0.01 else f"{chance:.0%}"


def text_bars(counts: Mapping[str, int]) -> Table:
    most = max(*counts.values(), 1)
    bars = (
        "█" * round(count / most * BAR_WIDTH) or ("▏" if count else "") for count in counts.values()
    )
    rows = zip(counts.items(), bars, strict=True)
    return Table(tuple((label, f"{count:,}", bar.ljust(BAR_WIDTH)) for (label, count), bar in rows))


def progress_reply(job: Job) -> Reply:
    return Reply((line(f"{job.stage or 'Working'}…"),), progress=Progress(job.done, job.total))


def advice_blocks(advice: Advice, position: Position) -> list[Block]:
    if not advice.suggestions:
        return []
    title = "Best next guesses" if position.clues.turns else "Best guesses"
    blocks: list[Block] = [line(bold(title), f" ({SCORE_MEANINGS[advice.strategy]})")]
    blocks += [
        line(*_suggestion(advice, position, suggestion)) for suggestion in advice.suggestions
    ]
    best = advice.suggestions[0]
    if best.win_chance is not None and best.win_chance < TRAP and position.turns_left > 0:
        lead = "No guess is sure to win" if advice.proven else "I found no sure win"
        lead = f"This is a trap. {lead}" if position.hard and position.turns_left > 1 else lead
        odds = percent(best.win_chance)
        blocks.append(line(f"{lead} in time; {best.word.upper()} gives the best odds, {odds}."))
    footnotes = [_search_note(advice, position)] if advice.strategy == "optimal" else []
    if advice.ties > 1 and advice.count > 2:
        footnotes.append(f"{advice.ties:,} guesses tie for best.")
    return blocks + ([line(italic(" ".join(footnotes)))] if any(footnotes) else [])


def _search_note(advice: Advice, position: Position) -> str:
    """Say how sure the ranking is, and of which answers."""
    if not advice.searched:
        return "Estimated: there was no room or time for a search."
    if advice.searched == 1:
        return ""
    kind = "answers"
    if position.widened:
        kind = "allowed words"
    elif advice.searched > advice.count:
        kind = "words, rare ones included"
    elif position.variant.has_rare:
        kind = "likely answers"
    return f"{'Proven best' if advice.proven else 'Best found'} for the {advice.searched:,} {kind}."


def _suggestion(advice: Advice, position: Position, suggestion: Suggestion) -> list[Inline]:
    facts = [score_text(advice.strategy, suggestion.score)]
    if suggestion.win_chance is not None:
        facts.append(f"wins {percent(suggestion.win_chance)}")
    is_rare = position.variant.has_rare and position.variant.index[suggestion.word] in position.rare
    if is_rare and not position.widened:
        facts.append("long shot")
    else:
        facts.append("could be it" if suggestion.possible else "probe")
    return [code(suggestion.word.upper()), " " + " · ".join(facts)]


def advice_data(advice: Advice) -> dict[str, Any]:
    return asdict(advice)
