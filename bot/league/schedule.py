"""Which scheduled posts are due. Each is known by its kind and the local date that it is for."""

from collections.abc import Iterator, Mapping
from datetime import date, datetime, timedelta

from bot.league.periods import DAY, MONTH, WEEK, Period

REMINDER = "reminder"
RECAPS = (DAY, WEEK, MONTH)
# After a long outage, older daily recaps would only be noise.
MAX_LATE_RECAPS = 3


def posts_due(
    now: datetime, recap: int | None, reminder: int | None, latest: Mapping[str, date]
) -> Iterator[tuple[str, date]]:
    """Return the posts due since `latest`. `now` is local, and times are minutes after midnight.

    Going by the wall clock, a time that a clock change skips or repeats still comes once.
    """
    today, minutes = now.date(), 60 * now.hour + now.minute
    due = []
    if recap is not None:
        newest = today - timedelta(days=1) if minutes < recap else today
        due += [(DAY, newest - timedelta(days=ago)) for ago in reversed(range(MAX_LATE_RECAPS))]
        due += [(kind, Period.around(kind, newest).first) for kind in (WEEK, MONTH)]
    if reminder is not None and minutes >= reminder:
        due.append((REMINDER, today))
    return ((kind, day) for kind, day in due if day > latest.get(kind, date.min))
