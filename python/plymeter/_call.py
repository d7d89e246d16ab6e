"""What every job does around its call into the library."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from plymeter import _core
from plymeter._sources import Table
from plymeter._watcher import Watcher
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
    result: type[R],
    options: Mapping[str, Any],
    operands: Sequence[str] = (),
    table: Table | None = None,
    client: "Client | None" = None,
) -> R:
    given = dict(options)
    watcher = Watcher(given.pop("progress", True))
    _spell_out(given, "anchor", "anchors", _anchor)
    _spell_out(given, "alias", "aliases", _alias)
    tasks = None
    if client is not None:
        from plymeter._cluster import Tasks

        tasks = Tasks(client)
    try:
        return result(_core.run(job, list(operands), given, table, tasks, watcher), watcher.notes)
    finally:
        watcher.close()
        if tasks is not None:
            tasks.close()


def _spell_out(
    given: dict[str, Any], flag: str, files: str, spell: Callable[[str, Any], str]
) -> None:
    """Turns a mapping, under either keyword, into values of the flag that takes one entry."""
    for keyword in (flag, files):
        if hasattr(given.get(keyword), "items"):
            entries = [spell(name, value) for name, value in given.pop(keyword).items()]
            given[flag] = [*_several(given.get(flag) or ()), *entries]


def _several(value: object) -> Iterable[object]:
    return value if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def _anchor(name: str, elo: object) -> str:
    return f"{name}=" + ",".join(map(str, _several(elo)))


def _alias(name: str, aliases: object) -> str:
    names = (str(each).replace('"', '""') for each in (name, *_several(aliases)))
    return ",".join(f'"{each}"' for each in names)
