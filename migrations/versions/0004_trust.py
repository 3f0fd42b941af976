"""What the bot showed, corrections, and the words behind a skill."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Text, false, text, true

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("results", Column("corrected", Boolean, nullable=False, server_default=false()))
    op.add_column("reviews", Column("words", Text))
    op.add_column("reviews", Column("checked", Boolean, nullable=False, server_default=true()))
    op.create_index("ix_reviews_checked", "reviews", ["checked", "variant", "puzzle"])
    op.create_table(
        "digests",
        Column("key", Text, primary_key=True),
        Column("digest", Text, nullable=False),
        Column("expires", BigInteger, nullable=False, index=True),
    )
    shown = op.create_table(
        "shown",
        Column("player", Text, primary_key=True),
        Column("turns", Text, primary_key=True),
        Column("time", BigInteger, primary_key=True, index=True),
    )
    # Hints were shown after each turn of a hinted game, unless it won.
    hinted = op.get_bind().execute(text("SELECT player, turns, updated FROM games WHERE hinted"))
    positions = {
        (player, " ".join(turns.split()[: count + 1]), updated)
        for player, turns, updated in hinted
        for count, turn in enumerate(turns.split())
        if set(turn.partition("=")[2]) != {"g"}
    }
    op.bulk_insert(shown, [dict(zip(shown.c.keys(), row, strict=True)) for row in positions])
