"""What the bot posts unasked: recaps, champions and the reminder; and `remind`."""

from datetime import date
from typing import TYPE_CHECKING

from bot.chat.command import Option, Place
from bot.chat.reply import Audience, Block, Board, Inline, Ping, Reply, Usage, bold, italic, line
from bot.commands.context import Command, Services, Write, WriteContext
from bot.commands.league import League, channel_of, game_title, open_league, score_text
from bot.commands.people import require_person
from bot.commands.standings.boards import make_board
from bot.commands.wording import GAP, clock_text, counted
from bot.league.calendar import live_puzzles, puzzle_on
from bot.league.periods import DAY, Period
from bot.league.schedule import REMINDER, AppUse
from bot.league.standings import Days
from bot.league.stats import streaks_on
from bot.parsing.typed.options import SWITCH_VALUES
from bot.solver.selfplay import Policy, play_one
from bot.solver.variants.catalog import DEFAULT

if TYPE_CHECKING:
    from bot.store.session import Session

PODIUM = 3
MAX_NAMED = 10
SHORTEST_STREAK = 3
# It knows no list of answers, so its games are a fair match for a person's.
BOTS_VARIANT = "common"
ONLY_PASTES = (
    "The Wordle app tells me who played only a day later, so I can remind you only once you "
    "share each of your results here on its day."
)


async def compose(services: Services, league: League, kind: str, day: date) -> Reply | None:
    """Return the post of this kind that is due on a day, or None if there is nothing to say."""
    if kind == REMINDER:
        return await _reminder(services, league)
    board = await make_board(services, league, Period.around(kind, day, ago=1))
    podium = [place for place in board.standings if place.rank and place.rank <= PODIUM]
    if not podium:
        return None
    names = league.names(place.player for place in board.standings)
    winners = [names[place.player] for place in podium if place.rank == 1]
    blocks: list[Block] = [board.heading]
    if kind != DAY:
        title = f"🏆 Champion{'s' if len(winners) > 1 else ''} of the {kind}: "
        blocks.append(line(title, bold(", ".join(winners[:MAX_NAMED]))))
    blocks += board.rows(podium[:MAX_NAMED])
    if others := len(board.standings) - len(podium[:MAX_NAMED]):
        blocks.append(line(f"{counted(others, 'other')} played."))
    if kind != DAY:
        return Reply((*blocks, line(italic(board.rule))))
    puzzle = board.period.puzzles(league.first_puzzle).start
    async with services.store.read() as session:
        days = (await session.boards.scores(league.selection(), range(puzzle + 1))).days
    streaks = await services.solver.quickly(streaks_on, days, puzzle, league.lost)
    longest = sorted(streaks, key=lambda player: (-streaks[player], player))[: MAX_NAMED // 2]
    if runs := [
        f"{names[player]} {streaks[player]:,}"
        for player in longest
        if streaks[player] >= SHORTEST_STREAK
    ]:
        blocks.append(line(f"🔥 Streaks: {', '.join(runs)}"))
    return Reply((*blocks, *await _grid_to_beat(services, league, puzzle, days)))


async def _grid_to_beat(services: Services, league: League, puzzle: int, days: Days) -> list[Block]:
    """Show the bot's game on the latest finished puzzle, as even colours hint at an answer."""
    if league.rules.first_puzzle is None:
        return []
    puzzle = min(puzzle, live_puzzles(league.first_puzzle, services.time).start - 1)
    answer = dict(await services.store.past_answers(league.rules, services.time)).get(puzzle)
    if (
        answer is None
        or answer not in (variant := await services.solver.variant(BOTS_VARIANT)).index
    ):
        return []
    turns = (await services.solver.think(play_one, variant, Policy(everyday=True), answer)).turns
    own = min(len(turns), league.lost)
    better = sum(score < own for score in days.get(puzzle, {}).values())
    return [
        GAP,
        line(
            f"To beat: my {score_text(league.rules, own)} on {game_title(league.rules, puzzle)}. ",
            f"{better:,} of you did." if better else "Nobody did.",
        ),
        Board(tuple(("", turn.colours) for turn in turns[: league.rules.turns])),
    ]


async def _reminder(services: Services, league: League) -> Reply | None:
    async with services.store.read() as session:
        played = await session.results.of_puzzle(
            league.channel.channel, league.rules.name, league.puzzle
        )
        app = await app_use(session, league, league.puzzle)
    asked = {member.player for member in league.members if member.remind}
    missing = asked - {result.player for result in played}
    names = league.names(sorted(filter(app.would_know_of, missing)))
    pings: list[Inline] = [part for person in names.items() for part in (Ping(*person), " ")]
    text = f"⏰ There is still time for {game_title(league.rules, league.puzzle)}."
    return Reply((line(text), line(*pings[:-1]))) if pings else None


async def awaits_app(services: Services, league: League, day: date) -> bool:
    """Return whether the official app may yet bring results of the day before this one."""
    puzzle = puzzle_on(league.first_puzzle, day) - 1
    async with services.store.read() as session:
        return (await app_use(session, league, puzzle)).is_awaited


async def app_use(session: "Session", league: League, puzzle: int) -> AppUse:
    if league.rules.name != DEFAULT:
        return AppUse(puzzle)
    return await session.posts.app_use(league.channel.channel, DEFAULT, puzzle)


async def remind(ctx: WriteContext) -> Reply:
    channel = await channel_of(ctx)
    league = await open_league(ctx, channel)
    require_person(ctx)
    wanted = SWITCH_VALUES[ctx.values.text("me", "on")] == "yes"
    async with ctx.transaction() as session:
        await session.channels.visit({channel.channel: (ctx.event.server, ctx.time)})
        await session.channels.introduce(channel.channel, {ctx.player: ctx.sender.name})
        await session.channels.set_reminder(channel.channel, ctx.player, wanted)
        app = await app_use(session, league, league.puzzle)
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
