"""One player's statistics, and two players head to head."""

from dataclasses import dataclass
from statistics import fmean

from bot.league.standings import Days


@dataclass(frozen=True)
class PlayerStats:
    scores: dict[int, int]  # by puzzle, oldest first
    lost: int
    streak: int
    best_streak: int
    crowns: int

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def win_rate(self) -> float:
        return sum(score < self.lost for score in self.scores.values()) / self.games

    @property
    def mean(self) -> float:
        return fmean(self.scores.values())

    @property
    def distribution(self) -> dict[str, int]:
        scores = list(self.scores.values())
        counts = {str(score): scores.count(score) for score in range(1, self.lost)}
        return {**counts, "X": scores.count(self.lost)}


def stats_of(days: Days, player: str, lost: int, today: int) -> PlayerStats:
    """Return a player's statistics. Today's puzzle, if not yet played, ends no streak."""
    scores = {puzzle: day[player] for puzzle, day in days.items() if player in day}
    run = best = 0
    for puzzle, score in scores.items():
        run = 0 if score >= lost else 1 + (run if puzzle - 1 in scores else 0)
        best = max(best, run)
    crowns = sum(lost > score == min(days[puzzle].values()) for puzzle, score in scores.items())
    streak = run if max(scores, default=0) >= today - 1 else 0
    return PlayerStats(scores, lost, streak, best, crowns)


def streaks_on(days: Days, puzzle: int, lost: int) -> dict[str, int]:
    """Return the streak of each player who won this puzzle, as it stood then."""
    streaks = {}
    for player in days.get(puzzle, {}):
        run = 0
        while days.get(puzzle - run, {}).get(player, lost) < lost:
            run += 1
        streaks[player] = run
    return {player: run for player, run in streaks.items() if run}


def head_to_head(days: Days, player: str, rival: str) -> list[tuple[int, int]]:
    """Return the two scores on each puzzle that both played, oldest first."""
    return [(day[player], day[rival]) for day in days.values() if player in day and rival in day]
