"""The coach's settings, and where each player is on the ladder of hints."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text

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
