"""The operator's commands on the whole database: `backup` and `move-database`."""

from contextlib import aclosing

from bot.chat.command import Kind, Option, Place
from bot.chat.reply import Reply, Usage, UserError, line
from bot.commands import files
from bot.commands.context import Command, Context, Think
from bot.commands.wording import counted

NAME_THE_TARGET = "Set WORDLE_COACH_DATABASE_URL to the empty database that is to receive it."


async def backup(ctx: Context) -> Reply:
    from bot.store.transfer import back_up

    path = files.output_path(ctx, "file", is_backup=True)
    assert path is not None
    async with aclosing(ctx.store.connect()) as database:
        await back_up(database, path)
    size = path.stat().st_size
    text = f"Saved the database to {path} ({size / 2**20:,.1f} MB)."
    return Reply((line(text),), data={"file": str(path), "bytes": size})


async def move_database(ctx: Context) -> Reply:
    from bot.store.transfer import move_in

    if "://" in ctx.values.text("file"):
        raise UserError(f"Name the SQLite file here, and not a URL. {NAME_THE_TARGET}")
    source = files.host_path(ctx, "file") if "file" in ctx.values else ctx.settings.usual_file
    if source == ctx.settings.database:
        raise UserError(NAME_THE_TARGET)
    async with aclosing(ctx.store.connect()) as database:
        rows = await move_in(source, database)
    copied = f"{counted(sum(rows.values()), 'row')}, with {counted(rows['results'], 'result')},"
    text = f"Copied {copied} into {database.name}. {source} is unchanged."
    return Reply((line(text),), data={"rows": rows})


BACKUP = Command(
    "backup",
    "Save a copy of the database, even while it is being served",
    Think(backup),
    options=(Option("file", "Where to save it", Kind.FILE, Place.NEXT, ask="Save it where?"),),
    example=Usage("backup", {"file": "backup.sqlite3"}),
    in_chat=False,
)
MOVE_DATABASE = Command(
    "move-database",
    "Copy a SQLite database or a backup into the configured database, which must be empty",
    Think(move_database),
    options=(Option("file", "By default, the one in the data folder", Kind.FILE, Place.NEXT),),
    example=Usage("move-database"),
    in_chat=False,
)
