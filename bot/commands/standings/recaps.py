"""`recap`: the story of a day, a week or a month."""

from bot.chat.command import Option, Place
from bot.chat.reply import Audience, Reply, Usage, UserError
from bot.commands.context import Command, Context, Services, Think
from bot.commands.league import League, league_here
from bot.commands.setup import VARIANT
from bot.commands.standings.day_recap import day_recap
from bot.commands.standings.period_recap import period_recap
from bot.league.periods import DAY, Period
from bot.league.schedule import RECAPS


async def recap_of(
    services: Services, league: League, period: Period, with_grid: bool = True
) -> Reply:
    if period.kind == DAY:
        return await day_recap(services, league, period.first)
    return await period_recap(services, league, period, with_grid)


def is_empty(recap: Reply) -> bool:
    return not (recap.data.get("results") or recap.data.get("standings"))


async def recap(ctx: Context) -> Reply:
    words = ctx.values.text("day").lower().split()
    variant = next((word for word in words if word in ctx.rules), "")
    league = await league_here(ctx, variant)
    text = " ".join(word for word in words if word != variant) or "yesterday"
    period = league.read_period(text)
    if period.kind not in RECAPS:
        raise UserError("A recap tells a day, a week or a month.", example=RECAP.example)
    if period.first > league.today:
        raise UserError(f"That {period.kind} has not begun here yet.")
    return await recap_of(ctx, league, period, with_grid=not ctx.sender.operator)


RECAP = Command(
    "recap",
    "The story of yesterday's puzzle in this channel, or of another day, week or month",
    Think(recap),
    Audience.CHANNEL,
    (
        Option(
            "day",
            "yesterday, today, a weekday, a date, a puzzle, last week or last month",
            place=Place.REST,
            suggested=("yesterday", "today", "last week", "last month"),
        ),
        VARIANT,
    ),
    Usage("recap", {"day": "monday"}),
    top_level=True,
)
