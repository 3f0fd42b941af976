"""A board: its standings, and how each reads on a phone."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from bot.chat.reply import Block, Line, bold, italic, line
from bot.commands.context import Services
from bot.commands.league import League, game_title, score_text
from bot.commands.skills import check_skills
from bot.commands.wording import counted
from bot.league import standings
from bot.league.periods import ALL, DAY, Period
from bot.league.standings import GAMES_FOR_ALL_TIME, Standing
from bot.store.models import FORFEIT, Result

if TYPE_CHECKING:
    from bot.store.session import Session


@dataclass(frozen=True)
class Leaderboard:
    league: League
    period: Period
    hard_only: bool
    by_skill: bool
    standings: Sequence[Standing]
    assisted: Counter[str]
    results: Mapping[str, Result]  # by player, on a day's board

    @property
    def heading(self) -> Line:
        league, period = self.league, self.period
        puzzle = period.puzzles(league.first_puzzle).start if period.kind == DAY else None
        facts = [period.title] if puzzle is None or league.rules.first_puzzle else []
        facts += (["hard mode"] if self.hard_only else []) + (["by skill"] if self.by_skill else [])
        return line(bold(game_title(league.rules, puzzle)), *(f" · {fact}" for fact in facts))

    @property
    def rule(self) -> str:
        kind, lost, channel = self.period.kind, self.league.lost, self.league.channel
        if self.by_skill:
            rule = "Skill" if kind == DAY else "Mean skill"
            rule += " in reviewed games, 0 to 99, luck removed"
        elif kind == DAY:
            rule = "Fewest guesses first, X last"
        elif kind == ALL:
            rule = "Guesses against the others on the same puzzles, lowest first"
        elif channel.missed == "skip":
            rule = f"Mean guesses, with X as {lost} and missed days skipped"
        else:
            missed = "a day without hard mode" if self.hard_only else "a missed day"
            rule = f"Mean guesses, with X and {missed} as {lost}"
        if kind != DAY:
            needs = f"{GAMES_FOR_ALL_TIME} games" if kind == ALL else "half of the days"
            rule += f"; a rank needs {needs}"
        leaves_out = self.by_skill or channel.assisted == "unranked"
        return rule + ("; assisted games are left out" if leaves_out else "") + "."

    def rows(self, shown: Sequence[Standing]) -> list[Block]:
        names = self.league.names(standing.player for standing in self.standings)
        blocks: list[Block] = []
        for place, standing in enumerate(shown):
            if standing.rank is None and (place == 0 or shown[place - 1].rank is not None):
                blocks.append(line(italic("Provisional")))
            blocks.append(self._row(standing, names))
        return blocks

    def value_text(self, standing: Standing) -> str:
        if self.by_skill:
            return f"{standing.value:.{0 if self.period.kind == DAY else 1}f}"
        if self.period.kind == DAY:
            hard = standing.player in self.results and self.results[standing.player].hard
            return score_text(self.league.rules, int(standing.value), hard)
        if self.period.kind == ALL:
            return f"{standing.value:+z.2f}".replace("-", "−")
        return f"{standing.value:.2f}"

    def _row(self, standing: Standing, names: Mapping[str, str]) -> Line:
        assisted = self.assisted[standing.player]
        if result := self.results.get(standing.player):
            marks = {
                "assisted": assisted,
                "corrected": result.corrected,
                "withdrawn": result.source == FORFEIT,
            }
            facts = [mark for mark, applies in marks.items() if applies]
        else:
            facts = [counted(standing.games, "game")]
            facts += [f"{standing.missed} missed"] if standing.missed else []
            facts += [f"{assisted:,} assisted"] if assisted else []
        return line(
            f"{standing.rank}. " if standing.rank else "• ",
            bold(self.value_text(standing)),
            f" {names[standing.player]}",
            f" · {', '.join(facts)}" if facts else "",
        )


async def make_board(
    services: Services,
    league: League,
    period: Period,
    hard_only: bool = False,
    by_skill: bool = False,
) -> Leaderboard:
    selection, kind = league.selection(hard_only, by_skill), period.kind
    puzzles = period.puzzles(league.first_puzzle)
    firsts, day, returned = None, [], set[str]()
    if by_skill:
        await check_skills(services, league.rules)
    async with services.store.read() as session:
        scores = await session.boards.scores(selection, None if kind == ALL else puzzles)
        if kind == DAY:
            day = await session.results.of_puzzle(selection.channel, selection.variant, puzzles[0])
        elif kind != ALL:
            returned = await _forgotten_during(session, league, period)
            if league.channel.missed == "count" and not by_skill:
                firsts = await session.boards.first_puzzles(selection)

    def rank() -> list[Standing]:
        if kind == DAY:
            return standings.day_standings(scores.days.get(puzzles[0], {}), by_skill)
        if kind != ALL:
            return standings.period_standings(
                scores.days, league.puzzle, firsts, league.lost, by_skill, returned
            )
        if by_skill:
            return standings.all_time_skill_standings(scores.days)
        return standings.all_time_standings(scores.days)

    assisted = scores.assisted if league.channel.assisted == "mark" else Counter[str]()
    ranked = await services.solver.quickly(rank)
    results = {result.player: result for result in day}
    return Leaderboard(league, period, hard_only, by_skill, ranked, assisted, results)


async def _forgotten_during(session: "Session", league: League, period: Period) -> set[str]:
    """Return the members who said `forget` in the period, and so dropped its earlier days."""
    times = await session.erasure.forgotten([member.player for member in league.members])
    zone = ZoneInfo(league.channel.zone)
    return {
        player
        for player, time in times.items()
        if period.first <= datetime.fromtimestamp(time, zone).date() <= period.last
    }
