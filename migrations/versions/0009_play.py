"""The games that are played with the bot: each secret word, and who plays it."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "rounds",
        Column("round", Text, primary_key=True),
        Column("mode", Text, nullable=False),
        Column("variant", Text, nullable=False),
        Column("answer", Text, nullable=False),
        Column("closes", BigInteger, nullable=False),
        Column("closed", Boolean, nullable=False),
        Column("hard", Boolean, nullable=False),
        Column("turns", Text, nullable=False),
        Column("channel", Text),
        Column("thread", Text),
        Column("player", Text, index=True),
        Column("note", Text, nullable=False),
        Column("puzzle", Integer),
        Column("bots_score", Integer),
        Column("post", Text),
    )
    op.create_index("ix_rounds_channel", "rounds", ["channel", "mode", "closes"])
    op.create_index("ix_rounds_closed", "rounds", ["closed", "closes"])
    op.create_table(
        "seats",
        Column("round", Text, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("hard", Boolean, nullable=False),
        Column("turns", Text, nullable=False),
        Column("state", Text, nullable=False),
        Column("assisted", Boolean, nullable=False),
        Column("touched", BigInteger, nullable=False),
    )
    op.create_index("ix_seats_player", "seats", ["player", "touched"])
