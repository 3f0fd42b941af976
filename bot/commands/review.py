"""The post-game analysis."""

from bot.chat import (
    Block,
    Board,
    Option,
    Place,
    Question,
    Replies,
    Reply,
    Usage,
    UserError,
    bold,
    line,
)
from bot.commands.call import Call, Command
from bot.commands.setup import HARD, STRATEGY, VARIANT, set_up
from bot.parsing.shares import read_shares
from bot.parsing.turns import TurnReader, split_tokens
from bot.solver.clues import Turn
from bot.solver.game import Game
from bot.solver.pattern import score

EXAMPLE = Usage("analyze", named={"guesses": "crane moist shout"})


async def analyze(call: Call) -> Replies:
    reading = read_shares(call.values.text("share"), call.share_formats())
    if reading.problems:
        raise UserError(reading.problems[0].text)
    share = reading.shares[0] if reading.shares else None
    named = share.variant if share and share.variant != "wordle" else ""
    setup = await set_up(call, call.values.text("variant") or named, follow_game=False)
    reader = TurnReader(setup.variant, setup.high_contrast)
    typed = call.values.text("guesses") or ("" if share else call.values.text("share"))
    words = [reader.word(token) for token in split_tokens(typed, setup.variant.length)]
    words = words or list((share and share.guesses) or ())
    if not words:
        text = "Which words did you play? Send them in order."
        typed = f"analyze {call.values.text('share')}\n"
        yield Reply(
            (line(text),), question=Question(typed, "crane moist shout"), data={"error": text}
        )
        return
    if not 0 < len(words) <= setup.variant.rules.turns:
        raise UserError("I need the words that you played, one for each row.", example=EXAMPLE)
    answer = reader.word(call.values.text("answer", words[-1]).lower())
    rows = share.rows if share and share.rows else [score(word, answer) for word in words]
    if len(rows) != len(words):
        raise UserError(f"The grid has {len(rows)} rows, but I read {len(words)} guesses.")
    turns = tuple(map(Turn, words, rows))
    for number, turn in enumerate(turns, 1):
        if turns[-1].wins and score(turn.word, turns[-1].word) != turn.colours:
            raise UserError(f"Row {number} does not match {turn.word.upper()}.")
    hard = call.values.switch("hard", share.hard if share else setup.hard)
    blocks: list[Block] = [line(bold("Your game, turn by turn"))]
    reviewed = []
    for number, turn in enumerate(turns):
        before = await call.solver.quickly(Game(setup.variant, hard, turns[:number]).position)
        after = await call.solver.quickly(Game(setup.variant, hard, turns[: number + 1]).position)
        if not len(after.candidates):
            raise UserError(f"No word fits row {number + 1} with {turn.word.upper()}.")
        best = (await call.solver.advise(before, setup.strategy, 1)).suggestions[0].word
        counts = {"before": len(before.candidates), "after": len(after.candidates)}
        blocks.append(Board((turn,), setup.high_contrast))
        blocks.append(
            line("{before:,} → {after:,} left".format(**counts), f" · best {best.upper()}")
        )
        reviewed.append({**turn._asdict(), **counts, "best": best})
    yield Reply(tuple(blocks), data={"turns": reviewed})


ANALYZE = Command(
    "analyze",
    "Review a finished game, turn by turn",
    analyze,
    options=(
        Option("share", "Your pasted result", place=Place.REST, private=True),
        Option("guesses", "The words you played, in order", private=True),
        Option("answer", "The answer, if you did not find it", private=True),
        VARIANT,
        HARD,
        STRATEGY,
    ),
    example=EXAMPLE,
)
