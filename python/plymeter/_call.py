"""What every job does around its call into the library."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from plymeter import _core
from plymeter._keywords import plain_keywords
from plymeter._sources import Source, files_or_table
from plymeter._watcher import Watcher
from plymeter.options import Path
from plymeter.results import Result

if TYPE_CHECKING:
    from distributed import Client

R = TypeVar("R", bound=Result)
F = TypeVar("F", bound=Callable[..., Result])


def documented(job: F) -> F:
    """Ends a job's docstring with its keywords, as the flags' definitions describe them."""
    keywords = "".join(f"    {name}: {text}\n" for name, text in _core.describe(job.__name__))
    text = (job.__doc__ or "").replace("\n    ", "\n").rstrip()
    job.__doc__ = f"{text}\n\nKeywords:\n{keywords}"
    return job


def call(
    job: str,
    result: Callable[[_core.Outcome, list[str]], R],
    keywords: Mapping[str, Any],
    *,
    source: Source | None = None,
    config: Path | None = None,
    client: "Client | None" = None,
    names: Mapping[str, str] | None = None,
) -> R:
    """Runs `job`. `source` has its games, and `names` are its other positional arguments."""
    given = dict(keywords)
    watcher = Watcher(given.pop("progress", True))
    operands: dict[str, object] = dict(names or {})
    table = None
    if source is not None:
        operands["files"], table = files_or_table(source)
    tasks = None
    if client is not None:
        from plymeter._cluster import Tasks

        tasks = Tasks(client)
    try:
        outcome = _core.run(job, plain_keywords(given), operands, config, table, tasks, watcher)
        return result(outcome, watcher.notes)
    finally:
        watcher.close()
        if tasks is not None:
            tasks.close()
