"""Ratings over time. Dates are written as "2026-01-31"."""

from functools import cached_property
from typing import NamedTuple

from plymeter.results.base import Result
from plymeter.results.ratings import Anchor, Estimate, Skipped


class CurvePoint(NamedTuple):
    date: str
    elo: float
    low: float | None
    high: float | None


class PlayerOverTime(NamedTuple):
    name: str
    rank: int | None
    elo: float
    low: float | None
    high: float | None
    change: Estimate | None
    anchored: bool
    games: int
    wins: int
    draws: int
    losses: int
    first_game: str
    last_game: str
    curve: list[CurvePoint]


class RatingsOverTime(Result):
    """The result of `rate` with `over_time`. With `show="curves"`, a frame has every point."""

    players: list[PlayerOverTime]
    drift: float
    newcomer_spread: float
    newcomer_mean: float
    advantage: Estimate | None
    change_since: str
    first_game: str
    last_game: str
    step_days: int
    games: int
    skipped_by_reason: list[Skipped]
    repeats: int
    anchors: list[Anchor]
    mean: float
    confidence: float
    samples: int

    @cached_property
    def by_name(self) -> dict[str, PlayerOverTime]:
        """The players, under their names."""
        return {player.name: player for player in self.players}
