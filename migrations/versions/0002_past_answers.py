"""The archive of past answers."""

from alembic import op
from sqlalchemy import Column, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "answers",
        Column("variant", Text, primary_key=True),
        Column("puzzle", Integer, primary_key=True),
        Column("word", Text, nullable=False),
        sqlite_with_rowid=False,
    )
