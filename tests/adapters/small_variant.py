"""A word list so short that a command which plays every answer is quick."""

from pathlib import Path

# None is a secret in any test, since the public ranking of openers lists them all.
WORDS = ("badge", "climb", "dwarf", "ghost", "lemon", "pluck", "river", "witty")


def add_small_variant(home: Path) -> str:
    """Install it for the bot that lives in `home`, and return its name."""
    folder = home / "variants" / "small"
    folder.mkdir(parents=True)
    (folder / "variant.toml").write_text('summary = "A few words"\n')
    for name in ("answers.txt", "guesses.txt"):
        (folder / name).write_text("\n".join(WORDS) + "\n")
    return folder.name
