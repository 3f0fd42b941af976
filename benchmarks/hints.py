"""`find` as a whole process, and a one-step ranking. Run `python -m benchmarks.hints`."""

import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.measure import median_seconds, report
from bot.solver import load_variant
from bot.solver.game import Game
from bot.solver.matrix import pattern_matrix
from bot.solver.ranking import rank

PROGRAM = Path(sys.executable).with_name("wordle-coach")


def whole_process() -> None:
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "WORDLE_COACH_HOME": home}

        def run(line: str) -> None:
            command = [str(PROGRAM), *line.split()]
            subprocess.run(command, env=environment, cwd=home, check=True, capture_output=True)

        find = partial(run, "find contains=b not=plum not5=b")
        report("find, whole process, nothing stored yet", median_seconds(find), 0.5)
        run("settings high-contrast=yes")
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
