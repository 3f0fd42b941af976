"""`leaderboard`: a channel's standings."""

from typing import Any

from bot.chat.command import Intent, Kind, Option, Place
from bot.chat.ids import bare_id
from bot.chat.reply import Audience, Block, Button, Reply, Usage, UserError, italic, line
from bot.commands.context import Command, Context, Think
from bot.commands.league import cannot_read, league_here
from bot.commands.setup import PAGE, VARIANT
from bot.commands.standings.boards import Leaderboard, make_board
from bot.commands.wording import Page, counted
from bot.league.periods import ALL, DAY, MONTH, WEEK
from bot.parsing.typed.periods import read_period

PLAYERS_ON_A_PAGE = 20
VIEWS = {DAY: "Today", WEEK: "Week", MONTH: "Month", ALL: "All time"}


async def leaderboard(ctx: Context) -> Reply:
    values, words = ctx.values, ctx.values.text("period").lower().split()
    # People say "week hard" and "by skill" as readily as hard=yes.
    variant = next((word for word in words if word in ctx.rules), "")
    hard, by_skill = values.switch("hard", "hard" in words), "skill" in (*words, values.text("by"))
    text = " ".join(word for word in words if word not in (variant, "hard", "mode", "by", "skill"))
    league = await league_here(ctx, variant)
    period = read_period(text, values.integer("ago"), league.today, league.first_puzzle)
    if period.kind != ALL and period.last < league.first_puzzle:
        raise UserError("That is before the first puzzle.")
    board = await make_board(ctx, league, period, hard, by_skill)
    page = Page.of(board.standings, values.integer("page", 1), PLAYERS_ON_A_PAGE)
    blocks = [board.heading, *(board.rows(page.items) or await _empty(ctx, board))]
    blocks += [line(italic(board.rule)), *page.footer]
    async with ctx.store.read() as session:
        if held := await session.entries.held_names(league.channel.channel):
            waiting = f"Not shown: {counted(len(held), 'name')} for an admin to link; see "
            blocks.append(line(waiting, Usage("channel")))
    by = "skill" if by_skill else "guesses"
    again = Intent.of("leaderboard", variant=league.rules.name, hard=hard, by=by)
    # A page of today's board must still be that day's tomorrow.
    pinned = {
        DAY: f"{period.first}",
        WEEK: f"{period.first:%G-W%V}",
        MONTH: f"{period.first:%Y-%m}",
    }
    views = tuple(Button(label, again.plus(period=kind)) for kind, label in VIEWS.items())
    buttons = (*page.buttons(again.plus(period=pinned.get(period.kind, ALL))), views)
    return Reply(tuple(blocks), buttons, replaces=ctx.pressed, data=_data(board))


async def _empty(ctx: Context, board: Leaderboard) -> list[Block]:
    if board.by_skill:
        return [line("No reviewed games yet. Give me your guesses with ", Usage("analyze"))]
    if not board.period.first <= board.league.today <= board.period.last:
        return [line("No results.")]
    return [
        line("No results yet. Paste yours here."),
        *await cannot_read(ctx, ctx.channel, once=True),
    ]


def _data(board: Leaderboard) -> dict[str, Any]:
    period, league = board.period, board.league
    puzzles = period.puzzles(league.first_puzzle)
    names = {member.player: member.name for member in league.members}
    corrected = {player for player, result in board.results.items() if result.corrected}
    return {
        "variant": league.rules.name,
        "period": period.kind,
        "puzzles": None if period.kind == ALL else [puzzles[0], puzzles[-1]],
        "rule": board.rule,
        "standings": [
            {
                "rank": standing.rank,
                "player": bare_id(standing.player),
                "name": names.get(standing.player, ""),
                "value": standing.value,
                "games": standing.games,
                "missed": standing.missed,
                "assisted": board.assisted[standing.player],
                "corrected": standing.player in corrected,
            }
            for standing in board.standings
        ],
    }


LEADERBOARD = Command(
    "leaderboard",
    "This channel's standings for a day, a week, a month or all time",
    Think(leaderboard),
    Audience.CHANNEL,
    (
        Option(
            "period",
            "today, yesterday, week, month, all, 2026-03, a date or a puzzle",
            place=Place.REST,
            suggested=("today", "yesterday", "week", "last week", "month", "last month", "all"),
        ),
        Option("ago", "How many days, weeks or months earlier", Kind.INTEGER, bounds=(0, 10_000)),
        Option("by", "What to rank by", choices=("guesses", "skill")),
        Option("hard", "Only games in hard mode", Kind.SWITCH),
        VARIANT,
        PAGE,
    ),
    Usage("leaderboard", {"period": "week"}, {"ago": "1"}),
)
