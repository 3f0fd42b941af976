"""The recap of one puzzle."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from statistics import fmean
from typing import Any

from bot.chat.ids import bare_id
from bot.chat.reply import Inline, Line, Reply, bold, line, spoiler
from bot.commands.context import Services
from bot.commands.league import League, score_text
from bot.commands.standings.boards import Leaderboard, make_board
from bot.commands.standings.story_wording import MAX_NAMED, listed, story_line
from bot.commands.wording import counted
from bot.league import stories
from bot.league.calendar import puzzle_on
from bot.league.periods import ALL, DAY, MONTH, WEEK, Period
from bot.league.race import Race, race_stories
from bot.league.standings import Days
from bot.league.stories import Story
from bot.solver.selfplay import Policy, play_one
from bot.store.models import ENTERED, FORFEIT
from bot.store.rounds import DAILY

MAX_LINES = 10
MAX_PLAYERS_ALL_NAMED = 75
MAX_NAMED_FOR_A_SCORE = 15  # in a larger group
# It knows no list of answers, so its games are a fair match for a person's.
BOTS_VARIANT = "common"
MARKS = {FORFEIT: "withdrawn", ENTERED: "entered"}
# By the least that the day's mean lies above the usual.
VERDICTS = (
    (0.75, ("far harder than", "much tougher than", "well over")),
    (0.25, ("harder than", "tougher than", "over")),
    (-0.25, ("close to", "about", "near")),
    (-0.75, ("easier than", "better than", "under")),
    (-float("inf"), ("far easier than", "much better than", "well under")),
)


@dataclass(frozen=True)
class Reveal:
    """What may be told only once a puzzle is over everywhere. The bot's score is a hint too."""

    answer: str
    bots_score: int | None  # None if the bot does not know the word


async def day_recap(services: Services, league: League, day: date) -> Reply:
    """Tell a day. Its `results` are empty if nobody played."""
    board = await make_board(services, league, Period(DAY, day, day))
    puzzle, lost = puzzle_on(league.first_puzzle, day), league.lost
    has_stories = bool(board.standings) and day < league.today
    since = 0 if has_stories else puzzle - stories.USUAL_DAYS  # records go back to the first day
    async with services.store.read() as session:
        days = (await session.boards.scores(league.selection(), range(since, puzzle + 1))).days
    scores = days.get(puzzle, {})
    names = league.names({*scores, *(member.player for member in league.members)})
    told: list[Story] = []
    if has_stories:
        races = [await _race(services, league, kind, day) for kind in (WEEK, MONTH)]
        async with services.store.read() as session:
            away = await league.away(session, Period(ALL))
        told = await services.solver.quickly(
            lambda: stories.choose(days, puzzle, lost, away, race_stories(races, lost))
        )
    reveal = await _reveal(services, league, puzzle)
    usual = stories.usual_mean(days, puzzle)
    rest = [_mean_line(list(scores.values()), usual, puzzle)] if len(scores) > 1 else []
    rest += [story_line(story, names, puzzle, lost, day + timedelta(days=1)) for story in told]
    rest += [_reveal_line(league, reveal, scores, names, puzzle)] if reveal else []
    heading = line(*board.heading.parts, " · so far" if day >= league.today else "")
    rows = _score_lines(board, scores, names, MAX_LINES - 1 - len(rest)) or [line("No results.")]
    data = _data(league, days, puzzle, reveal) | {"stories": list(map(_story_data, told))}
    return Reply((heading, *rows, *rest), data=data)


async def _race(services: Services, league: League, kind: str, day: date) -> Race:
    period, puzzle = league.period(kind, day), puzzle_on(league.first_puzzle, day)
    tally = (await make_board(services, league, period)).tally
    return Race(kind, period.puzzles(league.first_puzzle), puzzle, tally.days, tally.rank)


async def _reveal(services: Services, league: League, puzzle: int) -> Reveal | None:
    if league.rules.name == DAILY:
        async with services.store.read() as session:
            place = {"channel": league.channel.channel, "puzzle": puzzle}
            told = await session.played.latest(DAILY, 1, **place, closed=True)
        return Reveal(told[0].answer, None) if told else None
    answer = dict(await services.store.past_answers(league.rules, services.time)).get(puzzle)
    if answer is None:
        return None
    variant = await services.solver.variant(BOTS_VARIANT)
    if answer not in variant.index:
        return Reveal(answer, None)
    played = await services.solver.think(play_one, variant, Policy(everyday=True), answer)
    return Reveal(answer, min(len(played.turns), league.lost))


