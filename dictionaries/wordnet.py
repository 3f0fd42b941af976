"""Chooses one short meaning for each word from WordNet's database files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from pathlib import Path
from typing import NamedTuple

MAX_MEANING_LENGTH = 110
PARTS = {"noun": "noun", "verb": "verb", "adj": "adjective", "adv": "adverb"}  # by file
PART_BY_DIGIT = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
# Each regular ending, with what may stand in its place in the base word, the likelier first.
PLURALS = (("ies", "y"), ("(?<!s)s", ""), ("(?:(?<=[sxzo])|(?<=[cs]h))es", ""))
ENDINGS = {
    "noun": (*PLURALS, ("men", "man")),
    "verb": (*PLURALS, ("ied", "y"), ("ed|ing", "e"), ("ed|ing", "")),
    "adj": (("er|est", "e"), ("er|est", "")),
    "adv": (),
}
# Pointers to WordNet's usage labels for disparagement, ethnic slurs and obscenity.
OFFENSIVE_USAGE = re.compile(";u (06717170|06718862|07124340)")
OFFENSIVE_GLOSS = re.compile(
    r"(offensive|derogatory|disparaging|vulgar|obscene|pejorative|insulting|contemptuous)"
    r"( \w+)? (terms?|names?|slang|words?|reference|expression)|\bslur\)|term of (abuse|disparag)"
    r"|\([^)]*(offensive|derogatory|disparaging|vulgar|obscene|pejorative)"
    r"|used (disparagingly|pejoratively|offensively)|\bnegro|subnormal|retarded|homosexual"
    r"|(sexually|an?) (promiscuous|unattractive|ugly)[\w ]* (woman|girl)|effeminate|nazi doctrine"
    r"|terms? for a (\(young\) )?woman|woman adulterer|vulgar shrew|mentally irregular"
    r"|(have|engages? in) sexual intercourse|prostitutes?\b|whore|female sex organs"
    r"|bad-tempered woman|woman indulged",
    re.IGNORECASE,
)
# Model-labelled: words whose first sense is a slight, though WordNet does not say so.
SLIGHTS = {
    "noun": {"gimp", "gipsy", "gyp", "gypsy", "midget", "sissy"},
    "verb": {"gyp", "welch", "welsh"},
    "adj": {"butch"},
}
NAMED_PERSON = re.compile(r"\d+ 18 .* @i ")
LOOSE_END = re.compile(r",?( (an?|and|as|by|for|from|in|of|on|or|that|the|to|with))*$")


class Entry(NamedTuple):
    """A base word in one part of speech, with its first usable sense."""

    base: str
    part: str
    meaning: str
    is_name: bool
    uses: int  # how common it is: its senses, and its count in WordNet's tagged texts


def meaning_lines(folder: Path, words: Iterable[str], blocked: Set[str]) -> list[str]:
    """Return the lines of `meanings.tsv`, in which the forms of a word share one."""
    entries = {(entry.base, entry.part): entry for entry in _entries(folder, blocked)}
    irregular = {
        (form, part): bases
        for part in PARTS
        for form, *bases in map(str.split, _lines(folder / f"{part}.exc"))
    }
    forms = defaultdict(list)
    for word in sorted(set(words) - blocked):
        found = [entries[word, part] for part in PARTS if (word, part) in entries]
        # OFFER and LIVER are no comparatives, so a word with a meaning of its own is never one.
        for part in ("noun", "verb") if found else PARTS:
            bases = irregular.get((word, part)) or _regular_bases(word, part)
            found += [entries[base, part] for base in bases if (base, part) in entries][:1]
        if found:
            forms[max(found, key=lambda entry: (not entry.is_name, entry.uses))].append(word)
    return [
        "\t".join((entry.base, PARTS[entry.part], entry.meaning, " ".join(spellings)))
        for entry, spellings in forms.items()
    ]


def _regular_bases(word: str, part: str) -> list[str]:
    bases = (re.sub(f"(?:{ending})$", instead, word) for ending, instead in ENDINGS[part])
    return [base for base in bases if base != word and len(base) > 2]


def _entries(folder: Path, blocked: Set[str]) -> Iterator[Entry]:
    counts = Counter[tuple[str, str]]()
    for key, _, count in map(str.split, _lines(folder / "cntlist.rev")):
        base, _, code = key.partition("%")
        counts[base, PART_BY_DIGIT[code[0]]] += int(count)
    for part in PARTS:
        senses = {line[:8]: line for line in _lines(folder / f"data.{part}")}
        for base, _, count, *fields in map(str.split, _lines(folder / f"index.{part}")):
            if base in blocked or base in SLIGHTS.get(part, ()) or not base.isalpha():
                continue
            listed = [senses[key] for key in fields[-int(count) :]]
            plain = [sense for sense in listed if base in _synonyms(sense)]  # a name has a capital
            if usable := [sense for sense in plain or listed if _is_usable(sense, blocked)]:
                meaning = _shortened(usable[0].partition(" | ")[2])
                yield Entry(base, part, meaning, not plain, counts[base, part] + 2 * len(usable))


def _synonyms(sense: str) -> list[str]:
    _, _, _, count, *fields = sense.split()
    return [word.partition("(")[0] for word in fields[: 2 * int(count, 16) : 2]]


def _is_usable(sense: str, blocked: Set[str]) -> bool:
    pointers, _, gloss = sense.partition(" | ")
    is_offensive = OFFENSIVE_USAGE.search(pointers) or OFFENSIVE_GLOSS.search(gloss.split('"')[0])
    # One blocked synonym may be chance: a DAM is a DYKE.
    is_coarse = len(blocked & set(_synonyms(sense))) > 1
    return not (is_offensive or is_coarse or NAMED_PERSON.match(pointers))


def _shortened(gloss: str) -> str:
    """Return a gloss's first clause, without examples, cut to fit two lines of a phone."""
    text = re.split(r';(?![^(]*\))|[:;,]? +"', gloss)[0].replace("`", "'").strip(" :,")
    text = re.sub(r"^informal (or slang )?terms? (for|referring to) ", "(informal) ", text)
    if len(text) > MAX_MEANING_LENGTH:
        text = re.sub(r" \([^)]*\)", "", text)
    if len(text) > MAX_MEANING_LENGTH:
        text = text[:MAX_MEANING_LENGTH].rpartition(" ")[0]
        text = LOOSE_END.sub("", text) + "…"
    return " ".join(text.split())


def _lines(path: Path) -> list[str]:
    """Return a file's lines, without the indented licence at its head."""
    return [line for line in path.read_text(encoding="utf-8").splitlines() if line[0] != " "]
