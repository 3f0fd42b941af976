"""Channels and their settings, history, skill, recaps and erasure."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Text, false

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("games", Column("hinted", Boolean, nullable=False, server_default=false()))
    op.add_column("members", Column("username", Text))
    op.add_column("members", Column("remind", Boolean, nullable=False, server_default=false()))
    op.add_column("results", Column("source", Text, nullable=False, server_default="paste"))
    op.add_column("results", Column("assisted", Boolean, nullable=False, server_default=false()))
    op.add_column("results", Column("skill", Integer))
    op.add_column("results", Column("alias", Text))
    op.create_index("ix_results_message", "results", ["channel", "message"])
    op.create_table(
        "channels",
        Column("channel", Text, primary_key=True),
        Column("server", Text, index=True),
        Column("zone", Text, nullable=False),
        Column("variant", Text),
        Column("acknowledge", Text, nullable=False),
        Column("missed", Text, nullable=False),
        Column("assisted", Text, nullable=False),
        Column("recap", Integer),
        Column("reminder", Integer),
        Column("removed", BigInteger),
        Column("read_to", BigInteger),
        Column("backfilled_to", BigInteger),
    )
    op.create_table(
        "reviews",
        Column("player", Text, primary_key=True),
        Column("variant", Text, primary_key=True),
        Column("puzzle", Integer, primary_key=True),
        Column("grid", Text, primary_key=True),
        Column("hard", Boolean, primary_key=True),
        Column("skill", Integer, nullable=False),
    )
    op.create_table(
        "removals",
        Column("channel", Text, primary_key=True),
        Column("variant", Text, primary_key=True),
        Column("puzzle", Integer, primary_key=True),
        Column("player", Text, primary_key=True),
        Column("source", Text, nullable=False),
        Column("message", Text),
        Column("time", BigInteger, nullable=False),
    )
    op.create_table(
        "repeats",
        Column("channel", Text, primary_key=True),
        Column("message", Text, primary_key=True),
        Column("variant", Text, primary_key=True),
        Column("puzzle", Integer, primary_key=True),
        Column("player", Text, primary_key=True),
    )
    op.create_table(
        "entries",
        Column("channel", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("variant", Text, primary_key=True),
        Column("puzzle", Integer, primary_key=True),
        Column("copy", Integer, primary_key=True),
        Column("score", Integer),
        Column("hard", Boolean, nullable=False),
        Column("source", Text, nullable=False),
        Column("time", BigInteger, nullable=False),
        Column("player", Text),
    )
    op.create_table(
        "links",
        Column("channel", Text, primary_key=True),
        Column("name", Text, primary_key=True),
        Column("player", Text, nullable=False),
    )
    op.create_table(
        "app_recaps",
        Column("channel", Text, primary_key=True),
        Column("message", Text, primary_key=True),
        Column("puzzle", Integer, nullable=False),
        Column("streak", Integer),
        Column("clues", Text, nullable=False),
    )
    op.create_table(
        "posts",
        Column("channel", Text, primary_key=True),
        Column("kind", Text, primary_key=True),
        Column("day", Text, nullable=False),
    )
    op.create_table(
        "forgotten",
        Column("digest", Text, primary_key=True),
        Column("time", BigInteger, nullable=False),
    )
