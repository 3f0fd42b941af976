"""A review as text, as a picture and as data. Brief, and kind."""

from dataclasses import dataclass
from typing import Any

from bot.chat.reply import Block, Board, Inline, bold, code, italic, line
from bot.commands.wording import GAP, counted, game_name, percent
from bot.solver.review.grading import Choice, Review, ReviewedTurn
from bot.solver.review.remarks import ignored_clue, is_good_probe, trap

WIDENED = "No likely answer fits now, so from here I count every allowed word."


@dataclass(frozen=True)
class Presentation:
    review: Review
    title: str
    high_contrast: bool

    def blocks(self) -> list[Block]:
        review, blocks = self.review, self._headline()
        for number, reviewed in enumerate(review.turns):
            blocks += [GAP, Board((reviewed.turn,), self.high_contrast), line(_facts(reviewed))]
            was_trapped = number > 0 and trap(review.turns[number - 1]) is not None
            is_listed = reviewed.turn.word in review.game.variant.index
            blocks += [line(*parts) for parts in _remarks(reviewed, was_trapped, is_listed)]
            widened = [graded.position.widened for graded in review.turns[number : number + 2]]
            blocks += [line(WIDENED)] if widened == [False, True] else []
        if review.bot:
            lost = "lost, and " if len(review.bot) > review.game.variant.rules.turns else ""
            blocks += [GAP, line(bold(f"I would have {lost}taken {len(review.bot)}:"))]
            blocks.append(Board(review.bot, self.high_contrast))
        return blocks + self._footnote()

    def letterless_blocks(self) -> list[Block]:
        blocks = self._headline()
        blocks.append(
            Board(
                tuple(("", reviewed.turn.colours) for reviewed in self.review.turns),
                self.high_contrast,
            )
        )
        turns = list(enumerate(self.review.turns, 1))
        return (
            blocks
            + [line(f"Turn {number}: {_facts(reviewed)}") for number, reviewed in turns]
            + self._footnote()
        )

    def png(self, letters: bool) -> bytes:
        from bot.pictures.card import Card, CardRow, draw_card

        review = self.review
        rows = [
            CardRow(
                reviewed.turn.word if letters else "",
                reviewed.turn.colours,
                "✓" if reviewed.turn.wins else f"{reviewed.after:,}",
                reviewed.skill,
                reviewed.luck_score,
                reviewed.approximate,
            )
            for reviewed in review.turns
        ]
        bot = f" · the bot took {len(review.bot)}" if review.bot else ""
        subtitle = (
            f"{game_name(review.game.variant, review.game.hard)} · {review.turns[0].before:,} words"
        )
        return draw_card(
            Card(
                title=self.title,
                subtitle=subtitle + bot,
                rows=rows,
                skill=review.skill,
                luck=review.luck_score,
                approximate=review.approximate,
                footer=self._sum(),
                high_contrast=self.high_contrast,
            )
        )

    def data(self) -> dict[str, Any]:
        review = self.review
        return {
            "variant": review.game.variant.name,
            "hard": review.game.hard,
            "par": review.par,
            "cost": review.cost,
            "luck": review.luck,
            "skill": review.skill,
            "luck_score": review.luck_score,
            "approximate": review.approximate,
            "turns": [_turn_data(reviewed) for reviewed in review.turns],
            "bot": [turn._asdict() for turn in review.bot],
        }

    def _footnote(self) -> list[Block]:
        is_cut = any(turn.approximate for turn in self.review.turns)
        return [line(italic("≈ marks a figure whose search was cut short."))] if is_cut else []

    def _headline(self) -> list[Block]:
        review, about = self.review, "≈" if self.review.approximate else ""
        skill = "" if review.skill is None else f"Skill {about}{review.skill} · "
        return [
            line(bold(self.title)),
            line(
                bold(f"{skill}Luck {about}{review.luck_score}"), f" (0 to 99). {_verdict(review)}"
            ),
            line(italic(self._sum())),
        ]

    def _sum(self) -> str:
        review = self.review
        luck = f"{'− good' if review.luck >= 0 else '+ bad'} luck {abs(review.luck):.2f}"
        par = f"{'≈' if review.turns[0].approximate else ''}{review.par:.2f}"
        terms = f"Par {par} + choices {review.cost:.2f} {luck}"
        return terms + (f" = {len(review.turns)}" if review.game.won else "")


