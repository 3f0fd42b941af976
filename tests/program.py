"""Runs the real program in a process of its own."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PROGRAM = [sys.executable, "-m", "bot"]


def environment(**extra):
    return {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONIOENCODING": "utf-8", **extra}


def run(*arguments, stdin="", **extra):
    """Run in the test's home folder, away from any `.env` of the developer's."""
    return subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=os.environ["WORDLE_COACH_HOME"],
        env=environment(**extra),
        timeout=240,
    )


def run_json(*arguments, **extra):
    return json.loads(run("--json", *arguments, **extra).stdout)
