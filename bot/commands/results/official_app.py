"""Results from the daily recaps of the official Discord app."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from bot.chat import Reply, Request
from bot.commands.context import Context
from bot.commands.results.past import Tally, add_entries
from bot.league.app_puzzle import Summary, place
from bot.league.calendar import live_puzzles, puzzle_on
from bot.league.names import folded
from bot.parsing.shares.official_app import Recap, read_recap
from bot.solver.variants.catalog import DEFAULT
from bot.store.models import APP_RECAP, PASTE, Entry

if TYPE_CHECKING:
    from bot.store.session import Session


async def record(ctx: Context) -> Reply:
    """It needs no claim: a recap is known again by its message."""
    request = ctx.request
    if request.channel and read_recap(request.player, request.text):
        async with ctx.store.write() as session:
            await session.channels.visit({request.channel: (request.server, request.time)})
            await file_recap(ctx, session, request, Tally())
    return Reply()


async def file_recap(ctx: Context, session: "Session", request: Request, tally: Tally) -> None:
    recap, first = read_recap(request.player, request.text), ctx.rules[DEFAULT].first_puzzle
    channel, message = request.channel, request.message
    if not (recap and first and channel and message):
        return
    known = await session.entries.summaries(channel)
    if message in known:
        tally.skipped += len(recap.scores)
        return
    links = await session.entries.links(channel)
    placed = place(message, await _summary(session, request, recap, first, links), known)
    await session.entries.put_summaries(channel, placed)
    if moves := {known[it].puzzle: placed[it].puzzle for it in placed if it != message}:
        await add_entries(session, await session.entries.take_out(channel, moves), {}, Tally())
    entries = _entries(request, recap, placed[message].puzzle)
    for name in {entry.name for entry in entries if entry.copy}:
        await session.entries.unlink(channel, name)  # it no longer tells one player from another
    await add_entries(session, entries, request.names, tally)


async def _summary(
    session: "Session", request: Request, recap: Recap, first: date, links: Mapping[str, str]
) -> Summary:
    channel = await session.channels.get(request.channel or "")
    said = {links.get(_name(who), who): score for who, score in recap.scores}
    live, agreement = live_puzzles(first, request.time), []
    for puzzle in live:
        held = await session.results.of_puzzle(channel.channel, DEFAULT, puzzle - 1)
        pasted = (it for it in held if it.source == PASTE and it.player in said)
        agreement.append(sum(1 if it.score == said[it.player] else -1 for it in pasted))
    yesterday = puzzle_on(first, request.time.astimezone(ZoneInfo(channel.zone)).date()) - 1
    return Summary(yesterday, recap.streak, yesterday, live.start - 1, agreement)


def _name(who: str) -> str:
    return folded(who) if who.startswith("@") else who


def _entries(request: Request, recap: Recap, puzzle: int) -> Sequence[Entry]:
    entries, seen, channel = [], Counter[str](), request.channel or ""
    for who, score in recap.scores:
        name = _name(who)
        entries.append(
            Entry(channel, name, DEFAULT, puzzle, seen[name], score, False, APP_RECAP, request.time)
        )
        seen[name] += 1
    return entries
