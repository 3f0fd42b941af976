"""`stats` and `versus`: one player's record, and two head to head."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from bot.chat import (
    Audience,
    Block,
    File,
    Question,
    Replies,
    Reply,
    Table,
    Usage,
    UserError,
    bold,
    italic,
    line,
)
from bot.commands.context import Command, Context
from bot.commands.league import League, channel_of, game_title, open_league
from bot.commands.people import PLAYER, find_member, name_of, require_person
from bot.commands.setup import VARIANT
from bot.commands.wording import GAP, counted, percent, text_bars
from bot.league.standings import Days
from bot.league.stats import PlayerStats, head_to_head, stats_of
from bot.store.models import Member

RECENT = 10
ASK = "Against whom? Name or mention a player."


async def stats(ctx: Context) -> Replies:
    if ctx.request.channel is None and "player" not in ctx.values:
        async with ctx.store.read() as session:  # in a direct chat, where I last played
            latest = await session.results.latest(ctx.request.player)
        home = replace(ctx.request, channel=latest.channel if latest else None, replied=None)
        ctx = replace(ctx, request=home)
    league = await open_league(ctx, await channel_of(ctx))
    member = _member(ctx, league, ctx.values.text("player"))
    record = await _record(ctx, league, await _days(ctx, league), member)
    scores, title = list(record.scores.values()), game_title(league.rules)
    summary = (
        f"{counted(record.games, 'game')} · {percent(record.win_rate)} won · mean {record.mean:.2f}"
    )
    streaks = f"Streak {record.streak:,}, best {record.best_streak:,}"
    blocks: list[Block] = [
        line(bold(name_of(member)), f" · {title}"),
        line(summary),
        line(f"{streaks} · {counted(record.crowns, 'crown')}"),
    ]
    if len(scores) > RECENT:
        blocks.append(line(f"Mean of the last {RECENT}: {fmean(scores[-RECENT:]):.2f}"))
    blocks += [text_bars(record.distribution), _footnote(league)]
    chart = await _chart(ctx, title, summary, [(member, record)])
    yield Reply(tuple(blocks), file=chart, data=_data(member, record))


async def versus(ctx: Context) -> Replies:
    league = await open_league(ctx, await channel_of(ctx))
    require_person(ctx)
    request = ctx.request
    if "player" not in ctx.values and not (request.replied and request.replied.player):
        yield Reply((line(ASK),), question=Question("versus", "A name"), data={"error": ASK})
        return
    me, rival = (_member(ctx, league, it) for it in (request.player, ctx.values.text("player")))
    if me.player == rival.player:
        raise UserError("That is you. Name someone else.")
    days = await _days(ctx, league)
    sides = [(it, await _record(ctx, league, days, it)) for it in (me, rival)]
    shared = head_to_head(days, me.player, rival.player)
    wins, losses = sum(a < b for a, b in shared), sum(a > b for a, b in shared)
    draws = len(shared) - wins - losses
    means = [fmean(scores) for scores in zip(*shared, strict=True)]
    blocks: list[Block] = [line(bold(name_of(me)), " against ", bold(name_of(rival)))]
    summary = "No puzzle in common yet"
    if shared:
        summary = f"{wins:,} won, {draws:,} drawn, {losses:,} lost"
        form = ("W" if a < b else "L" if a > b else "D" for a, b in shared[-RECENT:])
        blocks += [
            line(bold(summary), f" on {counted(len(shared), 'shared puzzle')}"),
            line(f"Mean on those: {means[0]:.2f} against {means[1]:.2f}"),
            line(f"Form, latest last: {' '.join(form)}"),
        ]
    else:
        blocks.append(line(f"{summary}."))
    blocks += [GAP, _side_by_side(sides[0][1], sides[1][1]), _footnote(league)]
    data = {"puzzles": len(shared), "wins": wins, "draws": draws, "losses": losses, "means": means}
    chart = await _chart(ctx, game_title(league.rules), summary, sides)
    yield Reply(tuple(blocks), file=chart, data=data | {"players": [_data(*it) for it in sides]})


def _member(ctx: Context, league: League, text: str) -> Member:
    return find_member(ctx, league.channel.channel, league.members, text)


async def _days(ctx: Context, league: League) -> Days:
    async with ctx.store.read() as session:
        return (await session.boards.scores(league.selection())).days


async def _record(ctx: Context, league: League, days: Days, member: Member) -> PlayerStats:
    record = await ctx.solver.quickly(stats_of, days, member.player, league.lost, league.puzzle)
    if not record.games:
        who = "You have" if member.player == ctx.request.player else f"{name_of(member)} has"
        raise UserError(f"{who} no ranked {game_title(league.rules)} result in this channel yet.")
    return record


def _footnote(league: League) -> Block:
    return line(italic(f"X counts as {league.lost}. A crown is a day's best score."))


def _side_by_side(*records: PlayerStats) -> Table:
    columns: list[tuple[str, ...]] = [("", "Games", "Won", "Mean", "Streak", "Best", "Crowns")]
    for label, it in zip(("You", "Them"), records, strict=True):
        counts = (f"{count:,}" for count in (it.streak, it.best_streak, it.crowns))
        columns.append(
            (label.rjust(6), f"{it.games:,}", percent(it.win_rate), f"{it.mean:.2f}", *counts)
        )
    return Table(tuple(zip(*columns, strict=True)))


async def _chart(
    ctx: Context, title: str, subtitle: str, sides: Sequence[tuple[Member, PlayerStats]]
) -> File | None:
    if ctx.request.operator:
        return None
    from bot.pictures.stats import stats_chart

    named = [(member.name, record) for member, record in sides]
    return File("stats.png", await ctx.solver.think(stats_chart, title, subtitle, named))


def _data(member: Member, record: PlayerStats) -> dict[str, Any]:
    facts = ("games", "win_rate", "mean", "streak", "best_streak", "crowns", "distribution")
    who = {"player": member.player.partition(":")[2], "name": member.name}
    return who | {fact: getattr(record, fact) for fact in facts}


STATS = Command(
    "stats",
    "A player's record: wins, streaks, crowns and trend",
    stats,
    Audience.CHANNEL,
    (PLAYER, VARIANT),
    Usage("stats"),
)
VERSUS = Command(
    "versus",
    "You against another player, on the puzzles that you both played",
    versus,
    Audience.CHANNEL,
    (PLAYER, VARIANT),
    Usage("versus", {"player": "@name"}),
)
