"""A player's own data: `export` and `forget`."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.chat.command import Intent, Kind, Option, Place
from bot.chat.ids import TERMINAL_CHANNEL, bare_id
from bot.chat.reply import Button, File, Reply, Usage, UserError, line
from bot.commands import files
from bot.commands.context import Command, Context, Think, Write, WriteContext
from bot.commands.skills import check_skills
from bot.commands.wording import counted
from bot.league.calendar import day_of
from bot.solver.variants.variant import Rules
from bot.store.models import Result

COLUMNS = ("channel", "player", "variant", "puzzle", "date", "score", "hard", "assisted", "skill")
WARNING = (
    "This deletes your results in every group, your games, your reviews and your settings. "
    "It cannot be undone, and no backfill or import will bring them back. "
    "If you return, only puzzles that begin afterwards count, and you are provisional this week "
    "and month."
)


async def export(ctx: Context) -> Reply:
    path = files.output_path(ctx, "file")
    await _check_platform(ctx)
    for rules in ctx.rules.values():
        await check_skills(ctx, rules)
    async with ctx.store.read() as session:
        if ctx.values.switch("all"):
            results = await session.results.everything()
        else:
            results = await session.results.of_player(ctx.player)
    if ctx.sender.operator and ctx.channel != TERMINAL_CHANNEL:
        results = [result for result in results if result.channel == ctx.channel]
    rows = await ctx.solver.quickly(_rows, results, ctx.rules)
    data = {"results": [_data(result) for result in results]} if ctx.sender.operator else {}
    if path:
        files.write_csv(path, rows)
        return Reply((line(f"Wrote {counted(len(results), 'result')} to {path}."),), data=data)
    if ctx.sender.operator:
        return Reply(file=File("results.csv", files.csv_bytes(rows)), data=data)
    if results:
        file = File("wordle-results.csv", files.csv_bytes(rows))
        return Reply(
            (line(f"Your {counted(len(results), 'result')}, from every group."),), file=file
        )
    return Reply((line("I hold no results of yours."),))


async def _check_platform(ctx: Context) -> None:
    """Refuse a bare id that is a chat player's, since the terminal would take it for its own."""
    platform, _, number = ctx.player.partition(":")
    if platform != "terminal" or not number.isdigit():
        return
    async with ctx.store.read() as session:
        for player in (ctx.player, f"discord:{number}", f"telegram:{number}"):
            if await session.results.latest(player):
                if player == ctx.player:
                    return
                raise UserError(f"Name the player's platform too: --player {player}")


def _rows(results: Sequence[Result], rules: Mapping[str, Rules]) -> list[Sequence[object]]:
    """Return the CSV's rows. Ids keep their platform, or a spreadsheet would round them."""
    firsts = {name: game.first_puzzle for name, game in rules.items()}
    rows: list[Sequence[object]] = [(*COLUMNS, "source", "grid")]
    for result in results:
        day = day_of(first, result.puzzle) if (first := firsts.get(result.variant)) else ""
        marks = ("yes" if mark else "no" for mark in (result.hard, result.assisted))
        key = (result.channel, result.player, result.variant, result.puzzle)
        rows.append(
            (
                *key,
                day,
                result.score or "X",
                *marks,
                result.skill,
                result.source,
                " ".join(result.rows),
            )
        )
    return rows


def _data(result: Result) -> dict[str, Any]:
    platform, _, channel = result.channel.partition(":")
    facts = ("variant", "puzzle", "score", "hard", "assisted", "skill", "source")
    ids = {"platform": platform, "channel": channel, "player": bare_id(result.player)}
    return ids | {fact: getattr(result, fact) for fact in facts}


async def forget(ctx: WriteContext) -> Reply:
    answer = ctx.values.text("confirm")
    await _check_platform(ctx)
    if answer == "yes":
        async with ctx.transaction() as session:
            await session.erasure.forget(ctx.player, ctx.time)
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
    buttons = (
        Button("Yes, delete everything", Intent.of("forget", confirm=True)),
        Button("Cancel", Intent.of("forget", confirm=False)),
    )
    return Reply(blocks, (buttons,), data={"forgotten": False})


EXPORT = Command(
    "export",
    "Get your results as a spreadsheet",
    Think(export),
    options=(
        Option("all", "Everyone's results", Kind.SWITCH, in_chat=False),
        Option("file", "Where to save the CSV", Kind.FILE, Place.NEXT, in_chat=False),
    ),
    example=Usage("export"),
)
FORGET = Command(
    "forget",
    "Delete all that I hold about you, everywhere",
    Write(forget),
    options=(Option("confirm", "Whether to go ahead", place=Place.NEXT, choices=("yes", "no")),),
    example=Usage("forget"),
)
