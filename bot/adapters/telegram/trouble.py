"""Tells a fault that lasts from one that passes, for `/health`."""

import time

from telegram.error import TelegramError

PATIENCE_SECONDS = 10.0


class Trouble:
    """A fault that counts once it is seen again after `PATIENCE_SECONDS`, with no recovery."""

    def __init__(self) -> None:
        self.lasting = ""  # its cause and its remedy
        self._since: float | None = None

    def note(self, sentence: str) -> None:
        now = time.monotonic()
        self._since = now if self._since is None else self._since
        self.lasting = sentence if now - self._since >= PATIENCE_SECONDS else ""

    def clear(self) -> None:
        self.lasting, self._since = "", None


def unreachable(error: TelegramError) -> str:
    return (
        f"Calls to Telegram fail ({error.message}): check this machine's network, and "
        "WORDLE_COACH_TELEGRAM_API."
    )


def undelivered(cause: str) -> str:
    return (
        f"Telegram cannot deliver to the webhook ({cause}): check that its URL leads to "
        "WORDLE_COACH_TELEGRAM_WEBHOOK_PORT of a running bot."
    )
