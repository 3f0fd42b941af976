"""Each channel's house rules, and the days on which a player is away."""

from alembic import op
from sqlalchemy import Column, Integer, Text

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("channels", Column("points", Text))
    op.add_column("channels", Column("drop", Integer, nullable=False, server_default="0"))
    op.add_column("channels", Column("week", Text, nullable=False, server_default="monday"))
    op.create_table(
        "away",
        Column("player", Text, primary_key=True),
        Column("day", Text, primary_key=True),
    )
