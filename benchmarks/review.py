"""Reviews: their speed, and how they read.

`python -m benchmarks.review` times a typical game's review, picture included.
`python -m benchmarks.review GAMES [SAMPLE]` reads the reviews of the games in a file, which has a
JSON object a line, with `answer` and `guesses`.
"""

import json
import random
import statistics
import sys
import textwrap
from functools import partial
from pathlib import Path

from benchmarks.measure import report, seconds
from bot.adapters import markup
from bot.commands.review.verdicts import lesson
from bot.commands.review.wording import MAX_LINES, Presentation
from bot.solver import filter_words, load_variant, score
from bot.solver.clues import Turn
from bot.solver.game import Game
from bot.solver.review.grading import review

OPENERS = """adieu audio stare crane raise slate house train arise least great about irate ocean
heart dream pious plant media learn"""
PHONE_COLUMNS = 45


def typical_game(opener: str, chance: random.Random) -> tuple[Game, str]:
    """After the opener, a person plays some likely word that fits."""
    wordle = load_variant("wordle")
    answer = chance.choice(filter_words(wordle))
    game, word = Game(wordle), opener
    while True:
        game = Game(wordle, turns=(*game.turns, Turn(word, score(word, answer))))
        if game.over:
            return game, answer
        word = chance.choice(filter_words(wordle, game.turns))


def presented(game: Game, answer: str) -> Presentation:
    """Review a game as for a player who has both yardsticks."""
    reviewed = review(game, answer, everyday=True)
    return Presentation(reviewed, "Wordle 1,725 4/6", False, usual_skill=90, group_skill=90)


def review_with_card(game: Game, answer: str) -> None:
    shown = presented(game, answer)
    shown.blocks()
    shown.png(letters=True)


def time_reviews() -> None:
    chance = random.Random(0)
    review_with_card(*typical_game("salet", chance))
    for name in ("a new opener", "an opener seen before"):
        games = [typical_game(opener, chance) for opener in OPENERS.split()]
        taken = [seconds(partial(review_with_card, *game)) for game in games]
        report(f"review with {name}, median", statistics.median(taken), 1)
        report(f"review with {name}, worst", max(taken), 3)


def read_reviews(path: Path, sample: int | None) -> None:
    wordle = load_variant("wordle")
    games = [json.loads(row) for row in path.read_text(encoding="utf-8").splitlines()]
    lines, wrapped, named = [], [], []
    for played in random.Random(0).sample(games, sample or len(games)):
        turns = tuple(Turn(word, score(word, played["answer"])) for word in played["guesses"])
        shown = presented(Game(wordle, turns=turns), played["answer"])
        text = markup.render(shown.blocks(), markup.TEXT, sys.maxsize)[0].splitlines()
        lines.append(len(text))
        # A square is about two letters wide.
        wide = (row.translate(dict.fromkeys(map(ord, "🟩🟨⬛"), "##")) for row in text)
        wrapped.append(sum(len(textwrap.wrap(row, PHONE_COLUMNS)) or 1 for row in wide))
        named += [lead.better] if (lead := lesson(shown.review, everyday=True)) else []
    rare = [word for word in named if not wordle.everyday[wordle.index[word]]]
    short = statistics.fmean(count <= MAX_LINES for count in lines)
    print(f"{len(lines):,} reviews; {short:.1%} have at most {MAX_LINES} lines; most {max(lines)}")
    median = statistics.median(wrapped)
    print(f"wrapped at {PHONE_COLUMNS} columns: median {median:g} lines; most {max(wrapped)}")
    print(f"{len(named):,} lead with a better word; not everyday: {len(rare)}", *rare)


if __name__ == "__main__":
    if arguments := sys.argv[1:]:
        read_reviews(Path(arguments[0]), int(arguments[1]) if arguments[1:] else None)
    else:
        time_reviews()
