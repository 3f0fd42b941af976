"""The writes behind a paste and its edits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from bot.chat.events import Edited, Said
from bot.league.assistance import is_same_game
from bot.parsing.shares import Share
from bot.store.models import Channel, Result

if TYPE_CHECKING:
    from bot.store.session import Session


@dataclass(frozen=True)
class Paste:
    said: Said | Edited
    results: Sequence[Result]


@dataclass(frozen=True)
class Filed:
    channel: Channel
    standing: Sequence[Result | None]  # for each result, the one that now holds its place
    is_replay: bool = False


def result_of(said: Said | Edited, share: Share) -> Result:
    assert said.channel is not None and share.puzzle is not None
    return Result(
        said.channel,
        share.variant,
        share.puzzle,
        said.sender.player,
        share.score,
        share.hard,
        share.rows,
        said.message,
        said.time,
    )


def game_of(result: Result | None) -> object:
    """Return the facts that make two results the same game."""
    return result and (result.score, result.hard, result.rows)


async def file_pastes(session: "Session", pastes: Sequence[Paste]) -> list[Filed]:
    """Store many pastes in a fixed number of statements."""
    times = {paste.said.id: paste.said.time for paste in pastes if paste.said.id}
    replayed = times.keys() - await session.dialogue.claim_all(times)
    channels = await session.channels.visit(
        {paste.results[0].channel: (paste.said.server, paste.said.time) for paste in pastes}
    )
    fresh = [paste for paste in pastes if paste.said.id not in replayed]
    written = await _add(session, fresh)
    return [
        Filed(
            channels[paste.results[0].channel],
            [await _standing(session, result, written) for result in paste.results],
            paste.said.id in replayed,
        )
        for paste in pastes
    ]


async def file_edit(session: "Session", edit: Paste) -> tuple[list[Result], Filed]:
    """Make a message's results those of its new text. Return the old ones too."""
    said = edit.said
    assert said.channel is not None and said.message is not None
    old = {
        result.key: result
        for result in await session.results.of_messages(said.channel, [said.message])
    }
    # A correction keeps its place in time, so that it still stands before any second paste.
    wanted = [replace(new, time=old[new.key].time) for new in edit.results if new.key in old]
    wanted += await session.erasure.admissible([new for new in edit.results if new.key not in old])
    kept = {new.key for new in wanted if game_of(new) == game_of(old.get(new.key))}
    for key in old.keys() - kept:
        await session.results.remove(key)
    await session.results.drop_repeats(said.channel, [said.message])
    await _add(session, [Paste(said, [new for new in wanted if new.key not in kept])])
    channels = await session.channels.visit({said.channel: (said.server, said.time)})
    standing = [await _standing(session, result, {}) for result in edit.results]
    return list(old.values()), Filed(channels[said.channel], standing)


async def _standing(
    session: "Session", result: Result, written: Mapping[object, Result]
) -> Result | None:
    """Return the result that holds this one's place, noting a second message of the same game."""
    standing = written.get(result.key) or await session.results.get(result.key)
    is_same = standing and game_of(standing) == game_of(result)
    if standing and is_same and result.message not in (None, standing.message):
        await session.results.note_repeat(result)
    return standing


async def _add(session: "Session", pastes: Sequence[Paste]) -> dict[object, Result]:
    results = await marked(session, [result for paste in pastes for result in paste.results])
    written = await session.results.add_all(results)
    people = {
        (result.channel, result.player): (paste.said.sender.name, paste.said.sender.username)
        for paste in pastes
        for result in paste.results
    }
    if any(paste.said.sender.operator for paste in pastes):  # the terminal knows ids, and no names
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
            is_same_game(
                [turn.colours for turn in game.turns], result.rows, result.time - game.updated
            )
            for game in hinted.get(result.player, ())
        )
        else result
        for result in await session.results.with_skills(results)
    ]
