"""Which file each score came from, what an import displaced, and imports that await a yes."""

from alembic import op
from sqlalchemy import BigInteger, Column, Integer, Text, text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    imported = text("file IS NOT NULL")
    for table in ("results", "entries"):
        op.add_column(table, Column("file", Text))
        op.create_index(
            f"ix_{table}_file",
            table,
            ["file", "channel"],
            sqlite_where=imported,
            postgresql_where=imported,
        )
    op.create_table(
        "displaced",
        Column("channel", Text, primary_key=True),
        Column("variant", Text, primary_key=True),
        Column("puzzle", Integer, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("file", Text, primary_key=True),
        Column("content", Text, nullable=False),
    )
    op.create_table(
        "previews",
        Column("preview", Text, primary_key=True),
        Column("part", Integer, primary_key=True),
        Column("content", Text, nullable=False),
        Column("expires", BigInteger, nullable=False, index=True),
    )
