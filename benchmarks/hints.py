"""`find` as a whole process, a one-step ranking and hints. Run `python -m benchmarks.hints`."""

import tempfile
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.measure import median_seconds, report, run_program, seconds
from bot.solver import load_variant
from bot.solver.advice import advise
from bot.solver.game import Game
from bot.solver.matrix import pattern_matrix
from bot.solver.ranking import rank
from bot.solver.search.budget import DEFAULT_SECONDS, Budget


def whole_process() -> None:
    with tempfile.TemporaryDirectory() as home:
        find = partial(run_program, home, "find", "contains=b", "not=plum", "not5=b")
        report("find, whole process, nothing stored yet", median_seconds(find), 0.5)
        run_program(home, "settings", "high-contrast=yes")
        report("find, whole process, with a database", median_seconds(find), 0.5)


def ranking() -> None:
    wordle = load_variant("wordle")
    start = Game(wordle).position()
    chosen = np.sort(np.random.default_rng(0).choice(start.likely, 300, replace=False))
    position = replace(start, fitting=chosen)
    for strategy in ("entropy", "expected", "minimax"):
        taken = median_seconds(partial(rank, position, strategy, 5))
        report(f"{strategy}, all guesses against 300 weighted candidates", taken, 0.03)
    answers = wordle.columns[:, start.likely]
    matrix = partial(pattern_matrix, answers, wordle.columns, wordle.length)
    report("pattern matrix, 3,158 x 14,855", median_seconds(matrix))


def vocabularies() -> None:
    """Time the hint after CRANE, counting each position once for each answer that reaches it."""
    for name in ("all", "everyday"):
        start = Game(load_variant("wordle")).position(everyday=name == "everyday")
        positions = [start.after(*branch) for branch in start.split("crane", start.fitting)]
        hint = partial(advise, strategy="optimal", top=5, budget=Budget(DEFAULT_SECONDS))
        hint(positions[-2])
        times = [seconds(partial(hint, position)) for position in positions]
        by_game = np.repeat(times, [len(position.likely) for position in positions])
        report(f"a hint after CRANE with {name} words, median", float(np.median(by_game)))
        report(f"a hint after CRANE with {name} words, worst", max(times))


if __name__ == "__main__":
    whole_process()
    ranking()
    vocabularies()
