"""A review of a typical game, picture included. Run `python -m benchmarks.review`."""

import random
import statistics
from functools import partial

from benchmarks.measure import report, seconds
from bot.commands.review.wording import Presentation
from bot.solver import filter_words, load_variant, score
from bot.solver.clues import Turn
from bot.solver.game import Game
from bot.solver.review.grading import review

OPENERS = """adieu audio stare crane raise slate house train arise least great about irate ocean
heart dream pious plant media learn"""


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


def review_with_card(game: Game, answer: str) -> None:
    shown = Presentation(review(game, answer), "Wordle", high_contrast=False)
    shown.blocks()
    shown.png(letters=True)


if __name__ == "__main__":
    chance = random.Random(0)
    review_with_card(*typical_game("salet", chance))
    for name in ("a new opener", "an opener seen before"):
        taken = [
            seconds(partial(review_with_card, *typical_game(it, chance))) for it in OPENERS.split()
        ]
        report(f"review with {name}, median", statistics.median(taken), 1)
        report(f"review with {name}, worst", max(taken), 3)