def _score_lines(
    board: Leaderboard, scores: Mapping[str, int], names: Mapping[str, str], room: int
) -> list[Line]:
    """Give each score a line with its players. Where lines are short, the worst scores share."""
    league = board.league

    def shown(player: str) -> str:
        source = board.results[player].source if player in board.results else ""
        mark = "assisted" if board.assisted[player] else MARKS.get(source)
        return f"{names[player]} ({mark})" if mark else names[player]

    rows: list[list[Inline]] = []
    ordered = sorted(scores, key=lambda player: (scores[player], names[player].casefold()))
    for score, players in groupby(ordered, scores.get):
        named = list(map(shown, players))
        if len(scores) > MAX_PLAYERS_ALL_NAMED and len(named) > MAX_NAMED_FOR_A_SCORE:
            named[MAX_NAMED_FOR_A_SCORE:] = [f"+{len(named) - MAX_NAMED_FOR_A_SCORE:,}"]
        crown = "👑 " if not rows and score != league.lost and len(scores) > 1 else ""
        parts: list[Inline] = [crown, bold(score_text(league.rules, score)), f" {', '.join(named)}"]
        if len(rows) < room:
            rows.append(parts)
        else:
            rows[-1] += [" · ", *parts]
    return [line(*parts) for parts in rows]


def _mean_line(scores: Sequence[int], usual: float | None, puzzle: int) -> Line:
    mean = round(fmean(scores), 1)
    text = f"{counted(len(scores), 'player')} averaged {mean:.1f}"
    if usual is None:
        return line(f"{text}.")
    usual = round(usual, 1)
    phrases = next(phrases for least, phrases in VERDICTS if mean - usual >= least)
    if mean == usual:
        return line(f"{text}, the same as usual.")
    return line(f"{text}, {phrases[puzzle % len(phrases)]} the usual {usual:.1f}.")


def _reveal_line(
    league: League, reveal: Reveal, scores: Mapping[str, int], names: Mapping[str, str], puzzle: int
) -> Line:
    answer = ("The word was ", spoiler(league.rules.spelling.capitals(reveal.answer)), ".")
    if (own := reveal.bots_score) is None:
        return line(*answer)
    better = sorted(names[player] for player in scores if scores[player] < own)
    level = sorted(names[player] for player in scores if scores[player] == own)
    if len(better) == len(scores) > 1:
        outcome = "you all beat me"
    elif better:
        outcome = f"{_some(better)} beat me"
    elif level:
        outcome = f"{_some(level)} matched me"
    else:
        outcome = ("nobody matched me", "nobody kept up", "nobody did as well")[puzzle % 3]
    mine = f" I got {score_text(league.rules, own)}"
    return line(*answer, f"{mine}, and {outcome}." if scores else f"{mine}.")


def _some(names: Sequence[str]) -> str:
    return listed(names) if len(names) <= MAX_NAMED else f"{len(names):,} of you"


def _data(league: League, days: Days, puzzle: int, reveal: Reveal | None) -> dict[str, Any]:
    scores, names = days.get(puzzle, {}), {member.player: member.name for member in league.members}
    return {
        "variant": league.rules.name,
        "period": DAY,
        "puzzle": puzzle,
        "results": [
            {
                "player": bare_id(player),
                "name": names.get(player, ""),
                "score": None if score == league.lost else score,
            }
            for player, score in sorted(scores.items(), key=lambda pair: pair[::-1])
        ],
        "mean": fmean(scores.values()) if scores else None,
        "usual": stories.usual_mean(days, puzzle),
        "absent": sorted(names.get(player, "") for player in stories.absent(days, puzzle)),
        "answer": reveal and reveal.answer,
        "bot_score": reveal and reveal.bots_score,
    }


def _story_data(story: Story) -> dict[str, Any]:
    return {
        "topic": story.topic.name.lower(),
        "players": list(map(bare_id, story.players)),
        "number": story.number,
        "rivals": list(map(bare_id, story.rivals)),
        "rival_score": story.rival_score,
        "period": story.period,
    }
