"""Predictions, and their scores."""

from typing import Literal, NamedTuple

from plymeter.results.base import Result
from plymeter.results.ratings import VersionLinks


class Training(NamedTuple):
    model: Literal["plain", "link_versions", "over_time"]
    games: int
    advantage: float
    draw_rate: float
    newcomer_spread: float
    drift: float | None
    trust: float
    version_links: VersionLinks | None


class Prediction(NamedTuple):
    """The chances and the lead in Elo are the first player's."""

    first: str
    second: str
    date: str | None
    neutral: bool
    win: float
    draw: float
    loss: float
    score: float
    elo: float
    low: float | None
    high: float | None


class Predictions(Result):
    """The result of `predict`."""

    predictions: list[Prediction]
    training: Training
    confidence: float


class Bin(NamedTuple):
    from_: float
    to: float
    games: int
    expected: float
    actual: float
    low: float
    high: float


class Scores(Result):
    """The result of `predict` with `test_from`."""

    games: int
    log_loss: float
    log_loss_error: float
    baseline_log_loss: float
    brier: float
    accuracy: float | None
    newcomer_games: int
    test_from: str
    last_game: str
    fits: int
    training: Training
    calibration: list[Bin]
