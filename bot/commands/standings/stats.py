"""`stats` and `versus`: one player's figures, and two head to head."""

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean
from typing import Any

from bot.chat.command import Intent
from bot.chat.ids import bare_id
from bot.chat.reply import (
    Audience,
    Block,
    File,
    Question,
    Reply,
    Table,
    Usage,
    UserError,
    bold,
    italic,
    line,
)
from bot.commands.context import Command, Context, Think
from bot.commands.league import League, game_title, league_here
from bot.commands.people import PLAYER, find_member, name_of, require_person
from bot.commands.setup import VARIANT
from bot.commands.wording import GAP, counted, percent, text_bars
from bot.league.standings import Days
from bot.league.stats import PlayerStats, head_to_head, stats_of
from bot.store.models import Member

RECENT = 10
ASK = "Against whom? Name or mention a player."


async def stats(ctx: Context) -> Reply:
    if ctx.channel is None and "player" not in ctx.values:
        async with ctx.store.read() as session:  # in a direct chat, where I last played
            latest = await session.results.latest(ctx.player)
        home = replace(ctx.event, channel=latest.channel if latest else None)
        ctx = replace(ctx, event=home, intent=ctx.intent.plus(player=ctx.player))
    league = await league_here(ctx)
    member = _member(ctx, league, ctx.values.text("player"))
    figures = await _stats(ctx, league, await _days(ctx, league), member)
    scores, title = list(figures.scores.values()), game_title(league.rules)
    won = percent(figures.win_rate)
    summary = f"{counted(figures.games, 'game')} · {won} won · mean {figures.mean:.2f}"
    streaks = f"Streak {figures.streak:,}, best {figures.best_streak:,}"
    blocks: list[Block] = [
        line(bold(name_of(member)), f" · {title}"),
        line(summary),
        line(f"{streaks} · {counted(figures.crowns, 'crown')}"),
    ]
    if len(scores) > RECENT:
        blocks.append(line(f"Mean of the last {RECENT}: {fmean(scores[-RECENT:]):.2f}"))
    blocks += [text_bars(figures.distribution), _footnote(league)]
    chart = await _chart(ctx, title, summary, [(member, figures)])
    return Reply(tuple(blocks), file=chart, data=_data(member, figures))


async def versus(ctx: Context) -> Reply:
    league = await league_here(ctx)
    require_person(ctx)
    if "player" not in ctx.values and not (ctx.replied and ctx.replied.player):
        return Reply(
            (line(ASK),), question=Question(Intent("versus"), "A name"), data={"error": ASK}
        )
    me, rival = (_member(ctx, league, who) for who in (ctx.player, ctx.values.text("player")))
    if me.player == rival.player:
        raise UserError("That is you. Name someone else.")
    days = await _days(ctx, league)
    sides = [(member, await _stats(ctx, league, days, member)) for member in (me, rival)]
    shared = head_to_head(days, me.player, rival.player)
    wins, losses = sum(a < b for a, b in shared), sum(a > b for a, b in shared)
    draws = len(shared) - wins - losses
    means = [fmean(scores) for scores in zip(*shared, strict=True)]
    blocks: list[Block] = [line(bold(name_of(me)), " against ", bold(name_of(rival)))]
    summary = "No puzzle in common yet"
    if shared:
        summary = f"{wins:,} won, {draws:,} drawn, {losses:,} lost"
        outcomes = ("W" if a < b else "L" if a > b else "D" for a, b in shared[-RECENT:])
        blocks += [
            line(bold(summary), f" on {counted(len(shared), 'shared puzzle')}"),
            line(f"Mean on those: {means[0]:.2f} against {means[1]:.2f}"),
            line(f"Form, latest last: {' '.join(outcomes)}"),
        ]
    else:
        blocks.append(line(f"{summary}."))
    blocks += [GAP, _side_by_side(sides[0][1], sides[1][1]), _footnote(league)]
    data = {"puzzles": len(shared), "wins": wins, "draws": draws, "losses": losses, "means": means}
    chart = await _chart(ctx, game_title(league.rules), summary, sides)
    return Reply(
        tuple(blocks), file=chart, data=data | {"players": [_data(*side) for side in sides]}
    )


def _member(ctx: Context, league: League, text: str) -> Member:
    return find_member(ctx, league.channel.channel, league.members, text)


async def _days(ctx: Context, league: League) -> Days:
    async with ctx.store.read() as session:
        return (await session.boards.scores(league.selection())).days


async def _stats(ctx: Context, league: League, days: Days, member: Member) -> PlayerStats:
    figures = await ctx.solver.quickly(stats_of, days, member.player, league.lost, league.puzzle)
    if not figures.games:
        who = "You have" if member.player == ctx.player else f"{name_of(member)} has"
        raise UserError(f"{who} no ranked {game_title(league.rules)} result in this channel yet.")
    return figures


def _footnote(league: League) -> Block:
    return line(italic(f"X counts as {league.lost}. A crown is a day's best score."))


def _side_by_side(*players: PlayerStats) -> Table:
    columns: list[tuple[str, ...]] = [("", "Games", "Won", "Mean", "Streak", "Best", "Crowns")]
    for label, stats in zip(("You", "Them"), players, strict=True):
        counts = (f"{count:,}" for count in (stats.streak, stats.best_streak, stats.crowns))
        columns.append(
            (
                label.rjust(6),
                f"{stats.games:,}",
                percent(stats.win_rate),
                f"{stats.mean:.2f}",
                *counts,
            )
        )
    return Table(tuple(zip(*columns, strict=True)))


async def _chart(
    ctx: Context, title: str, subtitle: str, sides: Sequence[tuple[Member, PlayerStats]]
) -> File | None:
    if ctx.sender.operator:
        return None
    from bot.pictures.stats import stats_chart

    named = [(member.name, figures) for member, figures in sides]
    return File("stats.png", await ctx.solver.think(stats_chart, title, subtitle, named))


def _data(member: Member, figures: PlayerStats) -> dict[str, Any]:
    facts = ("games", "win_rate", "mean", "streak", "best_streak", "crowns", "distribution")
    who = {"player": bare_id(member.player), "name": member.name}
    return who | {fact: getattr(figures, fact) for fact in facts}


STATS = Command(
    "stats",
    "A player's figures: wins, streaks, crowns and trend",
    Think(stats),
    Audience.CHANNEL,
    (PLAYER, VARIANT),
    Usage("stats"),
)
VERSUS = Command(
    "versus",
    "You against another player, on the puzzles that you both played",
    Think(versus),
    Audience.CHANNEL,
    (PLAYER, VARIANT),
    Usage("versus", {"player": "@name"}),
)
