"""The results of experiments on maps, Monte Carlo tree search, and any problem or game."""

from typing import Any, Literal, NamedTuple

from plymeter.results.base import Result
from plymeter.results.pathology import DepthError, Place


class BudgetError(NamedTuple):
    iterations: int
    error: float
    standard_error: float


class UctCell(NamedTuple):
    branching: int
    critical: float
    exploration: float
    noise: float | None
    height: int
    backup: Literal["mean", "minimax"]
    errors: list[BudgetError]
    pathology: float | None
    standard_error: float | None
    trees: int


class UctGame(NamedTuple):
    critical: float
    height: int
    branching: float
    granularity: int
    clustering: float | None
    clustering_standard_error: float | None
    correlation: float | None
    correlation_standard_error: float | None
    synthetic: Place | None


class UctCells(Result):
    """The result of `pathology.mcts`."""

    cells: list[UctCell]
    games: list[UctGame]
    seed: int


class StudyRun(NamedTuple):
    heuristic: str
    backup: Literal["minimax", "product"] | None
    errors: list[DepthError]
    pathology: float | None
    standard_error: float | None
    deeper_better: float
    deeper_worse: float


class Study(NamedTuple):
    name: str
    positions: int
    branching: float
    granularity: int
    clustering: float | None
    correlation: float | None
    synthetic: Place | None
    runs: list[StudyRun]


class Studies(Result):
    """The result of `pathology.game`, `pathology.problem` and `pathology.own_game`."""

    studies: list[Study]


class Walks(NamedTuple):
    depth: int
    ratio: float
    standard_error: float
    longer: float | None


class PathProblem(NamedTuple):
    start: list[int]
    goal: list[int]
    shortest: float
    walked: list[float]
    degree: int


class Paths(Result):
    """The result of `pathology.paths`."""

    name: str
    errors: list[DepthError]
    pathology: float | None
    standard_error: float | None
    walks: list[Walks]
    pathological: float
    branching: float
    granularity: int
    clustering: float | None
    clustering_standard_error: float | None
    correlation: float | None
    correlation_standard_error: float | None
    synthetic: Place | None
    problems: list[PathProblem]


class Several(Result):
    """The result of an experiment with several values of `noise`, `height`, `top_share` or `step`.

    Each run has `varied`, and the fields that it would have alone. A frame has the rows of all.
    """

    runs: list[dict[str, Any]]
