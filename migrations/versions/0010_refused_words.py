"""The words that each player's real game has refused."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("players", Column("refused", Text, nullable=False, server_default=""))
