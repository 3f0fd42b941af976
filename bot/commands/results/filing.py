"""The writes behind a paste and its edits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from bot.chat import Request
from bot.league.assistance import is_same_game
from bot.parsing.shares import Share
from bot.store.models import Channel, Result

if TYPE_CHECKING:
    from bot.store.session import Session


@dataclass(frozen=True)
class Paste:
    request: Request
    results: Sequence[Result]


@dataclass(frozen=True)
class Filed:
    channel: Channel
    standing: Sequence[Result | None]  # for each result, the one that now holds its place
    is_replay: bool = False


def result_of(request: Request, share: Share) -> Result:
    assert request.channel is not None and share.puzzle is not None
    return Result(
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


def game_of(result: Result | None) -> object:
    """What makes two results the same game."""
    return result and (result.score, result.hard, result.rows)


async def file_pastes(session: "Session", pastes: Sequence[Paste]) -> list[Filed]:
    """Store many pastes in a fixed number of statements."""
    times = {it.request.event: it.request.time for it in pastes if it.request.event}
    replayed = times.keys() - await session.dialogue.claim_all(times)
    channels = await session.channels.visit(
        {it.results[0].channel: (it.request.server, it.request.time) for it in pastes}
    )
    fresh = [it for it in pastes if it.request.event not in replayed]
    written = await _add(session, fresh)
    return [
        Filed(
            channels[paste.results[0].channel],
            [await _standing(session, it, written) for it in paste.results],
            paste.request.event in replayed,
        )
        for paste in pastes
    ]


async def file_edit(session: "Session", edit: Paste) -> tuple[list[Result], Filed]:
    """Make a message's results those of its new text. Return the old ones too."""
    request = edit.request
    assert request.channel is not None and request.message is not None
    old = {
        it.key: it for it in await session.results.of_messages(request.channel, [request.message])
    }
    # A correction keeps its place in time, so that it still stands before any second paste.
    wanted = [replace(it, time=old[it.key].time) for it in edit.results if it.key in old]
    wanted += await session.erasure.admissible([it for it in edit.results if it.key not in old])
    kept = {it.key for it in wanted if game_of(it) == game_of(old.get(it.key))}
    for key in old.keys() - kept:
        await session.results.remove(key)
    await session.results.drop_repeats(request.channel, [request.message])
    await _add(session, [Paste(request, [it for it in wanted if it.key not in kept])])
    channels = await session.channels.visit({request.channel: (request.server, request.time)})
    standing = [await _standing(session, it, {}) for it in edit.results]
    return list(old.values()), Filed(channels[request.channel], standing)


async def _standing(
    session: "Session", result: Result, written: Mapping[object, Result]
) -> Result | None:
    """The result that holds this one's place. If it is the same game, note the second message."""
    standing = written.get(result.key) or await session.results.get(result.key)
    is_same = standing and game_of(standing) == game_of(result)
    if standing and is_same and result.message not in (None, standing.message):
        await session.results.note_repeat(result)
    return standing


async def _add(session: "Session", pastes: Sequence[Paste]) -> dict[object, Result]:
    results = await marked(session, [it for paste in pastes for it in paste.results])
    written = await session.results.add_all(results)
    people = {
        (result.channel, result.player): (paste.request.name, paste.request.username)
        for paste in pastes
        for result in paste.results
    }
    if any(paste.request.operator for paste in pastes):  # the terminal knows ids, and no names
        for (channel, player), (name, _) in people.items():
            await session.channels.introduce(channel, {player: name})
    else:
        await session.channels.enrol(people)
    return {result.key: result for result in written}


async def marked(session: "Session", results: Sequence[Result]) -> list[Result]:
    """Give results what their players did with the bot: hints before, or a review."""
    if not results:
        return []
    hinted = await session.players.hinted_games({result.player for result in results})
    return [
        replace(result, assisted=True)
        if any(
            is_same_game([it.colours for it in game.turns], result.rows, result.time - game.updated)
            for game in hinted.get(result.player, ())
        )
        else result
        for result in await session.results.with_skills(results)
    ]
