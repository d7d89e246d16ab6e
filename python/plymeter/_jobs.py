"""Rating games, and playing them."""

import os
from typing import TYPE_CHECKING, Literal, TypeAlias, Unpack, overload

from plymeter import _core
from plymeter._call import call, documented
from plymeter._sources import Source
from plymeter.options import (
    CompareOptions,
    Date,
    LadderOptions,
    MatchOptions,
    Path,
    PredictOptions,
    RateOptions,
    ResumeOptions,
    SprtOptions,
    TuneOptions,
)
from plymeter.results import (
    Comparison,
    EnginePathology,
    LadderResult,
    MatchResult,
    Predictions,
    RatingList,
    RatingLists,
    RatingsOverTime,
    Scores,
    SprtResult,
    TuneResult,
)

if TYPE_CHECKING:
    from distributed import Client

Resumed: TypeAlias = MatchResult | LadderResult | TuneResult | EnginePathology


@overload
def rate(
    source: Source,
    *,
    split_by: None = None,
    over_time: Literal[False] = False,
    **options: Unpack[RateOptions],
) -> RatingList: ...
@overload
def rate(source: Source, *, split_by: str, **options: Unpack[RateOptions]) -> RatingLists: ...
@overload
def rate(
    source: Source, *, over_time: Literal[True], **options: Unpack[RateOptions]
) -> RatingsOverTime: ...
@documented
def rate(
    source: Source,
    *,
    split_by: str | None = None,
    over_time: bool = False,
    **options: Unpack[RateOptions],
) -> RatingList | RatingLists | RatingsOverTime:
    """Rates players from their games, with error bars.

    `source` is a path or several, a pandas, Polars or PyArrow table, or an iterable of games such
    as `("new", "old", "1-0")`. `anchors`, `aliases` and `where` take mappings too. With `split_by`,
    a tag or a column, there is a list for each of its values. With `over_time`, each player has a
    curve.
    """
    keywords = {**options, "split_by": split_by}
    if over_time:
        return call("rate", RatingsOverTime, {**keywords, "over_time": over_time}, source=source)
    if split_by is None:
        return call("rate", RatingList, options, source=source)
    return call("rate", RatingLists, keywords, source=source)


@overload
def predict(
    source: Source, *, test_from: None = None, **options: Unpack[PredictOptions]
) -> Predictions: ...
@overload
def predict(source: Source, *, test_from: Date, **options: Unpack[PredictOptions]) -> Scores: ...
@documented
def predict(
    source: Source, *, test_from: Date | None = None, **options: Unpack[PredictOptions]
) -> Predictions | Scores:
    """Gives the chances in games to come, or with `test_from` scores them on the later games.

    `source` is as for `rate`.
    """
    if test_from is None:
        return call("predict", Predictions, options, source=source)
    return call("predict", Scores, {**options, "test_from": test_from}, source=source)


@documented
def compare(
    player: str, opponent: str, source: Source, **options: Unpack[CompareOptions]
) -> Comparison:
    """Compares two players: their difference, and how sure it is. `source` is as for `rate`."""
    names = {"player": str(player), "opponent": str(opponent)}
    return call("compare", Comparison, options, source=source, names=names)


@documented
def sprt(source: Source | None = None, **options: Unpack[SprtOptions]) -> SprtResult:
    """Tests whether finished games show a gain: those of `source`, or `pairs`, or `games`."""
    return call("sprt", SprtResult, options, source=source)


@documented
def match(
    config: Path | None = None, *, client: "Client | None" = None, **options: Unpack[MatchOptions]
) -> MatchResult:
    """Plays engines against each other, or carries a match on, and rates them.

    Keywords replace the keys of the TOML file `config`. With a Dask `client`, its workers play.
    """
    return call("match", MatchResult, options, config=config, client=client)


@documented
def ladder(
    config: Path | None = None, *, client: "Client | None" = None, **options: Unpack[LadderOptions]
) -> LadderResult:
    """Measures what each step in depth gains, and places other engines on that scale.

    `config` and `client` are as for `match`.
    """
    return call("ladder", LadderResult, options, config=config, client=client)


@documented
def tune(
    config: Path | None = None, *, client: "Client | None" = None, **options: Unpack[TuneOptions]
) -> TuneResult:
    """Finds better values for an engine's parameters, and says what they gain.

    `config` and `client` are as for `match`.
    """
    return call("tune", TuneResult, options, config=config, client=client)


@documented
def resume(
    folder: Path, *, client: "Client | None" = None, **options: Unpack[ResumeOptions]
) -> Resumed:
    """Carries on the run in `folder`, perhaps with more games or engines.

    The result is that of the job that began the run. With a Dask `client`, its workers play.
    """
    return call("resume", _resumed, options, client=client, names={"folder": os.fspath(folder)})


def _resumed(outcome: _core.Outcome, notes: list[str]) -> Resumed:
    classes: list[type[Resumed]] = [MatchResult, LadderResult, TuneResult, EnginePathology]
    return next(each for each in classes if each.__name__ == outcome.kind())(outcome, notes)
