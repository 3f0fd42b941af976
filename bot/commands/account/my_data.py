"""A player's own data: `export` and `forget`."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.chat.command import Intent, Kind, Option, Place
from bot.chat.ids import TERMINAL_CHANNEL, bare_id, platform_name
from bot.chat.reply import Button, File, Reply, Usage, UserError, line
from bot.commands import files
from bot.commands.context import Command, Context, Think, Write, WriteContext
from bot.commands.skills import check_skills
from bot.commands.wording import counted
from bot.league.calendar import day_of
from bot.solver.variants.variant import Rules
from bot.store.models import Result, ReviewedGame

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
        games = await session.reviewed.games(None if ctx.values.switch("all") else ctx.player)
    if ctx.sender.operator and ctx.channel != TERMINAL_CHANNEL:
        results = [result for result in results if result.channel == ctx.channel]
        pasted = set(map(_game_key, results))
        games = [game for game in games if _game_key(game) in pasted]
    rows = await ctx.solver.quickly(_rows, results, games, ctx.rules)
    data = _data(results, games) if ctx.sender.operator else {}
    held = counted(len(results), "result")
    reviewed = f"the words of {counted(len(games), 'reviewed game')}"
    if path:
        files.write_csv(path, rows)
        held += f" and {reviewed}" if games else ""
        return Reply((line(f"Wrote {held} to {path}."),), data=data)
    if ctx.sender.operator:
        return Reply(file=File("results.csv", files.csv_bytes(rows)), data=data)
    if not (results or games):
        return Reply((line("I hold no results of yours."),))
    said = f"Your {held}, from every group" + (f", and {reviewed}." if games else ".")
    file = File("wordle-results.csv", files.csv_bytes(rows))
    return Reply((line(said if results else f"Here are {reviewed}."),), file=file)


async def _check_platform(ctx: Context) -> None:
    """Refuse a bare id that is a chat player's, since the terminal would take it for its own."""
    platform, _, number = ctx.player.partition(":")
    if platform != "terminal" or not number.isdigit():
        return
    async with ctx.store.read() as session:
        for player in (ctx.player, f"discord:{number}", f"telegram:{number}"):
            if await session.results.latest(player) or await session.reviewed.games(player):
                if player == ctx.player:
                    return
                raise UserError(f"Name the player's platform too: --player {player}")


def _game_key(game: Result | ReviewedGame) -> tuple[object, ...]:
    """Return what a result has in common with its reviewed game."""
    return game.player, game.variant, game.puzzle, game.rows


def _rows(
    results: Sequence[Result], games: Sequence[ReviewedGame], rules: Mapping[str, Rules]
) -> list[Sequence[object]]:
    """Return the CSV's rows. Ids keep their platform, or a spreadsheet would round them."""
    firsts = {name: game.first_puzzle for name, game in rules.items()}
    words = {_game_key(game): " ".join(game.words) for game in games}
    rows: list[Sequence[object]] = [(*COLUMNS, "source", "grid", "words")]
    for result in results:
        day = day_of(first, result.puzzle) if (first := firsts.get(result.variant)) else ""
        key = (result.channel, result.player, result.variant, result.puzzle, day)
        facts = (result.score or "X", _yes(result.hard), _yes(result.assisted), result.skill)
        played = (" ".join(result.rows), words.get(_game_key(result), ""))
        rows.append((*key, *facts, result.source, *played))
    pasted = set(map(_game_key, results))
    for game in games:
        if _game_key(game) not in pasted:
            # With no score, an import passes over the row and makes no result of it.
            where = ("", game.player, game.variant, game.puzzle, game.time.date())
            played = (" ".join(game.rows), " ".join(game.words))
            rows.append((*where, "", _yes(game.hard), "", game.skill, "review", *played))
    return rows


def _yes(mark: bool) -> str:
    return "yes" if mark else "no"


def _data(results: Sequence[Result], games: Sequence[ReviewedGame]) -> dict[str, Any]:
    words = {_game_key(game): list(game.words) for game in games}
    return {
        "results": [
            _result_data(result) | {"words": words.get(_game_key(result))} for result in results
        ],
        "reviewed": [_game_data(game) for game in games],
    }


def _result_data(result: Result) -> dict[str, Any]:
    platform, _, channel = result.channel.partition(":")
    facts = ("variant", "puzzle", "score", "hard", "assisted", "skill", "source")
    ids = {"platform": platform, "channel": channel, "player": bare_id(result.player)}
    return ids | {fact: getattr(result, fact) for fact in facts}


def _game_data(game: ReviewedGame) -> dict[str, Any]:
    facts = ("variant", "puzzle", "score", "hard", "skill", "words", "rows")
    ids = {"platform": platform_name(game.player), "player": bare_id(game.player)}
    return ids | {fact: getattr(game, fact) for fact in facts}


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
    "Get your results and reviewed games as a spreadsheet",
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
