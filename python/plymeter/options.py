"""The types of the jobs' keywords. Their defaults and checks are those of the flags."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import date
from os import PathLike
from typing import Literal, TypeAlias, TypedDict

Path: TypeAlias = str | PathLike[str]
Paths: TypeAlias = Path | Iterable[Path]
Names: TypeAlias = str | Iterable[str]
# A text is read as on the command line: "2-10", "0,0.5,1".
Integers: TypeAlias = int | Iterable[int] | str
Numbers: TypeAlias = float | Iterable[float] | str
Date: TypeAlias = date | str | int
Seconds: TypeAlias = float | str
# A program, "./new,depth=4", or {"cmd": "./new", "depth": 4, "options": {"Hash": 64}}.
Engine: TypeAlias = Path | Mapping[str, object]
Settings: TypeAlias = Mapping[str, object] | Names
Anchors: TypeAlias = Mapping[str, float | tuple[float, float]]
Aliases: TypeAlias = Mapping[str, Names]
# Takes a stage's name, its steps done, and its steps in all or 0. Raising stops the job.
Progress: TypeAlias = Callable[[str, int, int], object]


class _Job(TypedDict, total=False):
    progress: bool | Progress
    plot: Path | None
    report: Path | None
    title: str | None
    plot_size: Integers | None
    plot_title: str | None
    no_caption: bool


class _Compute(_Job, total=False):
    seed: int
    threads: int | None


class _Input(TypedDict, total=False):
    input_format: str | None
    input_column: Settings
    input_results: str | Sequence[object] | None
    ratings_in_names: bool | None
    alias: Aliases | Names
    aliases: Aliases | Paths
    verbose: bool
    include: Paths
    exclude: Paths
    where: Names | Mapping[str, object]
    since: Date | None
    until: Date | None
    ignore_draws: bool
    keep_repeats: bool
    keep_handicap: bool


class _Rating(TypedDict, total=False):
    anchor: Anchors | Names
    anchors: Anchors | Paths
    relations: Paths
    mean: float | None
    advantage: Literal["fit"] | float | None
    estimate: Literal["reduced", "ml"] | None
    confidence: float
    samples: int
    method: Literal["bayes", "bootstrap"]


class _Hypotheses(TypedDict, total=False):
    model: Literal["normalized", "logistic"]
    alpha: float
    beta: float
    stop: Literal["sprt", "bounded"] | None
    require: Literal["pass", "fail"] | None


class _Engines(_Job, total=False):
    game: Literal["chess", "chess960", "shogi"]
    options: Settings
    openings: Path | None
    opening_order: Literal["random", "sequential"]
    opening_plies: int | None
    skip_openings: int | None
    seed: int
    out: Path | None
    concurrency: int | None
    verbose: bool
    move_timeout: Seconds
    start_timeout: Seconds


class _Games(_Engines, total=False):
    games: int | None
    depth: int | None
    depth_option: str | None
    nodes: int | None
    st: Seconds | None
    tc: Seconds | None
    byoyomi: Seconds | None
    timemargin: int | None
    max_plies: int | None
    allow_forfeits: bool
    affinity: bool
    game_files: bool
    tablebases: Paths
    resign: Mapping[str, int] | str | None
    draw: Mapping[str, int] | str | None


class _Trees(_Compute, total=False):
    branching: Integers
    similarity: Numbers
    height: Integers
    depths: Integers | None
    noise: Numbers
    top_share: Numbers
    no_overflow: bool
    backup: Literal["minimin", "minimax"]
    model: Literal["uniform", "walk", "normalised-sum"]
    mix: Literal["random", "edges", "triangular", "smooth"]
    step: Numbers
    method: Literal["auto", "sample"]
    trees: int


class CompareOptions(_Compute, _Input, _Rating):
    pass


class _Linking(TypedDict, total=False):
    drift: float | None
    newcomer_spread: float | None
    link_versions: bool
    families: Path | None


class PredictOptions(CompareOptions, _Linking, total=False):
    over_time: bool
    pairing: Names
    fixtures: Path | None
    neutral: bool
    on: Date | None
    refit_every: int | None


class RateOptions(CompareOptions, _Linking, total=False):
    best_versions: bool
    change_since: Date | None
    curve: Names
    show: Names
    columns: Names
    min_games: int | None
    top: int | None
    pools: int | None
    decimals: int | None


class SprtOptions(_Job, _Input, _Hypotheses, total=False):
    candidate: str | None
    pairs: Integers | None
    games: Integers | None
    bounds: tuple[float, float] | str


class MatchOptions(_Games, _Rating, _Hypotheses, total=False):
    engines: Iterable[Engine]
    gauntlet: bool
    single_games: bool
    sprt: tuple[float, float] | str | None


class LadderOptions(_Games, _Rating, total=False):
    engine: Engine
    depths: Integers | None
    node_counts: Integers | None
    times: Numbers | None
    challengers: Engine | Iterable[Engine]
    precision: float | None


class TuneOptions(_Games, total=False):
    engine: Engine
    params: Path | None
    param: Names
    method: Literal["model", "spsa"]
    verify: bool
    sprt: tuple[float, float] | str | None


class ResumeOptions(_Job, total=False):
    games: int | None
    positions: int | None
    concurrency: int | None
    allow_forfeits: bool
    game_files: bool
    engines: Engine | Iterable[Engine]
    gauntlet: bool
    require: Literal["pass", "fail"] | None
    depths: Integers | None
    node_counts: Integers | None
    times: Numbers | None
    challengers: Engine | Iterable[Engine]
    precision: float | None
    verify: bool


class TreesOptions(_Trees, total=False):
    granularity: Integers
    measure_similarity: bool


class ThresholdOptions(_Trees, total=False):
    level: Numbers
    limit: int


class PuzzleOptions(_Compute, total=False):
    moves: Names
    all_variants: bool
    heuristic: Names
    granularity: Integers | None
    depths: Integers
    noise: Numbers
    draws: int


class PathsOptions(_Compute, total=False):
    scenarios: Path | None
    problems: int | None
    depths: Integers


class MctsOptions(_Compute, total=False):
    branching: Integers
    critical: Numbers
    exploration: Numbers
    iterations: Integers
    noise: Numbers | None
    evaluations: Path | None
    height: Integers
    backup: Names
    trees: int


class GameOptions(_Compute, total=False):
    game: Literal["splitting", "kalah"]
    depths: Integers | None
    backup: Names
    branching: Integers | None
    height: Integers | None
    boards: int | None
    pits: Integers | None
    seeds: Integers | None


class ThesisOptions(_Compute, total=False):
    out: Path | None
    trees: int


class EngineOptions(_Engines, total=False):
    engine: Engine
    depths: Integers
    positions: int
    records: Paths
    judge: Engine | None
    judge_depth: int | None
    judge_nodes: int | None
    margin: int
    cap: int
    confidence: float
