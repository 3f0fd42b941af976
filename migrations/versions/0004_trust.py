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
    hinted = "SELECT DISTINCT player, turns, updated AS time FROM games WHERE hinted"
    op.bulk_insert(shown, [row._asdict() for row in op.get_bind().execute(text(hinted))])
