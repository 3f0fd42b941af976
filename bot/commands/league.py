"""Pasted results, and the channel's standings."""

from bot.chat import Audience, Reaction, Replies, Reply, Usage, UserError, bold, line
from bot.commands.call import Call, Command
from bot.commands.setup import PAGE, VARIANT
from bot.commands.wording import Page
from bot.league.standings import daily_places
from bot.parsing.shares import Reading
from bot.solver.catalog import DEFAULT
from bot.store.records import ReplayedError, Result

PLAYERS_ON_A_PAGE = 20


async def record(call: Call, reading: Reading) -> Reply:
    """Store the results that a message in a channel holds."""
    request = call.request
    results = [
        Result(
            request.channel,
            share.variant,
            share.puzzle,
            request.player,
            share.score,
            share.hard,
            share.rows,
            request.message,
            request.time,
        )
        for share in reading.shares
        if request.channel and share.puzzle is not None and not share.archive
    ]
    if results:
        try:
            async with call.write() as session:
                for result in results:
                    await session.results.add(result)
                    await session.channels.enrol(result.channel, request.player, request.name)
        except ReplayedError:
            pass
    problems = tuple(line(problem.text) for problem in reading.problems[:1])
    return Reply(problems, reaction=Reaction.STORED if results else None)


async def leaderboard(call: Call) -> Replies:
    channel = call.request.channel
    if channel is None:
        raise UserError("A leaderboard belongs to a group. Ask me there.")
    rules = (await call.solver.variant(call.values.text("variant", DEFAULT))).rules
    async with call.store.read() as session:
        if rules.first_puzzle:
            puzzle = (call.request.time.date() - rules.first_puzzle).days
        else:
            puzzle = await session.results.newest_puzzle(channel, rules.name) or 0
        results = await session.results.of_puzzle(channel, rules.name, puzzle)
        names = await session.channels.names(channel)
    scores = {result.player: result.score for result in results}
    page = Page.of(daily_places(scores), call.values.integer("page", 1), PLAYERS_ON_A_PAGE)
    blocks = [line(bold(f"{rules.share_title or rules.name} {puzzle:,}"))]
    blocks += [
        line(f"{place}. {scores[player] or 'X'}/{rules.turns} ", names[player])
        for place, player in page.items
    ] or [line("No results yet. Paste yours here.")]
    buttons = page.buttons(f"leaderboard variant={rules.name}")
    yield Reply((*blocks, *page.footer), buttons, replaces=call.pressed)


LEADERBOARD = Command(
    "leaderboard",
    "Today's standings in this channel",
    leaderboard,
    Audience.CHANNEL,
    (VARIANT, PAGE),
    Usage("leaderboard"),
)
