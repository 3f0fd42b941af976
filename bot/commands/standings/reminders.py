"""The reminder, and `remind`."""

from bot.chat.command import Option, Place
from bot.chat.reply import Audience, Inline, Ping, Reply, Usage, line
from bot.commands.context import Command, Services, Write, WriteContext
from bot.commands.league import League, channel_of, game_title, open_league
from bot.commands.people import require_person
from bot.commands.wording import clock_text
from bot.league.periods import DAY
from bot.parsing.typed.options import SWITCH_VALUES

ONLY_PASTES = (
    "The Wordle app tells me who played only a day later, so I can remind you only once you "
    "share each of your results here on its day."
)


async def reminder(services: Services, league: League) -> Reply | None:
    async with services.store.read() as session:
        played = await session.results.of_puzzle(
            league.channel.channel, league.rules.name, league.puzzle
        )
        app = await session.posts.app_use(league.selection(), league.puzzle)
        away = await league.away(session, league.period(DAY, league.today))
    asked = {member.player for member in league.members if member.remind}
    missing = asked - {result.player for result in played} - away.keys()
    names = league.names(sorted(filter(app.would_know_of, missing)))
    pings: list[Inline] = [part for person in names.items() for part in (Ping(*person), " ")]
    text = f"⏰ There is still time for {game_title(league.rules, league.puzzle)}."
    return Reply((line(text), line(*pings[:-1]))) if pings else None


async def remind(ctx: WriteContext) -> Reply:
    channel = await channel_of(ctx)
    league = await open_league(ctx, channel)
    require_person(ctx)
    wanted = SWITCH_VALUES[ctx.values.text("me", "on")] == "yes"
    async with ctx.transaction() as session:
        await session.channels.visit({channel.channel: (ctx.event.server, ctx.time)})
        await session.channels.introduce(channel.channel, {ctx.player: ctx.sender.name})
        await session.channels.set_reminder(channel.channel, ctx.player, wanted)
        app = await session.posts.app_use(league.selection(), league.puzzle)
    if not wanted:
        said = line("I won't remind you.")
    elif channel.reminder is None:
        example = Usage("channel", named={"reminder": "20:00"})
        said = line("I will remind you once an admin has set a time: ", example)
    else:
        when = f"{clock_text(channel.reminder)} ({channel.zone})"
        stop = Usage("remind", {"me": "off"})
        where = "here " if channel.reminder_thread == ctx.event.thread else ""
        said = line(f"I will ping you {where}at {when} if you have not played. To stop: ", stop)
    caveat = [line(ONLY_PASTES)] if wanted and not app.would_know_of(ctx.player) else []
    return Reply((said, *caveat), data={"remind": wanted})


REMIND = Command(
    "remind",
    "Get a ping in this channel on days when you have not played",
    Write(remind),
    Audience.CHANNEL,
    (Option("me", "Start or stop", place=Place.NEXT, choices=("on", "off", "yes", "no")),),
    Usage("remind", {"me": "on"}),
)
