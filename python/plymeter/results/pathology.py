"""The results of experiments on synthetic trees and the 8-puzzle."""

from typing import Literal, NamedTuple

from plymeter.results.base import Result


class Model(NamedTuple):
    height: int
    depths: list[int]
    noise: float
    top_share: float
    overflow: bool
    backup: str
    values: str
    mix: str
    step: float


class Sampling(NamedTuple):
    method: Literal["auto", "sample"]
    trees: int
    seed: int


class DepthError(NamedTuple):
    depth: int
    error: float
    standard_error: float


class Cell(NamedTuple):
    branching: int
    granularity: int
    similarity: float
    errors: list[DepthError]
    pathology: float | None
    standard_error: float | None
    clustering: float | None
    clustering_standard_error: float | None
    correlation: float | None
    correlation_standard_error: float | None
    solver: Literal["exact", "integrated", "drawn", "literal"]
    trees: int


class Cells(Result):
    """The result of `pathology.trees`."""

    model: Model
    sampling: Sampling
    cells: list[Cell]


class Threshold(NamedTuple):
    branching: int
    similarity: float
    level: float
    granularity: int | None
    low: int | None
    high: int | None
    first: int | None
    pathology: float | None
    standard_error: float | None


class Thresholds(Cells):
    """The result of `pathology.threshold`, with the cells that it tried."""

    limit: int
    thresholds: list[Threshold]


class Place(NamedTuple):
    branching: int
    similarity: float
    clustering: float
    pathology: float | None
    standard_error: float | None


class PuzzleRun(NamedTuple):
    heuristic: str
    granularity: int | None
    errors: list[DepthError]
    pathology: float | None
    standard_error: float | None
    deeper_better: float
    deeper_better_standard_error: float
    deeper_worse: float
    deeper_worse_standard_error: float


class Variant(NamedTuple):
    moves: str
    boards: int
    branching: float
    longest_solution: int
    mean_solution: float
    clustering: float | None
    clustering_standard_error: float | None
    correlation: float | None
    correlation_standard_error: float | None
    synthetic: Place | None
    runs: list[PuzzleRun]


class Puzzles(Result):
    """The result of `pathology.puzzle`."""

    noise: float
    draws: int
    variants: list[Variant]


class Axis(NamedTuple):
    quantity: str
    values: list[float]


class Point(NamedTuple):
    x: float
    y: float | None
    value: float | None
    standard_error: float | None
    low: float | None
    high: float | None


class Series(NamedTuple):
    name: str
    points: list[Point]


class Figure(NamedTuple):
    number: str
    title: str
    shape: Literal["curves", "heat-map", "table"]
    x: Axis
    y: Axis | None
    quantity: str
    series: list[Series]


class Claim(NamedTuple):
    figure: str
    claim: str
    measured: str
    verdict: Literal["holds", "holds-with-exceptions", "unclear", "does-not-hold"]


class Thesis(Result):
    """The result of `pathology.thesis`."""

    sampling: Sampling
    figures: list[Figure]
    claims: list[Claim]
