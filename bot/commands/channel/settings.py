"""`channel`: a league's settings, and the way in to an admin's other tools."""

from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

from bot.chat.command import Kind, Option, Place
from bot.chat.reply import Audience, Block, Reply, Usage, bold, line
from bot.commands.channel import corrections
from bot.commands.context import Command, Context, Think, Write, WriteContext
from bot.commands.league import cannot_read, channel_of, league_here, league_rules
from bot.commands.people import require_admin
from bot.commands.results.backfill import backfill
from bot.commands.results.past import held_blocks
from bot.commands.wording import clock_text
from bot.league.schedule import posts_due
from bot.parsing.typed.clock import read_time, read_zone
from bot.store.models import Channel

USUAL_TIMES = {"recap": 9 * 60, "reminder": 20 * 60}
MEANINGS = {
    "acknowledge": {
        "reaction": "a paste gets a reaction",
        "reply": "a paste gets a short reply",
        "silent": "a paste gets nothing",
    },
    "missed": {"count": "a missed day counts as a loss", "skip": "missed days are skipped"},
    "assisted": {
        "mark": "games with my hints are marked",
        "unranked": "games with my hints are not ranked",
        "ignore": "games with my hints rank like any other",
    },
}
CORRECTIONS = {
    "link": corrections.link,
    "unlink": corrections.unlink,
    "discard": corrections.unlink,
    "remove": corrections.remove,
    "clear": corrections.clear,
}


async def run_channel(ctx: WriteContext) -> Reply | Think:
    channel, action = await channel_of(ctx), ctx.values.text("action", "settings")
    if action != "settings" or any(option.name in ctx.values for option in SETTINGS):
        await require_admin(ctx, channel.channel)
    if action == "backfill":
        return Think(backfill, channel)
    if action in CORRECTIONS:
        return await CORRECTIONS[action](ctx, await league_here(ctx))
    if changes := await _changes(ctx, channel):
        await _save(ctx, channel, changes)
    return Think(_describe, replace(channel, **changes), saved=bool(changes))


async def _changes(ctx: Context, channel: Channel) -> dict[str, Any]:
    changes: dict[str, Any] = {
        option.name: ctx.values.text(option.name)
        for option in SETTINGS
        if option.name in ctx.values
    }
    league_rules(ctx, channel, changes.get("variant", ""))  # refuses an unknown one
    if "zone" in changes:
        changes["zone"] = await ctx.solver.quickly(read_zone, changes["zone"])
    for name in changes.keys() & USUAL_TIMES:
        changes[name] = read_time(name, changes[name], USUAL_TIMES[name])
        changes[f"{name}_thread"] = ctx.event.thread
    return changes


async def _save(ctx: WriteContext, channel: Channel, changes: dict[str, Any]) -> None:
    after = replace(channel, **changes)
    now = ctx.time.astimezone(ZoneInfo(after.zone))
    async with ctx.transaction() as session:
        await session.channels.visit({channel.channel: (ctx.event.server, ctx.time)})
        await session.channels.change(channel.channel, **changes)
        if channel.recap is None:
            # Recaps begin with today's: the days before it are not owed.
            for kind, day in posts_due(now, after.recap, None, {}):
                if day < now.date():
                    await session.posts.finish(channel.channel, kind, day, ctx.time)


async def _describe(ctx: Context, channel: Channel, saved: bool) -> Reply:
    shown = {option.name: getattr(channel, option.name) for option in SETTINGS}
    shown["variant"] = league_rules(ctx, channel).name
    shown |= {name: clock_text(shown[name]) for name in USUAL_TIMES}
    local = ctx.time.astimezone(ZoneInfo(channel.zone))
    notes = {name: meanings[shown[name]] for name, meanings in MEANINGS.items()}
    notes["zone"] = f"it is {local:%H:%M} there"
    threads = {"recap": channel.recap_thread, "reminder": channel.reminder_thread}
    notes |= {name: _where(ctx, threads[name]) for name in threads if shown[name] != "off"}
    blocks: list[Block] = [line(bold("Saved. This channel" if saved else "This channel"))]
    blocks += [
        line(f"{name}: ", bold(value), f" ({notes[name]})" if name in notes else "")
        for name, value in shown.items()
    ]
    blocks += [] if saved else [line("Admins can change these: ", CHANNEL.example or "")]
    async with ctx.store.read() as session:
        held = await session.entries.held_names(channel.channel)
    blocks += [*held_blocks(held), *await cannot_read(ctx, channel.channel, once=False)]
    return Reply(tuple(blocks), data=shown | {"held_names": [name[1:] for name in held]})


def _where(ctx: Context, thread: str | None) -> str:
    """Say where a scheduled post goes, as seen from where the command was given."""
    if thread == ctx.event.thread:
        return "posted here"
    place = "the thread or topic where it was set" if thread else "the main channel"
    return f"posted in {place}; set it again to move it here"


SETTINGS = (
    Option("zone", "The time zone of today, such as Europe/London"),
    Option("variant", "The game that boards and recaps show", Kind.VARIANT),
    Option("acknowledge", "What a paste gets", choices=tuple(MEANINGS["acknowledge"])),
    Option("missed", "Count a missed day as a loss, or skip it", choices=tuple(MEANINGS["missed"])),
    Option(
        "assisted",
        "What to do with games that I gave hints in",
        choices=tuple(MEANINGS["assisted"]),
    ),
    Option("recap", "When to post the daily recap, such as 09:00, or off"),
    Option("reminder", "When to remind those who asked, such as 20:00, or off"),
)
CHANNEL = Command(
    "channel",
    "For admins: this league's settings, names, removals and past results",
    Write(run_channel),
    Audience.CHANNEL,
    (
        Option(
            "action", "What to do", place=Place.NEXT, choices=("settings", *CORRECTIONS, "backfill")
        ),
        Option("name", "The held name to link, unlink or discard", place=Place.REST),
        Option("player", "Whom to link it to, or whose result to remove or clear", Kind.PLAYER),
        Option("puzzle", "The puzzle of the result to remove, clear or link"),
        Option("score", "Which result to link, if two players share the name"),
        *SETTINGS,
    ),
    Usage("channel", named={"zone": "Europe/London", "recap": "09:00"}),
)
