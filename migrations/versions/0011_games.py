"""The games that a channel's recaps and reminders are narrowed to."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("channels", Column("games", Text))