def _verdict(review: Review) -> str:
    skill = review.skill or 0
    if not review.game.over:
        return "Still in play."
    if not review.game.won:
        return "That one got away."
    if len(review.turns) == 1:
        return "A hole in one!"
    if skill >= 90:
        return "Well played, with little help." if review.luck_score < 35 else "Well played."
    return "The tiles were kind." if review.luck_score > 65 else "You got there."


def _facts(reviewed: ReviewedTurn) -> str:
    about = "≈" if reviewed.approximate else ""
    left = "solved" if reviewed.turn.wins else f"{reviewed.after:,} left"
    skill = "" if reviewed.skill is None else f" · skill {about}{reviewed.skill}"
    return f"{reviewed.before:,} → {left}{skill} · luck {about}{reviewed.luck_score}"


def _split(choice: Choice) -> str:
    return f"{counted(choice.groups, 'group')}, largest {choice.largest:,}"


def _likelier(reviewed: ReviewedTurn) -> str:
    """Explain a best guess that splits the words no better than the player's."""
    position = reviewed.position
    if reviewed.best.groups > reviewed.played.groups:
        return ""
    left = position.candidates
    chances = dict(zip(position.variant.spelt(left), position.weights_of(left), strict=True))
    best, played = (chances.get(choice.word, 0) for choice in (reviewed.best, reviewed.played))
    return "a likelier answer; " if best > played else ""


def _remarks(reviewed: ReviewedTurn, was_trapped: bool, is_listed: bool) -> list[list[Inline]]:
    position, word, best = reviewed.position, reviewed.turn.word, reviewed.best
    remarks: list[list[Inline]] = []
    if (found := trap(reviewed)) and not was_trapped:
        remarks.append([f"A trap: {found[1]} words fit ", code(found[0].upper()), "."])
    if not is_listed:
        remarks.append(["That word is not on my list."])
    elif reviewed.turn.wins and not position.variant.likely[position.variant.index[word]]:
        remarks.append(["A rare answer, which I did not expect."])
    if position.hard and (fault := position.clues.hard_mode_fault(word)):
        remarks.append([f"Hard mode would refuse this: {fault}."])
    elif clue := ignored_clue(reviewed):
        remarks.append([f"Easy to miss: {clue}."])
    if reviewed.is_gamble:
        risk = percent(reviewed.risk)
        remarks.append([f"A gamble: quicker on average, but with {risk} more risk of losing."])
    elif reviewed.risk >= 0.01 and reviewed.skill is not None:
        remarks.append([f"This added {percent(reviewed.risk)} to the risk of losing."])
    if is_good_probe(reviewed):
        remarks.append(["A good probe: it could not win, but it split the words well."])
    if best.word == word and reviewed.before > 1:
        remarks.append([f"That was the best guess ({_split(best)})."])
    elif best.word and best.word != word:
        lead = "I open with " if reviewed.skill is None else "Best: "
        yours = f"yours made {reviewed.played.groups:,}, largest {reviewed.played.largest:,}"
        why = f" ({_likelier(reviewed)}{_split(best)}; {yours})"
        saving = (
            f", saving {'≈' if reviewed.approximate else ''}{reviewed.cost:.2f}"
            if reviewed.cost >= 0.005
            else ""
        )
        remarks.append(
            [lead, code(best.word.upper()), (why if reviewed.before > 1 else "") + saving + "."]
        )
    return remarks


def _turn_data(reviewed: ReviewedTurn) -> dict[str, Any]:
    return {
        **reviewed.turn._asdict(),
        "before": reviewed.before,
        "after": reviewed.after,
        "groups": reviewed.played.groups,
        "largest": reviewed.played.largest,
        "best": reviewed.best.word or None,
        "best_groups": reviewed.best.groups,
        "best_largest": reviewed.best.largest,
        "cost": reviewed.cost,
        "luck": reviewed.luck,
        "risk": reviewed.risk,
        "skill": reviewed.skill,
        "luck_score": reviewed.luck_score,
        "gamble": reviewed.is_gamble,
        "ignored_clue": ignored_clue(reviewed),
        "trap": (trap(reviewed) or [None])[0],
        "good_probe": is_good_probe(reviewed),
        "approximate": reviewed.approximate,
    }
