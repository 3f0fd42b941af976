"""The limit on one person's commands."""

from datetime import datetime, timedelta

from bot.chat import Request, UserError

WINDOW = timedelta(minutes=1)


class Throttle:
    """Goes by each event's own time, so that a backlog after downtime is no flood."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._recent: dict[str, dict[str, datetime]] = {}  # by player, then by event
        self._swept: datetime | None = None

    def admit(self, request: Request) -> None:
        now = request.time
        if self._swept is None or abs(now - self._swept) > WINDOW:
            self._swept = now
            self._recent = {
                player: events
                for player, events in self._recent.items()
                if now - max(events.values()) < WINDOW
            }
        earlier = self._recent.get(request.player, {})
        events = {event: at for event, at in earlier.items() if abs(now - at) < WINDOW}
        if len(events) >= self._per_minute and request.event not in events:
            raise UserError(
                f"That is over {self._per_minute} commands in a minute. Please wait a moment."
            )
        self._recent[request.player] = events | {request.event: now}
