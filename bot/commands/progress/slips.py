"""Finds the turns of a review that show a habit. Pure."""

from bot.commands.progress.habits import (
    DOUBLE_LETTER,
    IGNORED_CLUE,
    LATE_PROBE,
    TRAP,
    UNLIKELY_WORD,
)
from bot.solver.review.grading import Review, ReviewedTurn
from bot.solver.review.remarks import NEGLIGIBLE, ignored_clue, trap
from bot.store.models import Slip

FEW_WORDS = 3


def slips_in(review: Review) -> tuple[Slip, ...]:
    """Return the costly turns that show a habit. An opener or a winning guess is never one."""
    return tuple(
        Slip(found[0], number, reviewed.cost, reviewed.before, found[1], _better(reviewed))
        for number, reviewed in enumerate(review.turns)
        if reviewed.skill not in (None, 99)
        and reviewed.penalty > NEGLIGIBLE
        and not reviewed.turn.wins
        and (found := _habit(reviewed))
    )


def _habit(reviewed: ReviewedTurn) -> tuple[str, str] | None:
    """Return the code of the one habit that best explains a costly turn, and its detail."""
    position, word = reviewed.position, reviewed.turn.word
    fits = word in position.variant.spelt(position.fitting)
    untried = set(word).difference(*(turn.word for turn in position.clues.turns))
    # A word of mostly new letters sets the clues aside on purpose.
    if not fits and 2 * len(untried) > len(word) and reviewed.before <= FEW_WORDS:
        return LATE_PROBE, ""
    if clue := ignored_clue(reviewed):
        return IGNORED_CLUE, clue
    if fits and word not in position.variant.spelt(position.candidates):
        return UNLIKELY_WORD, ""
    if fits and (found := trap(reviewed)):
        return TRAP, found[0]
    doubled = sorted(letter for letter in untried if word.count(letter) > 1)
    if doubled and reviewed.before > FEW_WORDS:
        return DOUBLE_LETTER, doubled[0]
    return None


def _better(reviewed: ReviewedTurn) -> str:
    variant, word = reviewed.position.variant, reviewed.best.word
    return word if word in variant.index and variant.everyday[variant.index[word]] else ""
