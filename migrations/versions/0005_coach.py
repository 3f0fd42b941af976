"""The coach's settings, each player's place on the ladder of hints, and their reviewed games."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("players", Column("vocabulary", Text))
    op.add_column("players", Column("review", Text, nullable=False, server_default="off"))
    op.create_table(
        "ladders",
        Column("player", Text, primary_key=True),
        Column("position", Text, nullable=False),
        Column("level", Integer, nullable=False),
        Column("expires", BigInteger, nullable=False),
    )
    op.create_table(
        "reviewed",
        Column("player", Text, primary_key=True),
        Column("variant", Text, primary_key=True),
        Column("words", Text, primary_key=True),
        Column("grid", Text, primary_key=True),
        Column("puzzle", Integer, primary_key=True),
        Column("hard", Boolean, nullable=False),
        Column("time", BigInteger, nullable=False),
        Column("skill", Integer),
        Column("slips", Text, nullable=False),
    )
