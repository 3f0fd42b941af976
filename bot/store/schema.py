"""The tables as the migrations leave them. Times are whole seconds since 1970."""

from sqlalchemy import BigInteger, Boolean, Column, Index, Integer, MetaData, Table, Text

metadata = MetaData()

events = Table(
    "events",
    metadata,
    Column("event", Text, primary_key=True),
    Column("expires", BigInteger, nullable=False, index=True),
)
players = Table(
    "players",
    metadata,
    Column("player", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("variant", Text),
    Column("strategy", Text),
    Column("hard", Boolean, nullable=False),
    Column("high_contrast", Boolean, nullable=False),
    Column("help", Text, nullable=False),
    Column("history", Boolean, nullable=False),
)
games = Table(
    "games",
    metadata,
    Column("player", Text, primary_key=True),
    Column("number", BigInteger, primary_key=True),
    Column("variant", Text, nullable=False),
    Column("hard", Boolean, nullable=False),
    Column("turns", Text, nullable=False),  # "crane=xyxxg moist=xxgxx"
    Column("updated", BigInteger, nullable=False, index=True),
)
drafts = Table(
    "drafts",
    metadata,
    Column("player", Text, primary_key=True),
    Column("word", Text, primary_key=True),
    Column("colours", Text, nullable=False),
    Column("expires", BigInteger, nullable=False),
)
tickets = Table(
    "tickets",
    metadata,
    Column("token", Text, primary_key=True),
    Column("player", Text, nullable=False),
    Column("content", Text, nullable=False),
    Column("revision", BigInteger),
    Column("expires", BigInteger, nullable=False, index=True),
)
questions = Table(
    "questions",
    metadata,
    Column("player", Text, primary_key=True),
    Column("line", Text, nullable=False),
    Column("expires", BigInteger, nullable=False),
)
notices = Table(
    "notices",
    metadata,
    Column("player", Text, primary_key=True),
    Column("channel", Text, primary_key=True),
    Column("topic", Text, primary_key=True),
)
notes = Table(
    "notes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
members = Table(
    "members",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("name", Text, nullable=False),
)
results = Table(
    "results",
    metadata,
    Column("channel", Text, primary_key=True),
    Column("variant", Text, primary_key=True),
    Column("puzzle", Integer, primary_key=True),
    Column("player", Text, primary_key=True),
    Column("score", Integer),
    Column("hard", Boolean, nullable=False),
    Column("grid", Text, nullable=False),  # "xyxxg ggggg"
    Column("message", Text),
    Column("time", BigInteger, nullable=False),
    Index("ix_results_player", "player"),
    sqlite_with_rowid=False,
)
answers = Table(
    "answers",
    metadata,
    Column("variant", Text, primary_key=True),
    Column("puzzle", Integer, primary_key=True),
    Column("word", Text, nullable=False),
    sqlite_with_rowid=False,
)
