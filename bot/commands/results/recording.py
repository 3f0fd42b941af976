"""What happens to a message in a channel: when it is sent, edited or deleted."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.chat.events import Deleted, Edited, Said
from bot.chat.reply import Reaction, Replies, Reply, UserError, line
from bot.commands.context import Context, Services, Think, WriteContext
from bot.commands.league import game_title, score_text
from bot.commands.results import official_app
from bot.commands.results.filing import Filed, Paste, file_edit, file_pastes, game_of, result_of
from bot.commands.review import analyze
from bot.league.eligibility import why_unranked
from bot.parsing.shares import Reading, Share, read_shares
from bot.parsing.shares.official_app import APP
from bot.solver.service import BusyError
from bot.store.models import Channel, Result, UnavailableError

MAX_NOTES = 3
REACTIONS = {1: Reaction.ACE, 2: Reaction.GREAT, None: Reaction.LOST}
ASSISTED = {
    "mark": " It is marked as assisted, since I gave hints in that game.",
    "unranked": " It is not ranked, since I gave hints in that game.",
    "ignore": "",
}


@dataclass(frozen=True)
class Outcome:
    """What came of a message's shares."""

    channel: Channel | None = None
    counted: Sequence[tuple[Share, Result]] = ()
    notes: Sequence[str] = ()  # why others did not count
    is_replay: bool = False

    @property
    def reaction(self) -> Reaction | None:
        return reaction_to(self.counted[0][1]) if self.counted else None


def reaction_to(result: Result) -> Reaction:
    return REACTIONS.get(result.score, Reaction.STORED)


async def said(ctx: WriteContext, event: Said | Edited) -> Reply | Think:
    """Record the results in a message that the bot overheard."""
    if event.sender.player == APP:
        await official_app.record(ctx, event)
        return Reply()
    reading = read_shares(event.text, ctx.share_formats)
    if isinstance(event, Edited):
        return await _edited(ctx, event, reading)
    if not (reading.shares or reading.problems):
        return Reply()
    outcome = await record(ctx, event, reading)
    return Think(with_skills, _acknowledgement(ctx, outcome), outcome)


async def record(ctx: WriteContext, event: Said, reading: Reading) -> Outcome:
    shares, notes = _rankable(ctx, event, reading)
    if not shares:
        return Outcome(notes=notes)
    paste = Paste(event, [result_of(event, share) for share in shares])
    return _outcome(ctx, event, shares, notes, await ctx.store.write_together(file_pastes, paste))


async def deleted(services: Services, event: Deleted) -> None:
    """Remove deleted messages' results. It needs no claim, as an id is never used again."""
    channel, messages = event.channel or "", event.messages
    async with services.store.read() as session:
        if not await session.results.knows_any(channel, messages):
            return
    async with services.store.write() as session:
        await session.results.lose_messages(channel, messages)


async def _edited(ctx: WriteContext, event: Edited, reading: Reading) -> Reply | Think:
    async with ctx.store.read() as session:
        held = await session.results.of_messages(event.channel or "", [event.message or ""])
        is_known = await session.results.knows_any(event.channel or "", [event.message or ""])
    shares, notes = _rankable(
        ctx, event, reading, {(result.variant, result.puzzle) for result in held}
    )
    if not (is_known or shares):
        return Reply()
    if reading.problems and held:
        return Reply((line(f"{reading.problems[0].text} Your result stands as it was."),))
    async with ctx.transaction() as session:
        edit = Paste(event, [result_of(event, share) for share in shares])
        old, filed = await file_edit(session, edit)
    outcome = _outcome(ctx, event, shares, notes, filed)
    if {game_of(result) for result in old} == {
        game_of(result) for _, result in outcome.counted
    } and not notes:
        # Nothing changed, as when a remark is added; the guesses may be new, though.
        return Think(with_skills, Reply(), outcome)
    reply, stale = _acknowledgement(ctx, outcome), reaction_to(old[0]) if old else None
    reply = replace(reply, stale_reaction=None if stale is reply.reaction else stale)
    return Think(with_skills, reply, outcome)


def _rankable(
    ctx: Context, event: Said | Edited, reading: Reading, ranked: set[tuple[str, int]] | None = None
) -> tuple[list[Share], list[str]]:
    """Return the shares that count, and why others do not. A `ranked` one is never too late."""
    shares, notes = [], [problem.text for problem in reading.problems]
    for share in reading.shares:
        reason = why_unranked(share, ctx.rules[share.variant].first_puzzle, event.time)
        if reason is None or (
            not share.archive and (share.variant, share.puzzle) in (ranked or ())
        ):
            shares.append(share)
        elif share.puzzle is not None or len(share.rows) > 1 or ctx.intent.command:
            notes.append(reason)  # one row of green squares is likelier to be applause
    return shares, notes


def _outcome(
    ctx: Context, event: Said | Edited, shares: Sequence[Share], notes: Sequence[str], filed: Filed
) -> Outcome:
    counted, notes = [], list(notes)
    for share, standing in zip(shares, filed.standing, strict=True):
        if standing and game_of(standing) == game_of(result_of(event, share)):
            counted.append((share, standing))
        elif standing:
            rules = ctx.rules[standing.variant]
            notes.append(
                f"Your first result for {game_title(rules, standing.puzzle)} stands "
                f"({score_text(rules, standing.score, standing.hard)}), so this one did not "
                "count. To correct it, edit that message, or withdraw it and paste again."
            )
    return Outcome(filed.channel, counted, notes, filed.is_replay)


def _acknowledgement(ctx: Context, outcome: Outcome) -> Reply:
    way = outcome.channel.acknowledge if outcome.channel else "reaction"
    reaction = outcome.reaction if way == "reaction" else None
    if outcome.is_replay:
        return Reply(reaction=reaction)
    lines = [f"Recorded: {receipt}" for receipt in receipts(ctx, outcome)] if way == "reply" else []
    lines += list(dict.fromkeys(outcome.notes))[:MAX_NOTES]
    return Reply(tuple(map(line, lines)), reaction=reaction)


def receipts(ctx: Context, outcome: Outcome) -> list[str]:
    """Return a sentence for each result. None reads as a share, so a copy credits nobody."""
    mark = ASSISTED[outcome.channel.assisted] if outcome.channel else ""
    return [
        f"{score_text(rules, result.score, result.hard)} on {game_title(rules, result.puzzle)}."
        + (mark if result.assisted else "")
        for _, result in outcome.counted
        for rules in [ctx.rules[result.variant]]
    ]


async def with_skills(ctx: Context, reply: Reply, outcome: Outcome) -> Replies:
    """Reply, then quietly review any result that came with its guesses."""
    if reply != Reply():
        yield reply
    for share, result in outcome.counted:
        if share.guesses and result.skill is None and not result.assisted:
            with suppress(UserError, BusyError, UnavailableError):
                await analyze.attach_skill_to(ctx, share)
