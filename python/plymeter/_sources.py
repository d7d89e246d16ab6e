"""Telling files from tables, and handing a table over column by column."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from operator import attrgetter, itemgetter, methodcaller
from typing import Any, Protocol, TypeAlias

from plymeter.errors import InputError
from plymeter.options import Path


class DataFrame(Protocol):
    @property
    def columns(self) -> Any: ...


class ArrowTexts:
    """For each chunk of a column, an array of its strings' offsets and one of their bytes."""

    def __init__(self, chunks: list[tuple[Any, Any]]) -> None:
        self.chunks = chunks


Source: TypeAlias = Path | DataFrame | Iterable[Any]
# A value for each row. Or an array of keys, which rows share only if they have the same value,
# and a function from some rows' indexes to their values.
Cells: TypeAlias = list[Any] | tuple[Any, Callable[[bytes], list[Any]]] | ArrowTexts
# The headers, and the cells under the header with an index. Only those needed are asked for.
Table: TypeAlias = tuple[list[str], Callable[[int], Cells]]

TUPLE_HEADERS = {
    3: ["first", "second", "winner"],
    5: ["first", "second", "wins", "draws", "losses"],
}
ARROW_TABLES = [
    ("pyarrow", "Table"),
    ("pyarrow", "RecordBatch"),
    ("pyarrow", "RecordBatchReader"),
    ("pyarrow.dataset", "Dataset"),
]
# From here on it pays to make a Python object for each distinct value, and not for each row.
MANY_ROWS = 10_000


def files_or_table(source: Any) -> tuple[list[str], Table | None]:
    if _is_path(source):
        return [os.fsdecode(source)], None
    if _is_a(source, "pandas", "DataFrame"):
        return [], _pandas(source)
    if _is_a(source, "polars", "DataFrame") or _is_a(source, "polars", "LazyFrame"):
        return [], _polars(source)
    if any(_is_a(source, *kind) for kind in ARROW_TABLES):
        return [], _arrow(source)
    if isinstance(source, Mapping):
        columns = list(source.values())
        return [], (list(map(str, source)), lambda index: _column(columns[index]))
    if not isinstance(source, Iterable) or hasattr(source, "read"):
        raise TypeError(
            "games come from paths, a pandas, Polars or PyArrow table, or an iterable of games, "
            f"not from {type(source).__name__}"
        )
    items = source if isinstance(source, list) else list(source)
    if not items:
        raise InputError("there are no games: the source is empty")
    if _is_path(items[0]):
        return list(map(os.fsdecode, items)), None
    return [], _rows(items)


def _is_path(value: object) -> bool:
    return isinstance(value, str | bytes | os.PathLike)


def _is_a(value: object, module: str, name: str) -> bool:
    """Without importing the module, which is slow and need not be installed."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def _column(values: Any) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise InputError("a mapping of games holds columns, as in {'white': ['a', 'b'], …}")
    return list(values)


def _pandas(frame: Any) -> Table:
    import numpy as np

    # After a groupby, the names are in the index.
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    if levels:
        frame = frame.reset_index(levels)
    headers = frame.columns.tolist()

    def cells(index: int) -> Cells:
        column = frame[headers[index]].array
        if column.dtype.name == "object" or getattr(column.dtype, "storage", None) == "python":
            column = np.ascontiguousarray(column)
        if len(column) < MANY_ROWS:
            return list(column.tolist())
        if getattr(column.dtype, "storage", None) == "pyarrow" and column.dtype.kind in "OU":
            return _arrow_cells(column.__arrow_array__())
        if isinstance(column, np.ndarray):
            keys = np.frombuffer(column, np.uintp)  # The objects' addresses
        else:
            keys = column.codes if hasattr(column, "codes") else column.factorize()[0]
        return _keyed(keys, lambda rows: column.take(rows).tolist())

    return list(map(str, headers)), cells


def _polars(frame: Any) -> Table:
    from importlib.util import find_spec

    # All at once, since a lazy query need not give its rows in the same order twice.
    table = frame.collect() if hasattr(frame, "collect") else frame

    def cells(index: int) -> Cells:
        column = table.to_series(index)
        if len(column) < MANY_ROWS or not find_spec("numpy"):
            return list(column.to_list())
        return _keyed(column.hash().to_numpy(), lambda rows: column.gather(rows).to_list())

    return table.columns, cells


def _arrow(source: Any) -> Table:
    from importlib.util import find_spec

    table = source.read_all() if hasattr(source, "read_all") else source
    headers = table.schema.names

    def cells(index: int) -> Cells:
        if hasattr(table, "to_table"):
            # A data set on disk gives its rows in a fixed order, so only this column need be read.
            column = table.to_table(columns=[headers[index]]).column(0)
        else:
            column = table.column(index)
        if len(column) < MANY_ROWS or not find_spec("numpy"):
            return list(column.to_pylist())
        return _arrow_cells(column)

    return headers, cells


def _arrow_cells(column: Any) -> Cells:
    import numpy as np
    import pyarrow

    if pyarrow.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if column.type not in (pyarrow.string(), pyarrow.large_string()):
        coded = column.dictionary_encode(null_encoding="encode")
        if isinstance(coded, pyarrow.ChunkedArray):
            coded = coded.combine_chunks()
        return _keyed(coded.indices.to_numpy(), lambda rows: coded.take(rows).to_pylist())

    # Rust reads strings where they lie, which is quicker than having Arrow encode them.
    column = column.cast(pyarrow.large_string())
    if column.null_count:
        column = column.fill_null("")
    chunks = []
    for chunk in filter(len, getattr(column, "chunks", [column])):
        _, offsets, text = chunk.buffers()
        offsets = np.frombuffer(offsets, np.uint64, len(chunk) + 1, 8 * chunk.offset)
        chunks.append((offsets, np.frombuffer(text or b"", np.uint8)))
    return ArrowTexts(chunks)


def _keyed(keys: Any, take: Callable[[Any], list[Any]]) -> Cells:
    import numpy as np

    return np.ascontiguousarray(keys, np.uint64), lambda rows: take(np.frombuffer(rows, np.uint32))


def _rows(games: list[Any]) -> Table:
    """The first game shows how all are written."""
    first = games[0]
    if isinstance(getattr(first, "headers", None), Mapping):
        return _rows([game.headers for game in games])
    getter: Callable[[int], Callable[[Any], Any]]
    if isinstance(first, Mapping):
        headers = list(dict.fromkeys(chain.from_iterable(games)))
        getter = lambda index: methodcaller("get", headers[index])  # noqa: E731
    elif fields := getattr(first, "_fields", getattr(first, "__dataclass_fields__", None)):
        headers = list(fields)
        getter = lambda index: attrgetter(headers[index])  # noqa: E731
    else:
        headers, getter = _tuple_headers(games), itemgetter

    def cells(index: int) -> Cells:
        try:
            return list(map(getter(index), games))
        except (AttributeError, KeyError, TypeError) as error:
            raise InputError(f"the games are not all written like the first: {error}") from None

    return list(map(str, headers)), cells


def _tuple_headers(games: list[Any]) -> list[str]:
    try:
        lengths = set(map(len, games))
    except TypeError:
        lengths = set()
    if len(lengths) == 1 and (headers := TUPLE_HEADERS.get(lengths.pop())):
        return headers
    forms = " or all as ".join(f"({', '.join(headers)})" for headers in TUPLE_HEADERS.values())
    raise InputError(f"write the games all as {forms}, or as mappings; the first is {games[0]!r}")
