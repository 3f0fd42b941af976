"""Logging to standard error, with tokens and passwords blanked out, in tracebacks too."""

import logging
from collections.abc import Iterable
from urllib.parse import quote


class RedactingFormatter(logging.Formatter):
    def __init__(self, layout: str, secrets: Iterable[str]) -> None:
        super().__init__(layout)
        self._secrets = [text for secret in secrets for text in (secret, quote(secret, safe=""))]

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, "[hidden]")
        return text


def start_logging(secrets: Iterable[str], *, serving: bool) -> None:
    """Log with times and levels when serving, and otherwise only plain warnings."""
    layout = "%(asctime)s %(levelname)s %(name)s: %(message)s" if serving else "%(message)s"
    handler = logging.StreamHandler()
    handler.setFormatter(RedactingFormatter(layout, secrets))
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    if serving:
        logging.getLogger("bot").setLevel(logging.INFO)
