"""Where a job's notes and progress go."""

import sys
from collections.abc import Callable
from typing import Any

from plymeter.options import Progress

# Reports come ten times a second, and a notebook shows one in so many.
REPORTS_A_DISPLAY = 5


class Watcher:
    """The library calls it on the thread that started the job."""

    def __init__(self, progress: bool | Progress) -> None:
        self.notes: list[str] = []
        self.draws_bar = progress is True and "ipykernel" not in sys.modules
        self.show: Callable[[str, int, int, str | None], object] | None = None
        self._reports = 0
        self._standings = ""
        self._display: Any = None
        if callable(progress):
            self.show = lambda stage, done, total, _: progress(stage, done, total)
        elif progress and not self.draws_bar:
            self.show = self._show_in_notebook

    def note(self, text: str) -> None:
        self.notes.append(text)
        log(text)

    def close(self) -> None:
        if self._display is not None:
            self._display.update({"text/plain": ""}, raw=True)

    def _show_in_notebook(self, stage: str, done: int, total: int, standings: str | None) -> None:
        self._reports += 1
        self._standings = standings or self._standings
        if self._reports % REPORTS_A_DISPLAY:
            return
        share = f": {done / total:.0%}" if total else "…"
        bundle = {"text/plain": f"{self._standings}\n{stage}{share}".strip("\n")}
        if self._display is None:
            display = sys.modules["IPython.display"].display
            self._display = display(bundle, raw=True, display_id=True)
        else:
            self._display.update(bundle, raw=True)


def log(note: str) -> None:
    import logging

    logging.getLogger("plymeter").warning("%s", note)
