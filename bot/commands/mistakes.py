"""Help for turns that cannot be right, and warnings for those that only look wrong."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat import Block, Board, Button, Reply, UserError, line, squares
from bot.commands.wording import counted
from bot.solver.clues import Clues, Conflict, Correction, Turn, find_conflict
from bot.solver.pattern import score
from bot.solver.variant import Variant

CORRECTIONS_SHOWN = 4
COLOUR_NAMES = {"g": "green", "y": "yellow", "x": "grey"}
HIGH_CONTRAST_NAMES = {"g": "orange", "y": "blue", "x": "grey"}


def conflict_in(variant: Variant, turns: tuple[Turn, ...]) -> Conflict | None:
    """Find turns that no word fits. A win with an unlisted word only has to fit the others."""
    for number, turn in enumerate(turns[:-1], 1):
        if turn.wins:
            raise UserError(f"Turn {number} wins the game, so no turn can follow it.")
    if turns and turns[-1].wins:
        answer = turns[-1].word
        if all(score(word, answer) == colours for word, colours in turns):
            return None
    return find_conflict(variant, turns)


def warnings(variant: Variant, turns: Sequence[Turn], first: int, hard: bool) -> list[str]:
    """What looks wrong with the turns from `first` on, though they are accepted."""
    found = []
    for number, (word, _) in enumerate(turns[first:], first):
        if word not in variant.index:
            found.append(f"{word.upper()} is not on my {variant.name} list, but I'll go with it.")
        if hard and (fault := Clues(tuple(turns[:number])).hard_mode_fault(word)):
            found.append(f"{word.upper()} breaks hard mode ({fault}), but I'll go with it.")
    return found


@dataclass(frozen=True)
class ConflictHelp:
    conflict: Conflict
    turns: tuple[Turn, ...]
    high_contrast: bool
    stored: int = 0  # how many of the turns are already in the player's game

    def reply(self, command: str, revision: int | None, pressed: bool) -> Reply:
        """Name the turn at fault, with a button that runs `command` for each new turn's mend."""
        number, corrections = self.conflict.turn, self.conflict.corrections[:CORRECTIONS_SHOWN]
        word, colours = self.turns[number]
        problem = f"No word fits turn {number + 1}, {word.upper()} {colours}"
        problem += ", together with the turns before it." if number else "."
        if revision is not None:
            problem += " I haven't saved it."
        fixes = [self._describe(correction) for correction in corrections]
        advice = "One tile would mend it:" if fixes else "No single tile mends it; check each row."
        blocks: list[Block] = [Board(self.turns, self.high_contrast), line(problem), line(advice)]
        blocks += [line(f"• {fix}") for fix in fixes]
        buttons = [(self._button(fix, command, revision),) for fix in corrections if self._new(fix)]
        if not all(map(self._new, corrections)):
            blocks.append(line("To change a saved turn, undo back to it."))
        data = {
            "error": " ".join([problem, advice, "; ".join(fixes)]).strip(),
            "turn": number + 1,
            "corrections": [
                {"turn": fix.turn + 1, "word": self.turns[fix.turn].word, "colours": fix.colours}
                for fix in self.conflict.corrections
            ],
        }
        # After a tap a refusal is only a passing notice, which would hide the corrections.
        return Reply(tuple(blocks), tuple(buttons), refused=not pressed, data=data)

    def _new(self, correction: Correction) -> bool:
        return correction.turn >= self.stored

    def _describe(self, correction: Correction) -> str:
        word = self.turns[correction.turn].word
        names = HIGH_CONTRAST_NAMES if self.high_contrast else COLOUR_NAMES
        colour = names[correction.colours[correction.column]]
        return (
            f"turn {correction.turn + 1}: {word.upper()} {correction.colours} "
            f"({word[correction.column].upper()} {colour}) fits {counted(correction.count, 'word')}"
        )

    def _button(self, correction: Correction, command: str, revision: int | None) -> Button:
        turns = list(self.turns)
        turns[correction.turn] = mended = Turn(turns[correction.turn].word, correction.colours)
        typed = " ".join(f"{word}={colours}" for word, colours in turns[self.stored :])
        label = f"{mended.word.upper()} {squares(mended.colours, self.high_contrast)}"
        return Button(label, f"{command} {typed}", revision)
