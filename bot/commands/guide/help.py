"""Finding one's way: `help` and `variants`."""

from bot.chat import (
    Audience,
    Block,
    Kind,
    Option,
    Place,
    Replies,
    Reply,
    Usage,
    UserError,
    bold,
    code,
    line,
)
from bot.commands.context import Command, Context
from bot.commands.wording import GAP
from bot.solver.variants.variant import VariantError

CLUE_FORMS = (
    ("crane xyxxg", "a turn: g green, y yellow, x grey"),
    ("1=b", "letter 1 is B"),
    ("not2=ab", "letter 2 is neither A nor B"),
    ("contains=ee", "has at least two Es; also -a"),
    ("not=plum", "lacks these letters; also -i"),
    ("-e ..a..", "matches this pattern"),
    ("-m l....", "does not match this pattern"),
)


async def show_help(ctx: Context) -> Replies:
    commands = {command.name: command for command in ctx.commands}
    wanted = ctx.values.text("command").lower().lstrip("/").replace("analyse", "analyze")
    if wanted and wanted not in commands:
        raise UserError(f"There is no such command. I know {', '.join(commands)}.", typed=wanted)
    if wanted:
        blocks = _explain(commands[wanted], ctx.request.operator)
    else:
        blocks = [
            line(bold("Wordle Coach")),
            line("Paste your result in a group to join its leaderboard. Hints stay private."),
            GAP,
        ]
        for command in ctx.commands:
            blocks += [line(Usage(command.name), f" {command.summary}")]
        blocks += [GAP, line("Tell me a turn, with g for green, y for yellow and x for grey:")]
        blocks += [line(commands["guess"].example or "")]
        blocks += [line("Options and examples: ", Usage("help", {"command": "find"}))]
    listed = [commands[wanted]] if wanted else ctx.commands
    summaries = [
        {"name": it.name, "summary": it.summary, "options": [one.name for one in it.options]}
        for it in listed
    ]
    yield Reply(tuple(blocks), data={"commands": summaries})


def describe_option(option: Option) -> str:
    values = "yes, no" if option.kind is Kind.SWITCH else ", ".join(option.choices)
    if option.bounds:
        values = f"{option.bounds[0]:,} to {option.bounds[1]:,}"
    return option.summary + (f" ({values})" if values else "")


def _explain(command: Command, operator: bool) -> list[Block]:
    blocks: list[Block] = [line(bold(command.name), f": {command.summary}")]
    blocks += [line("Example: ", command.example)] if command.example else []
    options = [option for option in command.options if operator or option.in_chat]
    blocks += [GAP] if options else []
    blocks += [line(code(option.name), f" {describe_option(option)}") for option in options]
    if any(option.name == "clues" for option in options):
        blocks += [GAP, line(bold("Clues"), ", in any mix:")]
        blocks += [line(code(form), f" {meaning}") for form, meaning in CLUE_FORMS]
    return blocks


async def variants(ctx: Context) -> Replies:
    blocks: list[Block] = []
    listed = []
    for name in ctx.solver.catalog.names():
        try:
            variant = await ctx.solver.variant(name)
        except VariantError as error:
            blocks.append(line(bold(name), f": unusable. {error}"))
            continue
        answers, guesses, rules = int(variant.likely.sum()), len(variant.words), variant.rules
        size = f"{rules.length} letters, {answers:,} answers, {guesses:,} guesses"
        blocks.append(line(bold(name), f": {rules.summary + '. ' * bool(rules.summary)}{size}."))
        facts = {"length": rules.length, "turns": rules.turns, "summary": rules.summary}
        listed.append({"name": name, "answers": answers, "guesses": guesses, **facts})
    blocks += [GAP, line("To play one: ", Usage("new", {"variant": "classic"}))]
    yield Reply(tuple(blocks), data={"variants": listed})


HELP = Command(
    "help",
    "What I can do, with examples",
    show_help,
    Audience.CHANNEL,
    (Option("command", "A command to explain", place=Place.REST),),
    Usage("help", {"command": "find"}),
)
VARIANTS = Command(
    "variants", "List the games that I know", variants, Audience.CHANNEL, example=Usage("variants")
)
