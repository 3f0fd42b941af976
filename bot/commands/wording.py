"""Phrases and blocks that several commands share."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, Generic, TypeVar

from bot.chat import Block, Button, Inline, Line, UserError, bold, code, italic, line
from bot.solver.game import Position
from bot.solver.ranking import Advice, Suggestion
from bot.solver.variant import Variant

Item = TypeVar("Item")
GAP = Line()
BUTTONS_IN_A_ROW = 5
SCORE_MEANINGS = {
    "entropy": "bits of information",
    "expected": "words left on average",
    "minimax": "words left at worst",
    "letters": "how common its letters are",
}


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def game_name(variant: Variant, hard: bool) -> str:
    return f"{variant.name}, hard mode" if hard else variant.name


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

    def buttons(self, command: str) -> tuple[tuple[Button, ...], ...]:
        turns = (("Previous page", self.number - 1), ("Next page", self.number + 1))
        return in_rows(
            [Button(label, f"{command} page={to}") for label, to in turns if 1 <= to <= self.last]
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
    if rare and position.variant.rules.rare_weight:
        return [line(headline, f" (and {counted(rare, 'rare one')})")]
    return [line(headline)]


def score_text(strategy: str, score: float) -> str:
    return f"{score:,.0f}" if strategy in ("minimax", "letters") else f"{score:,.2f}"


def advice_blocks(advice: Advice, position: Position) -> list[Block]:
    if not advice.suggestions:
        return []
    blocks: list[Block] = [line(bold("Best next guesses"), f" ({SCORE_MEANINGS[advice.strategy]})")]
    blocks += [line(*_suggestion(advice, suggestion)) for suggestion in advice.suggestions]
    if advice.ties > 1 and advice.count > 2:
        blocks.append(line(italic(f"{advice.ties:,} guesses tie for best.")))
    return blocks


def _suggestion(advice: Advice, suggestion: Suggestion) -> list[Inline]:
    facts = [score_text(advice.strategy, suggestion.score)]
    facts.append("could be it" if suggestion.possible else "probe")
    return [code(suggestion.word.upper()), " " + " · ".join(facts)]


def advice_data(advice: Advice) -> dict[str, Any]:
    return asdict(advice)
