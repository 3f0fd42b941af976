"""The environment as frozen settings, and where the data folders are."""

from pathlib import Path

import platformdirs
from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    """Read from the environment, then from a `.env` in the working folder."""

    model_config = SettingsConfigDict(
        env_prefix="WORDLE_COACH_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        str_strip_whitespace=True,
    )

    discord_token: SecretStr | None = Field(None, validation_alias="DISCORD_TOKEN")
    telegram_token: SecretStr | None = Field(None, validation_alias="TELEGRAM_TOKEN")
    home: Path = Field(default_factory=lambda: platformdirs.user_data_path("wordle-coach"))
    database_url: SecretStr | None = None
    telegram_api: str = "https://api.telegram.org"
    telegram_flood_limits: bool = True
    discord_message_content: bool = True

    @property
    def data_folder(self) -> Path:
        return self.home.expanduser().absolute()

    @property
    def database(self) -> str | Path:
        """A database URL, or the path of the SQLite file."""
        if self.database_url:
            return self.database_url.get_secret_value()
        return self.data_folder / "wordle-coach.sqlite3"

    @property
    def secrets(self) -> tuple[str, ...]:
        """What must never reach a log."""
        held = (self.discord_token, self.telegram_token, self.database_url)
        return tuple(secret.get_secret_value() for secret in held if secret)


def shipped(folder: str) -> Path:
    """Find `dictionaries` or `migrations`: inside an installed package, else in the checkout."""
    package = Path(__file__).parent
    return package / folder if (package / folder).is_dir() else package.parent / folder
