"""Reads the whole of a file into a spool, so that one which proves bad has changed nothing."""

import re
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from typing import IO, NamedTuple

from bot.chat.events import Said, Sender
from bot.chat.ids import TERMINAL_CHANNEL, clean_name, clean_text, platform_name
from bot.chat.reply import UserError
from bot.commands.context import Context
from bot.commands.results.past import Tally, results_in
from bot.league.calendar import live_puzzles, start_of
from bot.league.names import folded
from bot.parsing.files.chats import Export, ExportError, Posted
from bot.parsing.files.exports import open_export
from bot.parsing.files.score_sheets import Refused, read_sheet
from bot.parsing.files.tables import MAX_BYTES, TableError
from bot.solver.variants.variant import Rules
from bot.store.models import PASTE, SPREADSHEET
from bot.store.spool import Spool

MAX_REFUSED = 50_000
MAX_PLAYERS = 20_000
LONG_AGO = datetime(2021, 1, 1, tzinfo=UTC)  # stands for the day of a puzzle that has no date


class Found(NamedTuple):
    """A score in a file, as plain JSON."""

    variant: str
    puzzle: int
    who: str  # an id, or a folded name
    score: int | None
    hard: bool
    source: str
    seconds: int  # since 1970
    grid: str = ""
    message: str | None = None

    @property
    def key(self) -> str:
        return f"{self.variant} {self.puzzle:09} {self.who}"


@dataclass
class Findings:
    """All that a file gave, apart from its scores."""

    channel: str = ""
    is_elsewhere: bool = False  # the export of another chat
    shares_ids: bool = False  # whether its messages' ids are those that the bot sees
    names: dict[str, str] = field(default_factory=dict)  # of those with a score, by `Found.who`
    tally: Tally = field(default_factory=Tally)


def read_file(ctx: Context, file: IO[bytes], usual: Rules, spool: Spool) -> Findings:
    """Spool a file's scores by puzzle and player. This is slow, so run it on a thread."""
    named = None if ctx.channel == TERMINAL_CHANNEL else ctx.channel
    if export := open_export(file, named):
        return _read_chat(ctx, export, named, spool)
    return _read_sheet(ctx, file.read(MAX_BYTES + 1), usual, spool)


def _read_chat(ctx: Context, export: Export, named: str | None, spool: Spool) -> Findings:
    findings, numbers = Findings(), count()
    own = f"telegram:{(ctx.settings.telegram_token or '').partition(':')[0]}"
    for post in export.messages:
        if post.sender == own or not post.text:
            continue
        for found in _scores_in(ctx, post, findings.tally):
            findings.names.setdefault(found.who, "")
            # Only the database can choose among a player's pastes, as one may be withdrawn.
            spool.update({f"{found.key} {next(numbers):09}": found})
        if post.name and post.sender in findings.names:
            findings.names[post.sender] = clean_name(post.name)
        _check_limits(findings)
    if (channel := named or export.channel) is None:
        raise ExportError("It is not the export of a group.")
    if platform_name(channel) != export.platform:
        raise ExportError("Its players are on Telegram, so it belongs to a Telegram group.")
    is_here = export.channel == channel
    return replace(
        findings,
        channel=channel,
        is_elsewhere=not is_here,
        shares_ids=is_here and export.shares_ids,
    )


def _scores_in(ctx: Context, post: Posted, tally: Tally) -> list[Found]:
    """Return the scores in a message of any chat, judged by the time at which it was sent."""
    if post.time is None:
        tally.refused.append((clean_text(post.where), "It has no date."))
        return []
    said = Said(
        sender=Sender(post.sender or "", "", anonymous=post.sender is None),
        time=min(post.time, ctx.time),
        channel="",
        message=post.message if re.fullmatch("[0-9]{1,20}", post.message or "") else None,
        text=post.text,
    )
    return [
        Found(
            *(result.variant, result.puzzle, result.player, result.score, result.hard),
            *(PASTE, int(result.time.timestamp()), " ".join(result.rows), result.message),
        )
        for result in results_in(ctx, [said], tally)
    ]


def _read_sheet(ctx: Context, content: bytes, usual: Rules, spool: Spool) -> Findings:
    if ctx.channel is None:
        raise UserError("A spreadsheet does not say whose league it is. Send it in the group.")
    findings, sheet = Findings(ctx.channel), read_sheet(content, usual, ctx.rules)
    an_id = re.compile(rf"{re.escape(platform_name(ctx.channel))}:[\w-]{{1,40}}")
    refused = findings.tally.refused
    for row in sheet.scores:
        _check_limits(findings)
        if isinstance(row, Refused):
            refused.append((f"Line {row.line}", row.reason))
            continue
        where, first = f"Line {row.line}", ctx.rules[row.variant].first_puzzle
        if first and row.puzzle >= live_puzzles(first, ctx.time).stop:
            refused.append((where, f"Puzzle {row.puzzle:,} hasn't begun anywhere yet."))
            continue
        who = row.name if an_id.fullmatch(row.name) else folded(row.name)
        seconds = int((start_of(first, row.puzzle) if first else LONG_AGO).timestamp())
        found = Found(row.variant, row.puzzle, who, row.score, row.hard, SPREADSHEET, seconds)
        if not (earlier := spool.get(found.key)):
            spool.update({found.key: found})
            findings.names.setdefault(who, "")
        elif Found(*earlier).score == found.score:
            findings.tally.skipped += 1
        else:
            refused.append((where, "That player has another score for that puzzle, which stands."))
    if not (findings.names or refused):
        raise TableError("It holds no scores.")
    refused[:] = dict.fromkeys(refused)  # a row's bad date is one fault, for all of its players
    return findings


def _check_limits(findings: Findings) -> None:
    if len(findings.names) > MAX_PLAYERS:
        raise ExportError(f"It names over {MAX_PLAYERS:,} players, the most that I take.")
    if len(findings.tally.refused) > MAX_REFUSED:
        where, reason = findings.tally.refused[0]
        raise ExportError(f"I would refuse over {MAX_REFUSED:,} of its scores. {where}: {reason}")
