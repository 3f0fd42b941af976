import re

from bot.commands.reference import reference
from tests.program import ROOT


def test_the_command_reference_is_current():
    assert (ROOT / "docs/commands.md").read_text(encoding="utf-8") == reference(), "run make docs"


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", ROOT / "dictionaries/README.md", *ROOT.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_the_python_example_runs():
    page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    assert "assert" in example
    exec(example, {})


def test_the_settings_page_lists_what_is_read():
    source = (ROOT / "bot/settings.py").read_text(encoding="utf-8")
    read = set(re.findall(r'(?:PREFIX \+|values,|values\.get\()\s*"([A-Z_]+)"', source))
    page = (ROOT / "docs/settings.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `(?:WORDLE_COACH_)?([A-Z_]+)`", page, re.MULTILINE)) == read
