"""What a player's earlier games say about their next."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np

from bot.solver.guessing.lexicon import Floats, Lexicon, lexicon_of, patterns_against
from bot.solver.guessing.model import SHIPPED, Model, softmax
from bot.solver.matrix import Indices
from bot.solver.pattern import encode
from bot.solver.variants.variant import Variant, Weights

MAX_GAMES = 200  # the latest, whose words are counted
MAX_OPENINGS = 15  # the latest games, and the latest grids, that tell of a usual opener
MAX_SECOND_WORDS = 30  # the latest, which tell whether they test new letters
MAX_FAVOURITES = 20
# These are set, not fitted, as they differ between players far more than between their games.
HAS_USUAL = 0.5  # the share of players who have a usual opener
LOYALTY = 0.9  # how often they play it
SWITCH = 0.02  # the chance, each game, that a player thinks again about how to open
FAMOUS = ("adieu", "audio", "stare", "raise", "arise", "crane", "slate", "irate", "soare", "salet")
FAMOUS_SHARE = 0.03  # of usual openers, for each of these
# What is taken of a stranger, and for how many of a player's own words that counts.
PROBING_SHARES, PROBING_WORDS = np.array([0.6, 0.4]), 2  # second words: some old letter, or none
KIND_SHARES, KIND_WORDS = np.array([0.2, 0.1, 0.7]), 10  # see `Lexicon.kinds`
LETTER_WORDS = 100


@dataclass(frozen=True)
class Habits:
    """A player's favourite words. `Habits()` is a stranger."""

    opener: str | None = None  # their usual one
    favourites: Mapping[str, float] = field(default_factory=dict)  # each word's chance to be it
    has_usual: float = HAS_USUAL  # the chance that some word is
    opened_with: Mapping[str, int] = field(default_factory=dict)
    used: Mapping[str, int] = field(default_factory=dict)  # after the first row
    used_after: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # by the word before
    probing: float = 0.0  # their log odds of a second word of new letters, less a stranger's

    @classmethod
    def of(
        cls,
        variant: Variant,
        games: Sequence[Sequence[str]],
        grids: Sequence[tuple[str, str]],
        model: Model = SHIPPED,
    ) -> "Habits":
        """Learn from games' words and bare grids' (first row, answer), each oldest first."""
        openers = [game[0] for game in games[-MAX_OPENINGS:] if game]
        usual = _usual_opener(lexicon_of(variant), openers, grids[-MAX_OPENINGS:], model)
        shown = usual[: variant.suggestable]
        leaders = np.argpartition(-shown, min(MAX_FAVOURITES, len(shown)) - 1)[:MAX_FAVOURITES]
        favourites = {variant.words[word]: float(usual[word]) for word in leaders}
        opener = next((word for word, chance in favourites.items() if chance > 0.5), None)
        counted = cls.counted(games)
        return replace(counted, opener=opener, favourites=favourites, has_usual=float(usual.sum()))

    @classmethod
    def counted(cls, games: Sequence[Sequence[str]]) -> "Habits":
        """Count the games' words. A last word is mostly the answer, and shows no habit."""
        latest = games[-MAX_GAMES:]
        pairs = [pair for game in latest for pair in pairwise(game[:-1])]
        used_after: dict[str, Counter[str]] = {}
        for before, word in pairs:
            used_after.setdefault(before, Counter())[word] += 1
        probes = [set(game[0]).isdisjoint(game[1]) for game in latest if len(game) > 2]
        counts = np.bincount(np.array(probes[-MAX_SECOND_WORDS:], np.intp), minlength=2)
        old, new = _leaning(counts, PROBING_SHARES, PROBING_WORDS)
        return cls(
            opened_with=Counter(game[0] for game in latest if game),
            used=Counter(word for _, word in pairs),
            used_after=used_after,
            probing=float(new - old),
        )

    def tastes(self, lexicon: Lexicon) -> Floats:
        """Return every word's TASTE_FEATURES: how like the player's own later words it is."""
        variant = lexicon.variant
        counts = by_word(variant, self.used)
        own = np.flatnonzero(counts)
        by_kind = np.bincount(lexicon.kinds[own], counts[own], len(KIND_SHARES))
        kinds = _leaning(by_kind, KIND_SHARES, KIND_WORDS)[lexicon.kinds]
        letters = np.zeros(len(counts))
        for column, shares in zip(lexicon.letters, lexicon.letter_shares, strict=True):
            by_letter = np.bincount(column[own], counts[own], len(shares))
            letters += _leaning(by_letter, shares, LETTER_WORDS)[column]
        return np.stack([np.log1p(counts), kinds, letters], axis=1, dtype=np.float32)

    def opener_chances(self, lexicon: Lexicon, model: Model) -> Weights:
        """Return each word's chance of being the player's next opener."""
        variant, scores = lexicon.variant, model.opener_scores(lexicon)
        usual = by_word(variant, self.favourites).astype(np.float64)
        usual += max(0, self.has_usual - usual.sum()) * _usual_among_all(variant, softmax(scores))
        varied = softmax(scores + model.opener["opened_with"] * uses(variant, self.opened_with))
        chances: Weights = LOYALTY * usual + (1 - LOYALTY * self.has_usual) * varied
        return chances


def by_word(variant: Variant, values: Mapping[str, float]) -> Floats:
    """Return a value for each of the variant's words; 0 where none is given."""
    spread = np.zeros(len(variant.words), np.float32)
    listed = [word for word in values if word in variant.index]
    spread[[variant.index[word] for word in listed]] = [values[word] for word in listed]
    return spread


def uses(variant: Variant, counts: Mapping[str, int]) -> Floats:
    """Return the feature that counts of words make: each further use says less."""
    return np.log1p(by_word(variant, counts))


def _leaning(counts: Weights | Indices, shares: Weights, words: int) -> Weights:
    """Return the log of how much more often than a stranger the player makes each choice."""
    leaning: Weights = np.log((counts / shares + words) / (counts.sum() + words))
    return leaning


def _usual_among_all(variant: Variant, varied: Weights) -> Weights:
    """Return each word's share of people's usual openers."""
    famous = by_word(variant, dict.fromkeys(FAMOUS, FAMOUS_SHARE))
    shares: Weights = famous + (1 - famous.sum()) * varied
    return shares


def _usual_opener(
    lexicon: Lexicon, openers: Sequence[str], grids: Sequence[tuple[str, str]], model: Model
) -> Weights:
    """Return each word's chance of being the usual opener now; the rest is that there is none.

    The grids count as later than the games, since people paste daily and review now and then.
    """
    variant, varied = lexicon.variant, softmax(model.opener_scores(lexicon))
    sightings = [np.array([variant.index[word]]) for word in openers if word in variant.index]
    sightings += [
        np.flatnonzero(patterns_against(variant, answer) == encode(colours))
        for colours, answer in grids
        if len(colours) == len(answer) == variant.length
    ]
    usual = afresh = HAS_USUAL * _usual_among_all(variant, varied)
    for words in filter(len, sightings):
        usual = (1 - SWITCH) * usual + SWITCH * afresh
        by_chance = varied[words].sum()
        no_usual = (1 - usual.sum()) * by_chance
        loyal = LOYALTY * usual[words]
        usual *= (1 - LOYALTY) * by_chance
        usual[words] += loyal
        usual /= usual.sum() + no_usual
    return usual
