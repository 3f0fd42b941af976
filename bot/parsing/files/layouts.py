"""Works out where a block of a score sheet has its players, puzzles and scores."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

from bot.parsing.dates import is_calendar_name, readings
from bot.parsing.files import cells
from bot.parsing.files.cells import HINTS, NO, SHARE, YES, is_number, is_score, names_role
from bot.parsing.files.columns import Column, Columns, counts, preferring
from bot.parsing.files.tables import TableError
from bot.solver.variants.variant import Rules

ROLES = ("player", "players", "puzzle", "date", "score", "won", "lost", "hard", "game")
NOT_SCORES = ("summary", "points", "other game", "stamp", "id", "lost")
MAX_USUAL_GAP = 7  # between the puzzles of a league


class NoScoresError(TableError):
    """A block is something else than scores by puzzle, such as a table of totals."""


@dataclass(frozen=True)
class Layout:
    roles: dict[str, Column]
    players: list[Column]  # if each has a column


def game_in(text: str, usual: Rules) -> str:
    """Return the game that a cell names, spelt as a variant is."""
    name = unicodedata.normalize("NFKC", text).lower().strip(".!")
    words = cells.words_of(name) - HINTS["hard"] if " " in name else {name}
    return "-".join(sorted(words)) or usual.name


def layout_of(columns: Columns, rules: Rules) -> Layout:
    """Return the one reading of the columns, or raise `TableError` with the choices."""
    game = columns.only("game", [column for column in columns.free() if _is_games(column, rules)])
    if game:  # the numbers and scores of other games would mislead
        ours = [at for at, cell in enumerate(game.cells) if game_in(cell, rules) == rules.name]
        every = [replace(each, cells=[each.cells[at] for at in ours]) for each in columns.every]
        columns = replace(columns, every=every) if ours else columns
    free = [column for column in columns.free() if not game or column.at != game.at]
    marks = [column for column in free if _is_flags(column, rules)]
    flags = {
        role: columns.only(role, [column for column in marks if column.says(role)][:1])
        for role in ("won", "lost", "hard")
    }
    free = [column for column in free if column not in flags.values()]
    values = [column for column in free if not (_says_player(column) and counts(column))]
    scores = [column for column in values if _is_scores(column, rules)]
    keys = [each for each in values if each not in scores or names_role(each.heading, "date")]
    if any(column.holds(is_number) and not counts(column) for column in keys):
        keys = [column for column in keys if column.says("puzzle") or not counts(column)]
    day, puzzle = columns.keys(keys, rules.first_puzzle)
    scores = [column for column in scores if column not in (day, puzzle)]
    texts = [column for column in free if column not in (*scores, day, puzzle)]
    if not (day or puzzle or any(column.holds(SHARE.search) for column in columns.every)):
        if any(column.holds(lambda cell: readings(f"{cell} 2000")) for column in texts):
            raise TableError("Its dates have no year. Add the years, or the puzzles' numbers.")
        raise NoScoresError(
            "I found no dates or puzzle numbers. Add a header row, or say which column is which, "
            "as in columns=player:B,date:A,score:D."
        )
    found = {"game": game, "puzzle": puzzle, "date": day, **flags}
    roles = {role: column for role, column in found.items() if column}
    layout = _with_players(columns, roles, scores, texts, rules)
    if (
        puzzle
        and not day
        and "puzzle" not in columns.choices
        and _is_doubtful(puzzle, layout, rules)
    ):
        raise TableError(
            f"Column {puzzle} may count rows or days rather than puzzles. Add the dates. "
            f"{columns.settle(f'puzzle:{puzzle.label}')} if they are puzzles."
        )
    if not columns.choices.keys() & {"score", "players"}:
        _check_guesses(columns, layout, texts, rules)
    if layout.players:  # one flag cannot speak for several players
        roles = {
            role: each
            for role, each in roles.items()
            if role not in flags or names_role(each.heading, "hard")
        }
    return Layout(roles, layout.players) if layout.players else layout


def _is_doubtful(puzzle: Column, layout: Layout, rules: Rules) -> bool:
    """Whether numbers that no date vouches for may be something else than puzzles."""
    if puzzle.says("puzzle") and not puzzle.words & {"day", "game"}:
        return False
    numbers = {cells.read_number(cell) or 0 for cell in puzzle.filled} - {0} or {0}
    is_scattered = max(numbers) - min(numbers) > MAX_USUAL_GAP * len(numbers)
    return bool(
        (counts(puzzle) if rules.first_puzzle else 1 in numbers)
        or (puzzle.says("id") and not puzzle.says("puzzle") and not layout.players)
        or (is_scattered and puzzle.heading and not puzzle.says("puzzle", "number"))
    )


def _says_player(column: Column) -> bool:
    return column.says("player") and names_role(column.heading, "player", "id")


def _is_games(column: Column, rules: Rules) -> bool:
    games = {rules.name, *HINTS["other game"]}
    is_named = column.words <= HINTS["game"] | {"name", "type"} and column.says("game")
    is_named = is_named and not column.holds(cells.is_value)
    return is_named or column.holds(lambda cell: game_in(cell, rules) in games)


def _is_flags(column: Column, rules: Rules) -> bool:
    if column.says("score") and column.count(partial(is_score, turns=rules.turns)) == len(
        column.filled
    ):
        return False
    return column.holds(lambda cell: cell.lower() in (*YES, *NO, "x", "*", "hard", "normal"))


def _is_scores(column: Column, rules: Rules) -> bool:
    """Whether a column holds guesses or points, rather than dates, means, totals or a counter."""
    odd = [cell for cell in column.filled if not is_score(cell, rules.turns)]
    strays = [cell for cell in odd if readings(cell) or re.fullmatch(r"\d[.,]\d+", cell)]
    numbers = [cell for cell in odd if is_number(cell) and cell != "0"]
    # The first days of June look like the dates that a spreadsheet makes of 1/6 to 6/6.
    is_days = column.holds(readings) and (
        not column.at or not column.heading or column.says("stamp")
    )
    is_counter = all(map(is_number, set(column.filled) - set(odd))) and (
        (names_role(column.heading, "puzzle", "number") and not column.says("score"))
        or (column.filled[:4] in (list("1234"), list("0123")) and not column.heading)
    )
    if is_days or is_counter or set(column.filled) == {"0", "1"}:
        return False
    fitting = len(column.filled) - len(odd)
    return 10 * len(strays) <= len(column.filled) and fitting >= max(len(numbers), 1)


def _is_names(column: Column) -> bool:
    if column.says("summary", "aside", "word", "opener", "hard", "won"):
        return bool(column.words & {"player", "user"}) or column.words == {"first", "name"}
    return not column.holds(
        lambda cell: (
            cells.is_value(cell)
            or is_calendar_name(cell)
            or (cell.lower() in (*YES, *NO) and len(cell) > 1)
            or re.fullmatch(r"[\d:.,/%+-]+( ?[apAP][mM])?", cell)
        )
    )


def _with_players(
    columns: Columns,
    roles: dict[str, Column],
    scores: list[Column],
    texts: list[Column],
    rules: Rules,
) -> Layout:
    """Complete a layout with a column of names and one of scores, or a column for each player."""
    if span := columns.choices.get("players"):
        ends = [columns.named(end.strip()).at for end in span.split("-")]
        return Layout(roles, [each for each in columns.every if min(ends) <= each.at <= max(ends)])
    plain = [
        each for each in scores if not (each.says(*NOT_SCORES) or names_role(each.heading, "aside"))
    ]
    if {"min", "max"} <= {column.heading.lower() for column in plain}:  # alone, Max is a player
        plain = [column for column in plain if column.heading.lower() not in ("min", "max")]
    people = [
        each for each in plain if each.heading and not names_role(each.heading, "score", "guesses")
    ]
    names = [column for column in texts if _says_player(column) or _is_names(column)]
    hinted = [column for column in names if column.says("player")]
    days = list(zip(*(roles[key].cells for key in ("puzzle", "date") if key in roles), strict=True))
    # Where each row is one player's, the days repeat.
    is_long = bool(hinted or columns.choices.keys() & {"player", "score"})
    is_long |= bool(names) and len(set(days)) <= 0.75 * len(days) and bool(days or len(plain) < 2)
    if (
        not is_long
        and len(plain) < 2
        and (maybe := [each for each in names if not _is_words(each, rules)])
    ):
        is_long = len(set(days)) < len(days) or not maybe[0].heading
        if people and not is_long:
            settle = columns.settle(f"player:{maybe[0].label}", f"players:{people[0].label}")
            raise TableError(
                f"The players could be in {maybe[0]}, or {people[0]} the only one. {settle}."
            )
    if not is_long and people:
        if len({column.heading for column in people}) < len(people):
            raise TableError("Two columns of scores have the same name. Rename or remove one.")
        return Layout(roles, people)
    plain = plain or [column for column in scores if column.words == {"total", "guesses"}]
    if not (score := columns.only("score", _likeliest(plain))):
        if points := [column for column in scores if column.says("points")]:
            raise _points(columns, f"score:{points[0].label}")
        raise NoScoresError("I found no column of scores, such as 4, 4/6 or X.")
    if not (is_long and (player := columns.only("player", _distinct(hinted or names)))):
        way = f" {columns.settle(f'player:{names[0].label}')} if those are names." if names else ""
        raise TableError(f"It names no player. Put the name in the header of column {score}.{way}")
    return Layout({"player": player, **roles, "score": score}, [])


def _is_words(column: Column, rules: Rules) -> bool:
    """Whether a column could be the answers: a few names may be as long, and not repeat."""
    is_varied = len(set(column.filled)) == len(column.filled) > (0 if column.heading else 1)
    is_plain = column.holds(lambda cell: column.heading or cell.islower() or cell.isupper())
    return is_varied and is_plain and all(len(cell) == rules.length for cell in column.filled)


def _likeliest(scores: list[Column]) -> list[Column]:
    most = max((len(column.filled) for column in scores), default=0)
    scores = preferring(
        scores,
        lambda column: column.says("guesses", "score") or 2 * len(column.filled) > most,
        lambda column: column.holds(lambda cell: "/" in cell),
        lambda column: column.says("guesses"),
    )
    if any(_are_opposite(one, other) for one, other in combinations(scores[:9], 2)):
        return scores
    return preferring(scores, lambda each: "wordle" in each.words, lambda each: each.says("score"))


def _are_opposite(one: Column, other: Column) -> bool:
    """Whether two columns always add up to the same, as guesses and points do."""
    pairs = zip(map(cells.read_number, one.cells), map(cells.read_number, other.cells), strict=True)
    return len({left + right for left, right in pairs if left and right}) == 1


def _distinct(names: list[Column]) -> list[Column]:
    """Leave out the columns that only spell the same people in another way."""
    names = preferring(names, lambda column: not column.says("id"))

    def is_alias(other: Column) -> bool:
        pairs = set(zip(names[0].cells, other.cells, strict=True))
        return other.says("player") and len(pairs) == len(set(other.cells)) == len(dict(pairs))

    return names[:1] + [other for other in names[1:] if not is_alias(other)]


def _points(columns: Columns, option: str) -> TableError:
    return TableError(
        f"Its scores seem to be points. {columns.settle(option)} if they are guesses."
    )


def _check_guesses(columns: Columns, layout: Layout, texts: list[Column], rules: Rules) -> None:
    """Refuse numbers that look like points, or sixes that another column may mark as losses."""
    scores = layout.players or [layout.roles["score"]]
    option = f"players:{scores[0].label}-{scores[-1].label}"
    option = option if layout.players else f"score:{scores[0].label}"
    written = Counter(cell.lower() for column in scores for cell in column.filled)
    last, flags = str(rules.turns), layout.roles.keys() & {"won", "lost"}
    if "/" in "".join(written) or written.keys() & {*cells.LOSSES, str(rules.turns + 1)}:
        return
    if flags and layout.players and written[last]:
        raise TableError(
            f"Its {last}s may be losses. Write those as X. {columns.settle(option)} if none is."
        )
    is_low = written["1"] + written["2"] > written["5"] + written["6"]
    if written["0"] and is_low and not flags and not scores[0].says("guesses"):
        raise _points(columns, option)
    for flag in () if layout.players or flags else texts:
        pairs = zip(scores[0].cells, flag.cells, strict=True)
        if _is_flags(flag, rules) and {score for score, cell in pairs if cell.lower() in NO} == {
            last
        }:
            settle = columns.settle(f"won:{flag.label}", option)
            raise TableError(f"Column {flag} may say who won, or something else. {settle}.")
