"""Results from the daily recaps of the official Discord app."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from bot.chat.events import Edited, Said
from bot.commands.context import Services
from bot.commands.results.past import Tally, add_entries
from bot.league.app_puzzle import Summary, place
from bot.league.calendar import live_puzzles, puzzle_on
from bot.league.names import folded
from bot.parsing.shares.official_app import Recap, read_recap
from bot.solver.variants.catalog import DEFAULT
from bot.store.models import APP_RECAP, PASTE, Entry

if TYPE_CHECKING:
    from bot.store.session import Session


async def record(services: Services, said: Said | Edited) -> None:
    """Store a recap's scores. It needs no claim, as a recap is known again by its message."""
    if said.channel and read_recap(said.sender.player, said.text):
        async with services.store.write() as session:
            await session.channels.visit({said.channel: (said.server, said.time)})
            await file_recap(services, session, said, Tally())


async def file_recap(
    services: Services, session: "Session", said: Said | Edited, tally: Tally
) -> None:
    recap, first = read_recap(said.sender.player, said.text), services.rules[DEFAULT].first_puzzle
    channel, message = said.channel, said.message
    if not (recap and first and channel and message):
        return
    known = await session.entries.summaries(channel)
    if message in known:
        tally.skipped += len(recap.scores)
        return
    links = await session.entries.links(channel)
    placed = place(message, await _summary(session, said, recap, first, links), known)
    await session.entries.put_summaries(channel, placed)
    if moves := {known[other].puzzle: placed[other].puzzle for other in placed if other != message}:
        await add_entries(session, await session.entries.take_out(channel, moves), {}, Tally())
    entries = _entries(said, recap, placed[message].puzzle)
    for name in {entry.name for entry in entries if entry.copy}:
        await session.entries.unlink(channel, name)  # it no longer tells one player from another
    await add_entries(session, entries, said.names, tally)


async def _summary(
    session: "Session", said: Said | Edited, recap: Recap, first: date, links: Mapping[str, str]
) -> Summary:
    channel = await session.channels.get(said.channel or "")
    scores = {links.get(_name(who), who): score for who, score in recap.scores}
    live, agreement = live_puzzles(first, said.time), []
    for puzzle in live:
        held = await session.results.of_puzzle(channel.channel, DEFAULT, puzzle - 1)
        pasted = (result for result in held if result.source == PASTE and result.player in scores)
        agreement.append(
            sum(1 if result.score == scores[result.player] else -1 for result in pasted)
        )
    yesterday = puzzle_on(first, said.time.astimezone(ZoneInfo(channel.zone)).date()) - 1
    return Summary(yesterday, recap.streak, yesterday, live.start - 1, agreement)


def _name(who: str) -> str:
    return folded(who) if who.startswith("@") else who


def _entries(said: Said | Edited, recap: Recap, puzzle: int) -> Sequence[Entry]:
    entries, seen, channel = [], Counter[str](), said.channel or ""
    for who, score in recap.scores:
        name = _name(who)
        entries.append(
            Entry(channel, name, DEFAULT, puzzle, seen[name], score, False, APP_RECAP, said.time)
        )
        seen[name] += 1
    return entries
