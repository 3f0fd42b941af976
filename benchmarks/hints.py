"""`find` as a whole process, and a one-step ranking. Run `python -m benchmarks.hints`."""

import tempfile
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.measure import median_seconds, report, run_program
from bot.solver import load_variant
from bot.solver.game import Game
from bot.solver.matrix import pattern_matrix
from bot.solver.ranking import rank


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


if __name__ == "__main__":
    whole_process()
    ranking()
