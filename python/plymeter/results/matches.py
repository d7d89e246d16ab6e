"""The results of the jobs that run engines, and of sequential tests."""

from typing import Literal, NamedTuple

from plymeter.results.base import Result
from plymeter.results.ratings import Estimate, RatingList

Verdict = Literal["pass", "fail", "continue"]


class SprtStep(NamedTuple):
    games: int
    llr: float


class Forfeits(NamedTuple):
    """How many games each side of a test forfeited, by cause."""

    candidate: dict[str, int]
    baseline: dict[str, int]


class Score(NamedTuple):
    wins: int
    draws: int
    losses: int


class Duel(NamedTuple):
    """The figures that testers quote: Elo, nElo, LOS, and the results."""

    difference: Estimate | None
    normalized_elo: Estimate | None
    superiority: float | None
    confidence: float
    score: Score | None
    unit: Literal["pairs", "games"]
    counts: list[float]


class SprtResult(Result):
    """The result of `sprt`."""

    llr: float
    verdict: Verdict
    forfeits: Forfeits | None
    bounds: list[float]
    model: Literal["normalized", "logistic"]
    alpha: float
    beta: float
    stop: Literal["sprt", "bounded"]
    most_games: int | None
    lower: float
    upper: float
    candidate: str | None
    baseline: str | None
    games: int
    unit: Literal["pairs", "games"]
    counts: list[float]
    moved_first: int | None
    unpaired: int
    repeats: int
    waiting: int
    duel: Duel
    path: list[SprtStep]


class Sprt(NamedTuple):
    """A match's test, with the fields of `SprtResult` but for `duel`."""

    llr: float
    verdict: Verdict
    forfeits: Forfeits | None
    bounds: list[float]
    model: Literal["normalized", "logistic"]
    alpha: float
    beta: float
    stop: Literal["sprt", "bounded"]
    most_games: int | None
    lower: float
    upper: float
    candidate: str | None
    baseline: str | None
    games: int
    unit: Literal["pairs", "games"]
    counts: list[float]
    moved_first: int | None
    unpaired: int
    repeats: int
    waiting: int
    path: list[SprtStep]


class EngineUse(NamedTuple):
    name: str
    limit: str
    threads: int | None
    hash_megabytes: int | None
    moves: int
    nodes_per_move: float | None
    seconds_per_move: float | None
    overruns: int
    time_used: float | None
    forfeits: dict[str, int]


class Played(Result):
    """The fields of every job that plays games."""

    engines: list[EngineUse]
    endings: dict[str, int]
    folder: str
    finished: bool
    only_repeats: bool
    same_moves: bool


class MatchResult(Played, RatingList):
    """The result of `match`. In a duel, `difference` is the first engine's lead."""

    difference: Estimate | None
    duel: Duel | None
    sprt: Sprt | None
    book: str | None


class Rung(NamedTuple):
    name: str
    elo: float | None
    low: float | None
    high: float | None
    fixed: bool
    games: int
    nodes_per_move: float | None
    seconds_per_move: float | None
    level: float


class Step(NamedTuple):
    from_: str
    to: str
    gain: float | None
    low: float | None
    high: float | None
    verdict: Literal["gains", "loses", "not shown"]
    gain_per_doubling: float | None


class Challenger(NamedTuple):
    name: str
    elo: float | None
    low: float | None
    high: float | None
    fixed: bool
    games: int
    nodes_per_move: float | None
    seconds_per_move: float | None
    position: Literal["below", "within", "above", "unknown"]
    level: float | None
    level_low: float | None
    level_high: float | None
    nearest: str | None
    lead: Estimate


class Precision(NamedTuple):
    elo: float
    reached: bool


class LadderResult(Played, RatingList):
    """The result of `ladder`."""

    axis: Literal["depth", "nodes", "time"]
    rungs: list[Rung]
    steps: list[Step]
    gain_per_doubling: Estimate | None
    challengers: list[Challenger]
    precision: Precision | None


class AtDepth(NamedTuple):
    depth: int
    errors: int
    error: float
    error_low: float
    error_high: float
    loss: float
    loss_low: float | None
    loss_high: float | None
    nodes_per_move: float | None
    seconds_per_move: float | None
    overruns: int


class Ratio(NamedTuple):
    from_: int
    to: int
    pathology: float | None
    low: float
    high: float | None
    better: int
    worse: int


class Judged(NamedTuple):
    depth: int
    move: str
    loss: int


class Regression(NamedTuple):
    number: int
    position: str
    shallow: Judged
    deep: Judged
    best: str


class EnginePathology(Result):
    """The result of `pathology.engine`."""

    game: Literal["chess", "chess960", "shogi"]
    engine: str
    judge: str
    judges_itself: bool
    positions: int
    margin: int
    cap: int
    confidence: float
    depths: list[AtDepth]
    steps: list[Ratio]
    overall: Ratio | None
    worse: list[Regression]
    folder: str
    worse_file: str
    finished: bool
