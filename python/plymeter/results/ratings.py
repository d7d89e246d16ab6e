"""Rating lists and comparisons. An Elo figure is None where it has no limit, or is not sampled."""

from functools import cached_property
from typing import Literal, NamedTuple

from plymeter.results.base import Result


class Estimate(NamedTuple):
    elo: float | None
    low: float | None
    high: float | None


class Player(NamedTuple):
    name: str
    pool: int
    rank: int | None
    elo: float | None
    low: float | None
    high: float | None
    median: float | None
    fixed: bool
    games: int
    wins: int
    draws: int
    losses: int
    average_opponent: float | None
    superiority: float | None
    in_mean: bool


class Matchup(NamedTuple):
    first: str
    second: str
    wins: int
    draws: int
    losses: int


class Pool(NamedTuple):
    players: int
    games: int
    reference: Literal["anchors"] | dict[str, float]


class Skipped(NamedTuple):
    reason: str
    games: int
    first: str
    places: list[str] | None


class Anchor(NamedTuple):
    name: str
    elo: float
    deviation: float


class Relation(NamedTuple):
    player: str
    other: str
    lead: float
    deviation: float


class Meeting(NamedTuple):
    player: str
    opponent: str
    wins: int
    draws: int
    losses: int


class Superiority(NamedTuple):
    player: str
    opponent: str
    superiority: float


class Misfit(NamedTuple):
    player: str
    opponent: str
    wins: int
    draws: int
    losses: int
    expected: float
    z: float
    p_value: float
    significant: bool


class Version(NamedTuple):
    family: str
    place: int
    name: str
    elo: float | None
    low: float | None
    high: float | None
    games: int
    best: bool


class VersionLinks(NamedTuple):
    step: float
    spread: float


class RatingList(Result):
    """The result of `rate`. `cross`, `superiority` and `misfits` are None unless shown."""

    players: list[Player]
    matchups: list[Matchup]
    pools: list[Pool]
    advantage: Estimate | None
    first_move: Literal[
        "ignored", "given", "fitted", "needed", "unclear", "harmless", "undetermined"
    ]
    games: int
    skipped: int
    skipped_by_reason: list[Skipped]
    repeats: int
    pairs: int
    anchors: list[Anchor]
    relations: list[Relation]
    estimate: Literal["reduced", "ml"]
    confidence: float
    samples: int
    method: Literal["bayes", "bootstrap"]
    cross: list[Meeting] | None
    superiority: list[Superiority] | None
    misfits: list[Misfit] | None
    versions: list[Version] | None
    version_links: VersionLinks | None

    @cached_property
    def by_name(self) -> dict[str, Player]:
        """The players, under their names."""
        return {player.name: player for player in self.players}


class HeadToHead(NamedTuple):
    wins: int
    draws: int
    losses: int
    pairs: list[float]
    singles: list[float]


class Comparison(Result):
    """The result of `compare`."""

    player: str
    opponent: str
    difference: Estimate
    superiority: float | None
    expected_score: float | None
    head_to_head: HeadToHead
    confidence: float
