"""What all results can do."""

import json
import os
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from plymeter import _core
from plymeter._watcher import Watcher
from plymeter.errors import UsageError
from plymeter.options import Path
from plymeter.results.records import field_types, reader

if TYPE_CHECKING:
    import pandas
    import polars


class Result:
    """A job's result. Each field is built when it is first used."""

    def __init__(self, outcome: _core.Outcome, notes: list[str]) -> None:
        self._outcome = outcome
        #: What the command would have said on standard error.
        self.notes = notes

    def to_pandas(self, part: str | None = None) -> "pandas.DataFrame":
        """The rows of `--format csv`, or those of a list among the fields, such as "matchups"."""
        import pandas

        frame = pandas.DataFrame(self._columns(part))
        empty = [name for name, column in frame.items() if column.dtype == object]
        return frame.astype({name: float for name in empty if frame[name].isna().all()})

    def to_polars(self, part: str | None = None) -> "polars.DataFrame":
        """Like `to_pandas`."""
        import polars

        frame = polars.DataFrame(self._columns(part), strict=False)
        return frame.cast({polars.Null: polars.Float64})

    def to_dict(self) -> dict[str, Any]:
        """The JSON as plain dictionaries and lists."""
        return dict(json.loads(self.to_json()))

    def to_json(self) -> str:
        """What `--format json` prints."""
        return self._outcome.json()

    def to_markdown(self) -> str:
        """What `--format markdown` prints."""
        return self._outcome.markdown()

    def to_svg(self) -> str:
        """The picture that `--plot` draws."""
        return self._outcome.svg()

    def to_html(self) -> str:
        """The page that `--report` writes."""
        return self._outcome.page()

    def save(
        self,
        path: Path,
        *,
        size: int | tuple[int, int] | None = None,
        title: str | None = None,
        caption: bool = True,
    ) -> None:
        """Writes the plot as .svg or .png, or the report as .html.

        A plot's `size` is its width, or its width and height, in pixels. The `title` replaces that
        of the plot or the report; "" draws none in a plot.
        """
        sides = [size] if isinstance(size, int) else size and list(size)
        is_page = os.fspath(path).lower().endswith((".html", ".htm"))
        plot, report = (None, path) if is_page else (path, None)
        self._outcome.save(
            plot, report, (sides or None, title, not caption), Watcher(progress=False)
        )

    def __str__(self) -> str:
        return self._outcome.text().rstrip()

    def __repr__(self) -> str:
        return self._outcome.preview().rstrip()

    def _repr_html_(self) -> str:
        from plymeter._notebook import html

        return html(self._outcome.blocks(), self.to_svg())

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *field_types(type(self))})

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (_Copy(self._outcome), self.notes)

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            annotation = field_types(type(self)).get(name)
            if annotation is None:
                message = f"{type(self).__name__!r} object has no attribute {name!r}"
                raise AttributeError(message, name=name, obj=self)
            value, read = self._field(name), reader(annotation)
            return self.__dict__.setdefault(name, read(value) if read else value)

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    def _field(self, name: str) -> Any:
        if name == "players" and (players := self._outcome.players()):
            return json.loads(players)
        return self._fields.get(name)

    def _columns(self, part: str | None) -> dict[str, list[Any]]:
        if part is None:
            return self._outcome.columns()
        rows = self._field(part)
        if not _is_table(rows):
            parts = ", ".join(name for name, rows in self._fields.items() if _is_table(rows))
            raise UsageError(f"this result has no list called {part!r}; it has {parts or 'none'}")
        names = dict.fromkeys(name for row in rows for name in row)
        return {name: [row.get(name) for row in rows] for name in names}


def _is_table(rows: object) -> bool:
    return isinstance(rows, list) and all(isinstance(row, dict) for row in rows[:1])


class _Copy:
    """Each form of an outcome, which itself cannot leave the process."""

    FORMS = ("json", "players", "columns", "text", "markdown", "preview", "blocks", "svg", "page")

    def __init__(self, outcome: _core.Outcome) -> None:
        self.forms = {form: getattr(outcome, form)() for form in self.FORMS}

    def __getattr__(self, form: str) -> Callable[[], Any]:
        if form not in self.FORMS:
            raise AttributeError(form)
        return lambda: self.forms[form]

    def save(self, *_: object) -> None:
        raise UsageError("a copied or unpickled result has only to_svg() and to_html() to save")
