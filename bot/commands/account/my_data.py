"""A player's own data: `export` and `forget`."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.chat import (
    TERMINAL_CHANNEL,
    Button,
    File,
    Kind,
    Option,
    Place,
    Replies,
    Reply,
    Usage,
    UserError,
    line,
)
from bot.commands import files
from bot.commands.context import Command, Context
from bot.commands.wording import counted
from bot.league.calendar import day_of
from bot.solver.variants.variant import Rules
from bot.store.models import Result

COLUMNS = ("channel", "player", "variant", "puzzle", "date", "score", "hard", "assisted", "skill")
WARNING = (
    "This deletes your results in every group, your games, your reviews and your settings. "
    "It cannot be undone, and no backfill or import will bring them back."
)


async def export(ctx: Context) -> Replies:
    path, request = files.output_path(ctx, "file"), ctx.request
    await _check_platform(ctx)
    async with ctx.store.read() as session:
        if ctx.values.switch("all"):
            results = await session.results.everything()
        else:
            results = await session.results.of_player(request.player)
    if request.operator and request.channel != TERMINAL_CHANNEL:
        results = [result for result in results if result.channel == request.channel]
    rows = await ctx.solver.quickly(_rows, results, ctx.rules)
    data = {"results": [_data(result) for result in results]} if request.operator else {}
    if path:
        files.write_csv(path, rows)
        yield Reply((line(f"Wrote {counted(len(results), 'result')} to {path}."),), data=data)
    elif request.operator:
        yield Reply(file=File("results.csv", files.csv_bytes(rows)), data=data)
    elif results:
        file = File("wordle-results.csv", files.csv_bytes(rows))
        yield Reply(
            (line(f"Your {counted(len(results), 'result')}, from every group."),), file=file
        )
    else:
        yield Reply((line("I hold no results of yours."),))


async def _check_platform(ctx: Context) -> None:
    """In the terminal a bare id is a terminal player's, though the JSON export gives bare ids."""
    platform, _, number = ctx.request.player.partition(":")
    if platform != "terminal" or not number.isdigit():
        return
    async with ctx.store.read() as session:
        for player in (ctx.request.player, f"discord:{number}", f"telegram:{number}"):
            if await session.results.latest(player):
                if player == ctx.request.player:
                    return
                raise UserError(f"Name the player's platform too: --player {player}")


def _rows(results: Sequence[Result], rules: Mapping[str, Rules]) -> list[Sequence[object]]:
    """Ids keep their platform, or a spreadsheet would round them and read `-100…` as a sum."""
    firsts = {name: it.first_puzzle for name, it in rules.items()}
    rows: list[Sequence[object]] = [(*COLUMNS, "source", "grid")]
    for it in results:
        day = day_of(first, it.puzzle) if (first := firsts.get(it.variant)) else ""
        marks = ("yes" if mark else "no" for mark in (it.hard, it.assisted))
        key = (it.channel, it.player, it.variant, it.puzzle)
        rows.append((*key, day, it.score or "X", *marks, it.skill, it.source, " ".join(it.rows)))
    return rows


def _data(result: Result) -> dict[str, Any]:
    platform, _, channel = result.channel.partition(":")
    facts = ("variant", "puzzle", "score", "hard", "assisted", "skill", "source")
    ids = {"platform": platform, "channel": channel, "player": result.player.partition(":")[2]}
    return ids | {fact: getattr(result, fact) for fact in facts}


async def forget(ctx: Context) -> Reply:
    answer = ctx.values.text("confirm")
    await _check_platform(ctx)
    if answer == "yes":
        async with ctx.write() as session:
            await session.erasure.forget(ctx.request.player, ctx.request.time)
        said = line("I have deleted everything that I held about you.")
        return Reply((said,), replaces=ctx.pressed, data={"forgotten": True})
    if answer == "no":
        return Reply(
            (line("Nothing was deleted."),), replaces=ctx.pressed, data={"forgotten": False}
        )
    blocks = (
        line(WARNING),
        line("For a copy first: ", Usage("export")),
        line("To go ahead: ", Usage("forget", named={"confirm": "yes"})),
    )
    buttons = (Button("Yes, delete everything", "forget yes"), Button("Cancel", "forget no"))
    return Reply(blocks, (buttons,), data={"forgotten": False})


EXPORT = Command(
    "export",
    "Get your results as a spreadsheet",
    export,
    options=(
        Option("all", "Everyone's results", Kind.SWITCH, in_chat=False),
        Option("file", "Where to save the CSV", Kind.FILE, Place.NEXT, in_chat=False),
    ),
    example=Usage("export"),
)
FORGET = Command(
    "forget",
    "Delete all that I hold about you, everywhere",
    forget,
    options=(Option("confirm", "Whether to go ahead", place=Place.NEXT, choices=("yes", "no")),),
    example=Usage("forget"),
)
