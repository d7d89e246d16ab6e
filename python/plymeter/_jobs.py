"""Rating games, and playing them."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Unpack, overload

from plymeter._call import call, documented
from plymeter._sources import Source, files_or_table
from plymeter.options import (
    CompareOptions,
    LadderOptions,
    MatchOptions,
    Path,
    RateOptions,
    SprtOptions,
)
from plymeter.results import (
    Comparison,
    LadderResult,
    MatchResult,
    RatingList,
    RatingLists,
    SprtResult,
)

if TYPE_CHECKING:
    from distributed import Client


@overload
def rate(
    source: Source, *, split_by: None = None, **options: Unpack[RateOptions]
) -> RatingList: ...
@overload
def rate(source: Source, *, split_by: str, **options: Unpack[RateOptions]) -> RatingLists: ...
@documented
def rate(
    source: Source, *, split_by: str | None = None, **options: Unpack[RateOptions]
) -> RatingList | RatingLists:
    """Rates players from their games, with error bars.

    `source` is a path or several, a pandas, Polars or PyArrow table, or an iterable of games such
    as `("new", "old", "1-0")`. `anchors`, `aliases` and `where` take mappings too. With `split_by`,
    a tag or a column, there is a list for each of its values.
    """
    given = _input_options(options)
    if split_by is None:
        return call("rate", RatingList, given, *files_or_table(source))
    return call("rate", RatingLists, {**given, "split_by": split_by}, *files_or_table(source))


@documented
def compare(
    player: str, opponent: str, source: Source, **options: Unpack[CompareOptions]
) -> Comparison:
    """Compares two players: their difference, and how sure it is. `source` is as for `rate`."""
    files, table = files_or_table(source)
    operands = [str(player), str(opponent), *files]
    return call("compare", Comparison, _input_options(options), operands, table)


@documented
def sprt(source: Source | None = None, **options: Unpack[SprtOptions]) -> SprtResult:
    """Tests whether finished games show a gain: those of `source`, or `pairs`, or `games`."""
    if source is None:
        return call("sprt", SprtResult, options)
    files, table = files_or_table(source)
    # A table stands where the command line has standard input.
    return call("sprt", SprtResult, _input_options(options), ["-"] if table else files, table)


@documented
def match(
    config: Path | None = None, *, client: "Client | None" = None, **options: Unpack[MatchOptions]
) -> MatchResult:
    """Plays engines against each other, or carries a match on, and rates them.

    Keywords replace the keys of the TOML file `config`. With a Dask `client`, its workers play.
    """
    return call("match", MatchResult, {"config": config, **options}, client=client)


@documented
def ladder(
    config: Path | None = None, *, client: "Client | None" = None, **options: Unpack[LadderOptions]
) -> LadderResult:
    """Measures what each step in depth gains, and places other engines on that scale.

    `config` and `client` are as for `match`.
    """
    return call("ladder", LadderResult, {"config": config, **options}, client=client)


def _input_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Spells a mapping under `where`, and a sequence under `input_results`, as their flags do."""
    given = dict(options)
    if isinstance(where := given.get("where"), Mapping):
        given["where"] = [f"{tag}={value}" for tag, some in where.items() for value in _all(some)]
    if codes := given.get("input_results"):
        given["input_results"] = ",".join(map(str, _all(codes)))
    return given


def _all(values: object) -> list[object]:
    """One value or several, each as a table's cell is read: 60.0 is 60, and None is empty."""
    several = values if isinstance(values, Iterable) and not isinstance(values, str) else [values]
    whole = (int(x) if isinstance(x, float) and x.is_integer() else x for x in several)
    return ["" if value is None else value for value in whole]
