"""People who play practice games against `serve`, each move a word that fits its clues."""

import random
import re
import time

import numpy as np

from benchmarks.bot_api import BotApi
from bot.solver import load_variant
from bot.solver.pattern import encode

OPENERS = ("crane", "slate", "adieu", "audio", "stare", "raise", "arise", "train", "house", "least")
COLOURS = str.maketrans("🟩🟨⬛", "gyx")


class Player:
    def __init__(self, api: BotApi, user: int) -> None:
        self.seconds: list[float] = []  # from each move to its board
        self.games = self.reviews = 0
        self.is_waiting = False
        self._api, self._user, self._chance = api, user, random.Random(user)
        self._variant = load_variant("wordle")
        self._left = np.flatnonzero(self._variant.likely)
        self._word, self._due = "", 0.0
        api.listeners[user] = self._hear

    def start(self) -> None:
        self._left, self._word = np.flatnonzero(self._variant.likely), ""
        self._say("/play mode=practice", time.monotonic())

    def move(self, due: float) -> None:
        fitting = self._variant.words[self._chance.choice(self._left.tolist())]
        self._word = fitting if self._word else self._chance.choice(OPENERS)
        self._say(f"/play {self._word}", due)

    def _say(self, text: str, due: float) -> None:
        self.is_waiting, self._due = True, due
        self._api.say(self._user, self._user, text, due)

    def _hear(self, text: str, file: str) -> None:
        if file != "board.png":
            self.reviews += "skill" in text.lower()
            return
        self.is_waiting = False
        if not self._word:
            return
        self.seconds.append(time.monotonic() - self._due)
        colours = re.findall("[🟩🟨⬛]{5}", text)[-1].translate(COLOURS)
        self._left = self._left[self._variant.patterns(self._word, self._left) == encode(colours)]
        if " left." not in text:
            self.games += 1
            self.start()
