"""A month in one channel, for any platform to play, and the standings that it must end with.

The standings are worked out here from the league's rules alone, so nothing is imported from `bot`.
Set the channel's `ZONE` at `OPENS`, play `EVENTS` in order, and read the boards at `CLOSES`.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from enum import Enum, auto
from fractions import Fraction
from zoneinfo import ZoneInfo

ZONE = "Europe/London"
OPENS = datetime(2026, 2, 27, 12, tzinfo=UTC)
CLOSES = datetime(2026, 4, 5, 12, tzinfo=UTC)
FIRST_PUZZLE = date(2021, 6, 19)
MONTH = [date(2026, 3, number) for number in range(1, 32)]
WEEKS = [MONTH[monday : monday + 7] for monday in (1, 8, 15, 22)]
EMPTY_DAY = date(2026, 3, 11)
# Either side of London's midnight, just after its clocks went forward: (moment, today).
MIDNIGHTS = [
    (datetime(2026, 3, 29, 22, 59, tzinfo=UTC), date(2026, 3, 29)),
    (datetime(2026, 3, 29, 23, 1, tzinfo=UTC), date(2026, 3, 30)),
]
LOST = 7
MISSES = ["⬛🟨⬛⬛⬛", "⬛⬛🟩🟨⬛", "🟩⬛🟩⬛⬛", "🟩⬛🟩🟩⬛", "🟩⬛🟩🟩🟩", "🟩⬛🟩🟩🟩"]


@dataclass(frozen=True)
class Player:
    name: str
    zone: str
    turnout: float = 0.85
    joins: date = MONTH[0]


PLAYERS = [
    Player("Aroha", "Pacific/Auckland"),
    Player("Bruce", "Australia/Sydney"),
    Player("Chiyo", "Asia/Tokyo", turnout=0.7),
    Player("Deepa", "Asia/Kolkata"),
    Player("Emeka", "Africa/Lagos", turnout=0.3),
    Player("Freya", "Europe/Oslo"),
    Player("Gwen", "Europe/London", turnout=1),
    Player("Hugo", "America/Sao_Paulo", turnout=0.6),
    Player("Imani", "America/New_York"),
    Player("Jorge", "America/Los_Angeles", turnout=0.7),
    Player("Keanu", "Pacific/Honolulu"),
    Player("Lena", "Europe/Berlin", turnout=1, joins=date(2026, 3, 20)),
]


class Kind(Enum):
    PASTE = auto()
    EDIT = auto()  # of the message that `key` names
    REMOVE = auto()  # delete the message that `key` names, or withdraw `puzzle`
    RESTART = auto()


@dataclass(frozen=True)
class Event:
    time: datetime
    kind: Kind
    player: str = ""
    key: int = 0  # the same for a paste and for its edit or removal
    day: date = MONTH[0]  # of the puzzle
    score: int = 0
    hard: bool = False

    @property
    def puzzle(self) -> int:
        return puzzle_of(self.day)

    @property
    def text(self) -> str:
        return share_text(self.puzzle, self.score, self.hard)


def share_text(puzzle: int, score: int, hard: bool) -> str:
    rows = MISSES if score == LOST else [*MISSES[: score - 1], "🟩🟩🟩🟩🟩"]
    return "\n".join(
        [f"Wordle {puzzle:,} {'X' if score == LOST else score}/6{'*' * hard}", "", *rows]
    )


def puzzle_of(day: date) -> int:
    return (day - FIRST_PUZZLE).days


def _ends(day: date) -> datetime:
    """Midnight at UTC-12."""
    return datetime.combine(day + timedelta(days=1), time(12), UTC)


def _story(chance: random.Random, paste: Event) -> Iterator[Event]:
    """A paste, and whatever its player does about it."""
    soon, later = (paste.time + timedelta(minutes=minutes) for minutes in (5, 20))
    other = chance.choice([score for score in range(2, LOST + 1) if score != paste.score])
    [twist] = chance.choices(
        ["none", "edit", "remove", "redo", "same", "different", "late", "too late"],
        [72, 6, 4, 2, 4, 4, 4, 4],
    )
    if twist in ("late", "too late"):
        hours = 47 if twist == "late" else 49
        paste = replace(paste, time=_ends(paste.day) + timedelta(hours=hours))
    yield paste
    if twist == "edit":
        yield replace(paste, time=soon, kind=Kind.EDIT, score=other)
    if twist in ("remove", "redo"):
        yield replace(paste, time=soon, kind=Kind.REMOVE)
    if twist in ("redo", "same", "different"):
        score = paste.score if twist == "same" else other
        yield replace(paste, time=later, key=paste.key + 1, score=score)


def _events() -> list[Event]:
    chance = random.Random(2026)
    events = [Event(datetime(2026, 3, 17, 9, tzinfo=UTC), Kind.RESTART)]
    for day in MONTH:
        for player in PLAYERS:
            if day == EMPTY_DAY or day < player.joins or chance.random() > player.turnout:
                continue
            clock = time(chance.choice([0, 7, 12, 19, 23]), chance.randrange(60))
            moment = datetime.combine(day, clock, ZoneInfo(player.zone)).astimezone(UTC)
            [score] = chance.choices(range(2, LOST + 1), [6, 24, 33, 21, 10, 6])
            key, hard = 2 * len(events), chance.random() < 0.25
            events += _story(chance, Event(moment, Kind.PASTE, player.name, key, day, score, hard))
    return sorted(events, key=lambda event: event.time)


EVENTS = _events()


def results() -> dict[tuple[str, date], Event]:
    """What stands at the end, by player and day."""
    standing: dict[tuple[str, date], Event] = {}
    for event in EVENTS:
        slot = event.player, event.day
        if event.kind is Kind.PASTE and event.time < _ends(event.day) + timedelta(days=2):
            standing.setdefault(slot, event)
        elif event.kind is Kind.EDIT:
            standing[slot] = event
        elif event.kind is Kind.REMOVE:
            del standing[slot]
    return standing


@dataclass(frozen=True)
class Standing:
    name: str
    place: int | None  # None if provisional
    mean: Fraction  # on a day's board, the score
    games: int


def _place(mean: Fraction, rivals: list[Fraction]) -> int:
    return 1 + sum(rival < mean for rival in rivals)


def day_standings(day: date, *, hard: bool = False) -> dict[str, Standing]:
    scores = {
        name: Fraction(result.score)
        for (name, played), result in results().items()
        if played == day and (result.hard or not hard)
    }
    return {
        name: Standing(name, _place(score, list(scores.values())), score, 1)
        for name, score in scores.items()
    }


def period_standings(days: list[date], *, skip_missed: bool = False) -> dict[str, Standing]:
    """The board of a week or a month that is over."""
    standing = results()
    counted = [day for day in days if any(played == day for _, played in standing)]
    means, games = {}, {}
    for player in PLAYERS:
        own = {day: it.score for (name, day), it in standing.items() if name == player.name}
        if played := [day for day in counted if day in own]:
            owed = played if skip_missed else [day for day in counted if day >= min(own)]
            means[player.name] = Fraction(sum(own.get(day, LOST) for day in owed), len(owed))
            games[player.name] = len(played)
    ranked = {name: mean for name, mean in means.items() if 2 * games[name] >= len(counted)}
    rivals = list(ranked.values())
    return {
        name: Standing(name, _place(mean, rivals) if name in ranked else None, mean, games[name])
        for name, mean in means.items()
    }
