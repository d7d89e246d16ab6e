"""What the jobs return. Attributes have the names of the JSON's fields."""

from plymeter.results.base import Result
from plymeter.results.lookahead import Paths, Several, Studies, UctCells
from plymeter.results.matches import EnginePathology, LadderResult, MatchResult, SprtResult
from plymeter.results.over_time import RatingsOverTime
from plymeter.results.pathology import Cells, Puzzles, Thesis, Thresholds
from plymeter.results.predict import Predictions, Scores
from plymeter.results.ratings import Comparison, RatingList
from plymeter.results.split import RatingLists
from plymeter.results.tune import TuneResult

__all__ = [
    "Cells",
    "Comparison",
    "EnginePathology",
    "LadderResult",
    "Paths",
    "Several",
    "Studies",
    "UctCells",
    "Predictions",
    "RatingsOverTime",
    "Scores",
    "TuneResult",
    "MatchResult",
    "Puzzles",
    "RatingList",
    "RatingLists",
    "Result",
    "SprtResult",
    "Thesis",
    "Thresholds",
]
