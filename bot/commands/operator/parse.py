"""`parse`: shows how text is read as shares."""

import asyncio
import sys
from dataclasses import asdict

from bot.chat.command import Kind, Option, Place
from bot.chat.reply import Block, Board, Replies, Reply, Usage, UserError, bold, line
from bot.commands.context import Command, Context, Think
from bot.commands.files import usable_path
from bot.parsing.shares import MAX_MESSAGE_LENGTH, Reading, read_shares
from bot.solver.decoding import decode


async def parse(ctx: Context) -> Replies:
    for name in ctx.values.all("file"):
        try:
            text = await asyncio.to_thread(_text_of, name)
        except (OSError, UserError, ValueError) as error:
            problem = f"Cannot read {name}: {getattr(error, 'strerror', None) or error}"
            yield Reply((line(problem),), refused=True, data={"error": problem})
            continue
        reading = read_shares(text, ctx.share_formats)
        yield Reply((line(bold(name)), *_describe(reading)), data={"file": name, **asdict(reading)})


def _text_of(name: str) -> str:
    # Enough that a longer text still counts as too long, at four bytes a character.
    most = 4 * MAX_MESSAGE_LENGTH + 8
    with sys.stdin.buffer if name == "-" else usable_path(name).open("rb") as file:
        content = file.read(most)
    return "?" * most if len(content) == most else decode(content)


def _describe(reading: Reading) -> list[Block]:
    blocks: list[Block] = []
    for share in reading.shares:
        facts = [share.variant, "no number" if share.puzzle is None else f"puzzle {share.puzzle}"]
        facts += [
            f"score {share.score or 'X'}",
            "hard mode" if share.hard else "",
            "archive" if share.archive else "",
        ]
        words = share.guesses or [""] * len(share.rows)
        blocks += [
            line(", ".join(filter(None, facts))),
            Board(tuple(zip(words, share.rows, strict=False))),
        ]
    blocks += [line(f"{problem.code}: {problem.text}") for problem in reading.problems]
    return blocks or [line("No result in it.")]


PARSE = Command(
    "parse",
    "Show how each file's text is read as shares",
    Think(parse),
    options=(
        Option(
            "file",
            "Text files; - is standard input",
            Kind.FILE,
            Place.NEXT,
            ask="Which file should I read?",
            repeats=True,
        ),
    ),
    example=Usage("parse", {"file": "message.txt"}),
    in_chat=False,
)
