"""Where scheduled posts go and who is making one, and the events that keep failing."""

from datetime import datetime

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text, text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("channels", Column("recap_thread", Text))
    op.add_column("channels", Column("reminder_thread", Text))
    _keep_a_row_for_each_post()
    op.create_table(
        "set_aside",
        Column("event", Text, primary_key=True),
        Column("player", Text),
        Column("channel", Text),
        Column("content", Text, nullable=False),
        Column("cause", Text, nullable=False),
        Column("tries", Integer, nullable=False),
        Column("since", BigInteger, nullable=False),
        Column("due", BigInteger, nullable=False),
    )


def _keep_a_row_for_each_post() -> None:
    latest = op.get_bind().execute(text("SELECT channel, kind, day FROM posts")).all()
    op.drop_table("posts")
    posts = op.create_table(
        "posts",
        Column("channel", Text, primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("day", Text, primary_key=True),
        Column("time", BigInteger, nullable=False),
        Column("tries", Integer, nullable=False),
        Column("done", Boolean, nullable=False),
        Column("message", Text),
        Column("thread", Text),
    )
    rows = []
    for row in latest:
        earliest = datetime.fromisoformat(f"{row.day}T00:00+14:00")
        rows.append({**row._asdict(), "time": int(earliest.timestamp()), "tries": 1, "done": True})
    op.bulk_insert(posts, rows)
