"""What the rows so far told a player, for many possible games at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.solver.guessing.lexicon import Floats, Lexicon
from bot.solver.matrix import Indices, Mask

TILE_FEATURES = (
    "green_kept",
    "known_letter_kept",
    "ruled_out_place",
    "grey_reused",
    "new_letters",
    "telling_letters",
)
CLUE_FEATURES = ("fits", "fits_among_many", "fitting_answer", "all_new", "all_new_among_many")


class Knowledge:
    """The clues of games that share their colours. Each array's last axis is the game."""

    def __init__(self, lexicon: Lexicon, played: Indices, rows: Sequence[str]) -> None:
        """`played` has a line for each row, holding every game's word."""
        self.lexicon, self.played = lexicon, played
        variant, games = lexicon.variant, np.arange(played.shape[1])
        known = np.zeros((len(variant.alphabet), len(games)), np.int8)  # copies of each letter
        no_more = np.zeros(known.shape, np.bool_)
        green, ruled_out = np.zeros((2, variant.length, *known.shape), np.bool_)
        for words, colours in zip(played, rows, strict=True):
            found = np.zeros_like(known)
            for column, letters in enumerate(lexicon.letters[:, words]):
                (green if colours[column] == "g" else ruled_out)[column, letters, games] = True
                if colours[column] == "x":
                    no_more[letters, games] = True
                else:
                    found[letters, games] += 1
            known = np.maximum(known, found)
        known = np.maximum(known, green.sum(axis=0, dtype=np.int8))

        column, letter, copy = lexicon.tile_column, lexicon.tile_letter, lexicon.tile_copy[:, None]
        self._green, self._known = green[column, letter], copy < known[letter]
        self._grey = no_more[letter] & ~self._known
        self._ruled_out = ruled_out[column, letter] & ~self._grey
        self._new = (copy == 0) & ~no_more[letter] & ~self._known
        self._kept = self._green.astype(np.int8) + self._known
        self._to_keep = green.sum(axis=(0, 1), dtype=np.int8) + known.sum(axis=0, dtype=np.int8)

        every_word = np.arange(len(variant.words))
        merits = self._kept - (self._grey | self._ruled_out)
        self.fits: Mask = self.summed(merits, every_word) == self._to_keep
        self._answers = np.flatnonzero(variant.likely & self.fits.any(axis=1))
        self.left: Indices = np.maximum(1, self.fits[self._answers].sum(axis=0))

    def summed(self, by_tile: NDArray[Any], words: Indices) -> NDArray[Any]:
        """Return, for each word, the sum of its tiles' values."""
        first, *others = self.lexicon.tiles[:, words]
        total = by_tile.take(first, axis=0)
        for tiles in others:
            total += by_tile.take(tiles, axis=0)
        return total

    def barred(self, words: Indices, hard: bool) -> Mask:
        """Return whether each word was played already, or breaks hard mode."""
        barred: Mask = (words[:, None] == self.played[:, None, :]).any(axis=0)
        if hard:
            barred |= self.summed(self._kept, words) != self._to_keep
        return barred

    def tile_features(self) -> Floats:
        """Return the TILE_FEATURES of each tile, with the feature as the last axis."""
        holds = (self.lexicon.variant.columns[:, self._answers] > 0).astype(np.float32)
        shares = (holds @ self.fits[self._answers] / self.left)[self.lexicon.tile_letter]
        # A letter tells most when half of the words left have it.
        telling = self._new * np.sqrt(shares * (1 - shares))
        features = [self._green, self._known, self._ruled_out, self._grey, self._new, telling]
        return np.stack(features, axis=-1, dtype=np.float32)

    def clue_features(self, words: Indices) -> list[NDArray[Any]]:
        """Return each of the CLUE_FEATURES for the words."""
        variant, fits = self.lexicon.variant, self.fits[words]
        many = np.log10(self.left, dtype=np.float32)
        all_new = self.summed(self._new.view(np.int8), words) == variant.length
        return [fits, fits * many, fits & variant.likely[words, None], all_new, all_new * many]
