"""Ranks from scores. A lost game comes in as one more than the turn limit."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, replace

Days = Mapping[int, Mapping[str, int]]  # scores by puzzle and player
GAMES_FOR_ALL_TIME = 20


@dataclass(frozen=True)
class Standing:
    player: str
    value: float  # what the board ranks by
    games: int
    rank: int | None = 0  # None if provisional
    missed: int = 0  # days that counted as lost


def day_standings(scores: Mapping[str, int], highest_first: bool = False) -> list[Standing]:
    return _ranked((Standing(player, scores[player], 1) for player in scores), highest_first)


def period_standings(
    days: Days,
    today: int,
    first_puzzles: Mapping[str, int] | None = None,
    lost: int = 0,
    highest_first: bool = False,
    provisional: Container[str] = (),
) -> list[Standing]:
    """Rank by mean. With `first_puzzles`, a day missed since a player's first counts as `lost`."""
    over = [puzzle for puzzle in days if puzzle < today]
    standings = []
    for player, own in _by_player(days).items():
        absent = [puzzle for puzzle in over if puzzle not in own]
        since = today if first_puzzles is None else first_puzzles.get(player, min(own))
        missed = sum(puzzle >= since for puzzle in absent)
        mean = (sum(own.values()) + missed * lost) / (len(own) + missed)
        # A day in progress counts only for those who have played it.
        rank = 0 if len(own) >= len(absent) and player not in provisional else None
        standings.append(Standing(player, mean, len(own), rank, missed))
    return _ranked(standings, highest_first)


def all_time_standings(days: Days) -> list[Standing]:
    """Rank by the mean of a player's score less the others' mean on the same puzzle."""
    games, alone = Counter[str](), Counter[str]()
    margins: dict[str, float] = defaultdict(float)
    for scores in days.values():
        games.update(scores.keys())
        if (others := len(scores) - 1) == 0:
            alone.update(scores.keys())
            continue
        total = sum(scores.values())
        margin_of = {score: score - (total - score) / others for score in set(scores.values())}
        for player, score in scores.items():
            margins[player] += margin_of[score]
    means = {player: margins[player] / max(1, games[player] - alone[player]) for player in games}
    return _ranked(_all_time(player, means[player], games[player]) for player in games)


def all_time_skill_standings(days: Days) -> list[Standing]:
    """Rank by mean skill, which has the day's difficulty taken out already."""
    standings = (
        _all_time(player, sum(own.values()) / len(own), len(own))
        for player, own in _by_player(days).items()
    )
    return _ranked(standings, highest_first=True)


def _all_time(player: str, value: float, games: int) -> Standing:
    # Rounded, so that sums that differ only in their order still tie.
    return Standing(player, round(value, 9), games, 0 if games >= GAMES_FOR_ALL_TIME else None)


def _by_player(days: Days) -> dict[str, dict[int, int]]:
    own: dict[str, dict[int, int]] = defaultdict(dict)
    for puzzle, scores in days.items():
        for player, score in scores.items():
            own[player][puzzle] = score
    return own


def _ranked(standings: Iterable[Standing], highest_first: bool = False) -> list[Standing]:
    """Sort the best first and the provisional last. Equal values share a rank."""
    sign = -1 if highest_first else 1
    ordered = sorted(
        standings, key=lambda row: (row.rank is None, sign * row.value, -row.games, row.player)
    )
    ranks: dict[float, int] = {}
    return [
        row if row.rank is None else replace(row, rank=ranks.setdefault(row.value, place))
        for place, row in enumerate(ordered, 1)
    ]
