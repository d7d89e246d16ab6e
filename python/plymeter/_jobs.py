"""Rating games, and playing them."""

from typing import TYPE_CHECKING, Unpack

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
from plymeter.results import Comparison, LadderResult, MatchResult, RatingList, SprtResult

if TYPE_CHECKING:
    from distributed import Client


@documented
def rate(source: Source, **options: Unpack[RateOptions]) -> RatingList:
    """Rates players from their games, with error bars.

    `source` is a path or several, a pandas or Polars frame, or an iterable of games such as
    `("new", "old", "1-0")`. `anchors` and `aliases` take mappings as well as files.
    """
    return call("rate", RatingList, options, *files_or_table(source))


@documented
def compare(
    player: str, opponent: str, source: Source, **options: Unpack[CompareOptions]
) -> Comparison:
    """Compares two players: their difference, and how sure it is. `source` is as for `rate`."""
    files, table = files_or_table(source)
    return call("compare", Comparison, options, [str(player), str(opponent), *files], table)


@documented
def sprt(source: Source | None = None, **options: Unpack[SprtOptions]) -> SprtResult:
    """Tests whether finished games show a gain: those of `source`, or `pairs`, or `games`."""
    if source is None:
        return call("sprt", SprtResult, options)
    files, table = files_or_table(source)
    # A table stands where the command line has standard input.
    return call("sprt", SprtResult, options, ["-"] if table else files, table)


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
