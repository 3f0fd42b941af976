"""Run by `benchmarks.search` with a Python that has doddle 1.6.0, which needs numpy<2.

Reads groups of candidates as JSON, and prints doddle's median seconds for a guess, over games.
"""

import json
import sys
import time

import numpy as np
from doddle.factory import create_models
from doddle.words import Word

groups = json.load(sys.stdin)
extras = [Word(word) for word in {word for group in groups for word in group}]
dictionary, _, _, solver, _ = create_models(5, extras=extras, lazy_eval=False)
guesses, answers = dictionary.words
# One position in five is plenty for a median.
sample = sorted(groups, key=len)[::5]
taken = []
for group in sample:
    candidates = answers[np.array([answers.find_index(Word(word)) for word in group])]
    started = time.perf_counter()
    solver.get_best_guess(guesses, candidates)
    taken.append(time.perf_counter() - started)
print(np.median(np.repeat(taken, [len(group) for group in sample])))
