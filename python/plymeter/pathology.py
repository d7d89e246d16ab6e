"""When does a deeper search pick a worse move?

With a Dask `client`, an experiment runs on its workers, with the same result.
"""

from typing import TYPE_CHECKING, Unpack

from plymeter._call import call, documented
from plymeter.options import (
    EngineOptions,
    Path,
    PuzzleOptions,
    ThesisOptions,
    ThresholdOptions,
    TreesOptions,
)
from plymeter.results import Cells, EnginePathology, Puzzles, Thesis, Thresholds

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["engine", "puzzle", "thesis", "threshold", "trees"]


@documented
def trees(*, client: "Client | None" = None, **options: Unpack[TreesOptions]) -> Cells:
    """Measures move error by depth on synthetic trees."""
    return call("trees", Cells, options, client=client)


@documented
def threshold(*, client: "Client | None" = None, **options: Unpack[ThresholdOptions]) -> Thresholds:
    """Finds the least granularity that removes pathology."""
    return call("threshold", Thresholds, options, client=client)


@documented
def thesis(*, client: "Client | None" = None, **options: Unpack[ThesisOptions]) -> Thesis:
    """Reruns Tavčar's thesis on minimin pathology, and judges its claims."""
    return call("thesis", Thesis, options, client=client)


@documented
def puzzle(**options: Unpack[PuzzleOptions]) -> Puzzles:
    """Measures move error by depth on the 8-puzzle and its variants, over all boards."""
    return call("puzzle", Puzzles, options)


@documented
def engine(
    config: Path | None = None, *, client: "Client | None" = None, **options: Unpack[EngineOptions]
) -> EnginePathology:
    """Measures move error by depth on a real engine, as a deeper search judges it."""
    return call("engine", EnginePathology, options, config=config, client=client)
