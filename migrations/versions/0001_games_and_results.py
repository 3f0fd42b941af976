"""Players, their games, buttons, and the results pasted in channels."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "events",
        Column("event", Text, primary_key=True),
        Column("expires", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "players",
        Column("player", Text, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("variant", Text),
        Column("strategy", Text),
        Column("hard", Boolean, nullable=False),
        Column("high_contrast", Boolean, nullable=False),
        Column("help", Text, nullable=False),
        Column("history", Boolean, nullable=False),
    )
    op.create_table(
        "games",
        Column("player", Text, primary_key=True),
        Column("number", BigInteger, primary_key=True),
        Column("variant", Text, nullable=False),
        Column("hard", Boolean, nullable=False),
        Column("turns", Text, nullable=False),
        Column("updated", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "drafts",
        Column("player", Text, primary_key=True),
        Column("word", Text, primary_key=True),
        Column("colours", Text, nullable=False),
        Column("expires", BigInteger, nullable=False),
    )
    op.create_table(
        "tickets",
        Column("token", Text, primary_key=True),
        Column("player", Text, nullable=False),
        Column("content", Text, nullable=False),
        Column("revision", BigInteger),
        Column("expires", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "questions",
        Column("player", Text, primary_key=True),
        Column("line", Text, nullable=False),
        Column("expires", BigInteger, nullable=False),
    )
    op.create_table(
        "notices",
        Column("player", Text, primary_key=True),
        Column("channel", Text, primary_key=True),
        Column("topic", Text, primary_key=True),
    )
    op.create_table(
        "notes",
        Column("key", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "members",
        Column("channel", Text, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("name", Text, nullable=False),
    )
    op.create_table(
        "results",
        Column("channel", Text, primary_key=True),
        Column("variant", Text, primary_key=True),
        Column("puzzle", Integer, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("score", Integer),
        Column("hard", Boolean, nullable=False),
        Column("grid", Text, nullable=False),
        Column("message", Text),
        Column("time", BigInteger, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_results_player", "results", ["player", "channel", "variant", "puzzle"])
