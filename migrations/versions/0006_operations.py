"""Where scheduled posts go and who is making one, and the events that keep failing."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("channels", Column("recap_thread", Text))
    op.add_column("channels", Column("reminder_thread", Text))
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
