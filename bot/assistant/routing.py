"""Works out which command a request means, and with what values."""

import difflib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bot.chat import Audience, Option, Request, Usage, UserError, clean_name, clean_text
from bot.commands.context import Command
from bot.commands.table import ALIASES, BUTTON_COMMANDS, COMMANDS
from bot.parsing.typed.colours import read_colours
from bot.parsing.typed.options import Values, bind, count_leading, split_words
from bot.parsing.typed.turns import has_squares, is_word, looks_like_turns

MAX_ARGUMENTS_LENGTH = 8000
CHAT_COMMANDS = tuple(command for command in COMMANDS if command.in_chat)


@dataclass(frozen=True)
class Route:
    command: Command
    values: Values

    @property
    def exposure(self) -> tuple[Audience, bool]:
        if self.command.exposure:
            return self.command.exposure(self.values)
        spoils = any(
            option.private and option.name in self.values for option in self.command.options
        )
        return Audience.PLAYER if spoils else self.command.audience, spoils

    @property
    def audience(self) -> Audience:
        return self.exposure[0]

    @property
    def missing(self) -> Option | None:
        lacking = (it for it in self.command.options if it.ask and it.name not in self.values)
        return next(lacking, None)

    @property
    def line(self) -> str:
        """The command as typed so far, for the answer to a question to complete."""
        given = [(name, value) for name, values in self.values.given.items() for value in values]
        quoted = (f'{name}="{value.replace(chr(34), "")}"' for name, value in given)
        return " ".join([self.command.name, *quoted])


def commands_for(request: Request) -> Sequence[Command]:
    return COMMANDS if request.operator else CHAT_COMMANDS


def named(name: str, commands: Sequence[Command]) -> Command | None:
    name = ALIASES.get(name.lower(), name.lower())
    return next((command for command in commands if command.name == name), None)


def with_line(request: Request, line: str) -> Request:
    """The request, as if the person had typed this command line."""
    command, arguments = [*line.split(maxsplit=1), "", ""][:2]
    return replace(request, command=command.lstrip("/"), arguments=arguments)


def route(request: Request, pressed: bool = False) -> Route:
    commands = (*commands_for(request), *(BUTTON_COMMANDS if pressed else ()))
    if _size(request) > MAX_ARGUMENTS_LENGTH:
        raise UserError(f"That is too long; the limit is {MAX_ARGUMENTS_LENGTH:,} characters.")
    request = _spelt_out(request, commands)
    command = named(request.command, commands)
    if command is None:
        names = [command.name for command in commands]
        close = difflib.get_close_matches(request.command.lower()[:40], names, n=1)
        raise UserError(
            "I don't know that command. " + ("Did you mean:" if close else "For the list:"),
            typed=request.command,
            example=Usage(close[0] if close else "help"),
        )
    options = [option for option in command.options if request.operator or option.in_chat]
    try:
        return Route(command, bind(options, request.arguments))
    except UserError as error:
        error.example = error.example or command.example
        raise


def _spelt_out(request: Request, commands: Sequence[Command]) -> Request:
    """Put the command first, though options stand before it or a turn only implies it."""
    arguments = request.arguments
    if isinstance(arguments, Mapping):
        return request
    is_line = isinstance(arguments, str)
    words = (
        split_words(f" {request.command} {arguments}") if is_line else [request.command, *arguments]
    )
    at = leading_options(words)
    rest = [word.strip() for word in words[at:]] or [""]
    if named(rest[0], commands) and not (at and is_one_turn(rest)):
        command = rest[0]
        is_new_game = [word.lower() for word in rest[:2]] == ["new", "game"]
        del words[at : at + 1 + is_new_game]
    elif _implies_guess(rest, commands):
        command = "guess"
    else:
        return request
    return replace(request, command=command, arguments="".join(words) if is_line else tuple(words))


def leading_options(words: Sequence[str]) -> int:
    return count_leading(words, [option for command in COMMANDS for option in command.options])


def is_one_turn(words: Sequence[str]) -> bool:
    """GUESS and START are words as well as commands."""
    return (
        len(words) == 2
        and is_word(words[0].lower())
        and bool(read_colours(words[1], len(words[0])))
    )


def _implies_guess(words: Sequence[str], commands: Sequence[Command]) -> bool:
    text, word = " ".join(words), words[0].strip("|").lower()
    if looks_like_turns(text) or has_squares(text):
        return True
    is_alone = leading_options(words[1:]) == len(words) - 1
    # Most games have five letters, and GUEST is then likelier a guess than a slip.
    is_alone = is_alone and not named(word, COMMANDS)
    return is_alone and is_word(word) and (len(word) == 5 or not is_misspelt(word, commands))


def is_misspelt(word: str, commands: Sequence[Command]) -> bool:
    """Whether a word is a slip away from a command's name."""
    names = [command.name for command in commands]
    return bool(difflib.get_close_matches(word[:40], names, n=1, cutoff=0.75))


def exposure(request: Request) -> tuple[Audience, bool]:
    """Who may see the reply to a command, and whether the command itself may hold words."""
    try:
        found = route(request)
    except UserError:
        command = named(request.command, commands_for(request))
        if command and not any(option.private for option in command.options):
            return command.audience, False
        # A name that is no command may itself be a word from the game.
        return Audience.PLAYER, command is None or bool(_size(request))
    return found.exposure


def is_public(line: str) -> bool:
    """Whether a command line is answered to the channel."""
    command = named(line.partition(" ")[0], CHAT_COMMANDS)
    return command is not None and command.audience is Audience.CHANNEL


def _size(request: Request) -> int:
    arguments = request.arguments
    return sum(map(len, arguments.values() if isinstance(arguments, Mapping) else arguments))


def cleaned(request: Request) -> Request:
    arguments = request.arguments
    if isinstance(arguments, str):
        arguments = clean_text(arguments)
    elif isinstance(arguments, Mapping):
        arguments = {name: clean_text(value) for name, value in arguments.items()}
    elif not request.operator:  # a shell passes a file name that is not UTF-8 in this way
        arguments = tuple(map(clean_text, arguments))
    return replace(
        request,
        name=clean_name(request.name),
        names={player: clean_name(name) for player, name in request.names.items()},
        command=clean_text(request.command),
        arguments=arguments,
        text=clean_text(request.text),
    )
