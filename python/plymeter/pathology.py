"""When does a deeper search pick a worse move?

With a Dask `client`, an experiment runs on its workers, with the same result.
"""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar, Unpack

from plymeter import _core
from plymeter._call import call, documented
from plymeter._own import own_game, problem
from plymeter.options import (
    EngineOptions,
    GameOptions,
    MctsOptions,
    Path,
    PathsOptions,
    PuzzleOptions,
    ThesisOptions,
    ThresholdOptions,
    TreesOptions,
)
from plymeter.results import (
    Cells,
    EnginePathology,
    Paths,
    Puzzles,
    Result,
    Several,
    Studies,
    Thesis,
    Thresholds,
    UctCells,
)

if TYPE_CHECKING:
    from distributed import Client

__all__ = [
    "engine",
    "game",
    "mcts",
    "own_game",
    "paths",
    "problem",
    "puzzle",
    "thesis",
    "threshold",
    "trees",
]

R = TypeVar("R", bound=Result)


def _or_several(kind: type[R]) -> Callable[[_core.Outcome, list[str]], R | Several]:
    """Several values of `noise`, `height`, `top_share` or `step` take a run each."""
    return lambda outcome, notes: (Several if outcome.kind() == "Several" else kind)(outcome, notes)


@documented
def trees(*, client: "Client | None" = None, **options: Unpack[TreesOptions]) -> Cells | Several:
    """Measures move error by depth on synthetic trees."""
    return call("trees", _or_several(Cells), options, client=client)


@documented
def threshold(
    *, client: "Client | None" = None, **options: Unpack[ThresholdOptions]
) -> Thresholds | Several:
    """Finds the least granularity that removes pathology."""
    return call("threshold", _or_several(Thresholds), options, client=client)


@documented
def thesis(*, client: "Client | None" = None, **options: Unpack[ThesisOptions]) -> Thesis:
    """Reruns Tavčar's thesis on minimin pathology, and judges its claims."""
    return call("thesis", Thesis, options, client=client)


@documented
def puzzle(**options: Unpack[PuzzleOptions]) -> Puzzles | Several:
    """Measures move error by depth on the 8-puzzle and its variants, over all boards."""
    return call("puzzle", _or_several(Puzzles), options)


@documented
def paths(map: Path, *, client: "Client | None" = None, **options: Unpack[PathsOptions]) -> Paths:
    """Measures the first moves and the whole walks of a real-time agent on a Moving AI `map`."""
    return call("paths", Paths, options, names={"map": os.fspath(map)}, client=client)


@documented
def mcts(*, client: "Client | None" = None, **options: Unpack[MctsOptions]) -> UctCells:
    """Measures move error by budget in Monte Carlo tree search."""
    return call("mcts", UctCells, options, client=client)


@documented
def game(*, client: "Client | None" = None, **options: Unpack[GameOptions]) -> Studies:
    """Measures move error by depth in the splitting game or Kalah. For yours, see `own_game`."""
    return call("game", Studies, options, client=client)


@documented
def engine(
    config: Path | None = None, *, client: "Client | None" = None, **options: Unpack[EngineOptions]
) -> EnginePathology:
    """Measures move error by depth on a real engine, as a deeper search judges it."""
    return call("engine", EnginePathology, options, config=config, client=client)
