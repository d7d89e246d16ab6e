"""JSON as the named tuples that annotations ask for."""

from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

Reader = Callable[[Any], Any]

field_types: Callable[[type], dict[str, Any]] = cache(get_type_hints)


@cache
def reader(annotation: Any) -> Reader | None:
    """What turns JSON into `annotation`, or None where it is right as it is."""
    if hasattr(annotation, "_fields"):
        return _record_reader(annotation)
    read = next(filter(None, map(reader, get_args(annotation))), None)
    if read is None:
        return None
    if get_origin(annotation) is list:
        return lambda items: list(map(read, items))
    return lambda value: None if value is None else read(value)


def _record_reader(record: Any) -> Reader:
    # The field `from` has to be `from_`.
    keys = [name.rstrip("_") for name in record._fields]
    readers = enumerate(map(reader, field_types(record).values()))
    nested = [(index, read) for index, read in readers if read]

    def read_record(fields: dict[str, Any]) -> Any:
        values = list(map(fields.get, keys))
        for index, read in nested:
            values[index] = read(values[index])
        return record._make(values)

    return read_record
