"""The result of tuning."""

from typing import Literal, NamedTuple

from plymeter.results.matches import Duel, Played, Sprt


class Gain(NamedTuple):
    """In Elo, with its 95% interval."""

    elo: float
    low: float
    high: float


class CurvePoint(NamedTuple):
    value: float
    elo: float
    low: float
    high: float


class Parameter(NamedTuple):
    name: str
    start: float
    value: float
    low: float
    high: float
    matters: bool
    gain: Gain
    curve: list[CurvePoint]
    integer: bool
    min: float
    max: float
    c_end: float
    r_end: float


class PathStep(NamedTuple):
    games: int
    values: list[float]


class Narrowing(NamedTuple):
    name: str
    fails_at: float
    limit: float
    forfeits: int


class Verification(NamedTuple):
    """The main fields of the match of the tuned values against the start."""

    sprt: Sprt
    duel: Duel | None
    folder: str
    finished: bool


class TuneResult(Played):
    """The result of `tune`."""

    parameters: list[Parameter]
    gain: Gain
    method: Literal["model", "spsa"]
    games: int
    repeats: int
    path: list[PathStep]
    narrowings: list[Narrowing]
    verification: Verification | None

    def options(self) -> dict[str, float]:
        """The tuned values, as the `options` of `match` takes them."""
        return {it.name: int(it.value) if it.integer else it.value for it in self.parameters}
