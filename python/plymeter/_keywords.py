"""Keywords as the plain values that the library reads: text, numbers, lists and dictionaries."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from plymeter.errors import UsageError

# Deeper values hold themselves.
DEEPEST_VALUE = 8
LARGEST_INTEGER = 2**63 - 1


def plain_keywords(keywords: Mapping[str, Any]) -> dict[str, object]:
    """`None` and an empty list stand for the default, and are left out."""
    plain: dict[str, object] = {}
    for name, value in keywords.items():
        if value is None:
            continue
        if name in ("include", "exclude"):
            value = [_players(item) for item in _items(value)]
        elif name == "where" and isinstance(value, Mapping):
            # Here None is a value: that of an empty cell.
            value = {tag: "" if wanted is None else wanted for tag, wanted in value.items()}
        if (value := _plain(value, DEEPEST_VALUE)) != []:
            plain[name] = value
    return plain


def _players(item: object) -> object:
    """A path is a file of names. So is `@FILE`, as on the command line, if there is such a file."""
    if isinstance(item, os.PathLike):
        return {"file": item}
    if isinstance(item, str) and item.startswith("@") and os.path.isfile(item[1:]):
        return {"file": item[1:]}
    return item


def _items(value: object) -> Iterable[object]:
    return value if isinstance(value, Iterable) and not isinstance(value, str | bytes) else [value]


def _plain(value: Any, depth: int) -> object:
    if depth == 0:
        raise UsageError("a value holds itself")
    if getattr(value, "shape", None) == ():
        value = value.item()  # One of NumPy's numbers.
    if value is None:
        return ""
    if isinstance(value, str | bytes | os.PathLike):
        return str(os.fsdecode(value))
    if isinstance(value, float) or isinstance(value, int) and abs(value) <= LARGEST_INTEGER:
        return value
    if hasattr(value, "items"):
        entries = ((name, item) for name, item in value.items() if item is not None)
        return {str(name): _plain(item, depth - 1) for name, item in entries}
    if isinstance(value, Iterable):
        return [_plain(item, depth - 1) for item in value]
    return str(value)
