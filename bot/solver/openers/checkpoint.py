"""Saves a search's progress one item at a time, so that it resumes after a kill."""

import contextlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from bot.solver.jobs import Job


class Checkpoint:
    """Keeps finished work in a file of JSON lines. With no path, nothing is saved."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self._known: dict[tuple[str, str], Any] = {}
        if path and path.exists():
            for line in path.read_bytes().splitlines():
                # A kill can leave half a line, whose work is simply done again.
                with contextlib.suppress(ValueError, TypeError):
                    stage, item, outcome = json.loads(line)
                    self._known[stage, item] = outcome

    def run(
        self, job: Job, stage: str, work: Callable[[str], Any], items: Sequence[str]
    ) -> dict[str, Any]:
        """Return each item's outcome as JSON holds it, in the items' order."""
        missing = [item for item in items if (stage, item) not in self._known]
        job.begin(stage, len(items))
        job.done = len(items) - len(missing)
        for item, outcome in job.each(work, missing):
            line = json.dumps([stage, item, outcome])
            self._known[stage, item] = json.loads(line)[2]
            if self._path:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                with self._path.open("a", encoding="utf-8") as file:
                    file.write(f"\n{line}")
            job.done += 1
        return {item: self._known[stage, item] for item in items}

    def discard(self) -> None:
        if self._path:
            self._path.unlink(missing_ok=True)
