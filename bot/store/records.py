"""What the store hands out, and how it fails. Cheap to import: no SQL library is needed."""

from dataclasses import dataclass
from datetime import datetime

from bot.solver.clues import Turn


class StoreError(Exception):
    """The database cannot be used as it is set up; the message says how to mend that."""


class UnavailableError(Exception):
    """The database is locked, full or out of reach for now. Nothing was written."""


class ReplayedError(Exception):
    """This event's writes were committed before."""


class OvertakenError(Exception):
    """Another event changed the player's game between a read and its write."""


@dataclass(frozen=True)
class Preferences:
    """A player's settings; None follows the bot's default."""

    variant: str | None = None
    strategy: str | None = None
    hard: bool = False
    high_contrast: bool = False
    help: str = "suggestions"
    history: bool = True


@dataclass(frozen=True)
class SavedGame:
    number: int  # counts the player's games
    variant: str
    hard: bool
    turns: tuple[Turn, ...]
    updated: datetime


@dataclass(frozen=True)
class Profile:
    preferences: Preferences = Preferences()
    revision: int = 0  # rises with every change to the player's games
    game: SavedGame | None = None  # the latest, finished or not


@dataclass(frozen=True)
class Ticket:
    """What a token stands for: a button's command line, or a reply held for a start link."""

    player: str
    content: str
    revision: int | None = None


@dataclass(frozen=True)
class Result:
    channel: str
    variant: str
    puzzle: int
    player: str
    score: int | None  # None is X
    hard: bool
    rows: tuple[str, ...]
    message: str | None
    time: datetime
