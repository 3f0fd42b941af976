"""The environment as frozen settings, and where the data folder is."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

PREFIX = "WORDLE_COACH_"
NYT_ANSWERS_URL = "https://www.nytimes.com/svc/wordle/v2"


class SettingsError(Exception):
    """A setting cannot be used; the message names it."""


@dataclass(frozen=True)
class Settings:
    home: Path
    discord_token: str | None = field(default=None, repr=False)
    telegram_token: str | None = field(default=None, repr=False)
    database_url: str | None = field(default=None, repr=False)
    telegram_api: str = "https://api.telegram.org"
    telegram_flood_limits: bool = True
    discord_message_content: bool = True
    # Off unless read from the environment, so that settings built in code stay offline.
    answers_url: str | None = field(default=None, repr=False)

    @property
    def database(self) -> str | Path:
        """A database URL, or the path of the SQLite file."""
        return self.database_url or self.home / "wordle-coach.sqlite3"

    @property
    def checkpoints(self) -> Path:
        """Where an unfinished search for openers keeps its work."""
        return self.home / "checkpoints"

    @property
    def secrets(self) -> tuple[str, ...]:
        """What must never reach a log."""
        return tuple(filter(None, (self.discord_token, self.telegram_token, self.database_url)))


def read_settings() -> Settings:
    """Read the environment, and then a `.env` in the working folder."""
    values = {
        name: value.strip()
        for source in (_dotenv(Path(".env")), os.environ)
        for name, value in source.items()
        if value and value.strip()
    }
    home = values.get(PREFIX + "HOME") or platformdirs.user_data_dir("wordle-coach", False)
    answers_url = values.get(PREFIX + "ANSWERS_URL", NYT_ANSWERS_URL)
    return Settings(
        home=Path(home).expanduser().absolute(),
        discord_token=values.get("DISCORD_TOKEN"),
        telegram_token=values.get("TELEGRAM_TOKEN"),
        database_url=values.get(PREFIX + "DATABASE_URL"),
        telegram_api=values.get(PREFIX + "TELEGRAM_API", Settings.telegram_api),
        telegram_flood_limits=_switch(values, PREFIX + "TELEGRAM_FLOOD_LIMITS"),
        discord_message_content=_switch(values, PREFIX + "DISCORD_MESSAGE_CONTENT"),
        answers_url=None if answers_url.lower() in ("off", "no", "false", "0") else answers_url,
    )


def _dotenv(path: Path) -> Mapping[str, str | None]:
    if not path.is_file():
        return {}
    import dotenv

    try:
        # PowerShell's `>` writes UTF-16, and Notepad may add a byte-order mark.
        is_utf16 = path.read_bytes()[:2] in (b"\xff\xfe", b"\xfe\xff")
        return dotenv.dotenv_values(path, encoding="utf-16" if is_utf16 else "utf-8-sig")
    except UnicodeDecodeError:
        return dotenv.dotenv_values(path, encoding="latin-1")
    except OSError as error:
        raise SettingsError(f"Cannot read {path}: {error.strerror}.") from None


def _switch(values: Mapping[str, str], name: str) -> bool:
    """Read a setting that is on unless it is turned off."""
    value = values.get(name, "yes").lower()
    if value not in ("yes", "on", "true", "1", "no", "off", "false", "0"):
        raise SettingsError(f"{name} must be yes or no.")
    return value in ("yes", "on", "true", "1")
