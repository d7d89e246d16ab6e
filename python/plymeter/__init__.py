"""How strong is this engine, and does searching deeper pay?

Each function is the command of the same name, with its flags as keywords:

    ratings = plymeter.rate("games.pgn", anchors={"Stockfish": 3500})
    ratings.to_pandas()
"""

from plymeter import _core, pathology
from plymeter._jobs import compare, ladder, match, predict, rate, resume, sprt, tune
from plymeter.errors import Error, InputError, RunError, UsageError
from plymeter.results import (
    Comparison,
    LadderResult,
    MatchResult,
    Predictions,
    RatingList,
    RatingLists,
    RatingsOverTime,
    Scores,
    SprtResult,
    TuneResult,
)

__version__: str = _core.VERSION

__all__ = [
    "Comparison",
    "Error",
    "InputError",
    "LadderResult",
    "Predictions",
    "RatingsOverTime",
    "Scores",
    "TuneResult",
    "MatchResult",
    "RatingList",
    "RatingLists",
    "RunError",
    "SprtResult",
    "UsageError",
    "compare",
    "ladder",
    "predict",
    "tune",
    "match",
    "pathology",
    "rate",
    "resume",
    "sprt",
]
