"""Other packages' ratings over time, given the settings that plymeter has estimated."""

import importlib
import importlib.util
import math
from collections.abc import Callable, Sequence
from typing import Any

from bench.records import Game

ELO_PER_LOGIT = 400 / math.log(10)
# From the first player's side.
Expectation = Callable[[Game], float]
Fit = Callable[[Sequence[Game], Any], Expectation]


def whr(games: Sequence[Game], training: Any) -> Expectation:
    package = importlib.import_module("whr")
    base = package.Base(w2=training["drift"] ** 2 / 365.25)
    for game in games:
        winner, day = "WDB"[round(2 * game.points)], game.day.toordinal()
        base.create_game(game.first, game.second, winner, day, _advantage(game, training))
    base.iterate_until_converge(verbose=False)
    ratings = package.Evaluate(base)

    def expectation(game: Game) -> float:
        first, second = (ratings.get_rating(name, game.day.toordinal()) or 0 for name in game[1:3])
        lead = first - second + _advantage(game, training)
        return 1 / (1 + math.exp(-lead / ELO_PER_LOGIT))

    return expectation


def _advantage(game: Game, training: Any) -> float:
    return 0 if game.neutral else float(training["advantage"])


def kickscore(games: Sequence[Game], training: Any) -> Expectation:
    package = importlib.import_module("kickscore")
    # Its usual model is a probit, whose unit is about 1.7 logits.
    unit, start = 1.7 * ELO_PER_LOGIT, games[0].day
    has_draws = any(game.points == 0.5 for game in games)
    margin = math.atanh(training["draw_rate"]) * 2 / 1.7
    model = package.TernaryModel(margin=margin) if has_draws else package.BinaryModel()
    model.add_item("home", kernel=package.kernel.Constant(var=1))

    def sides(game: Game) -> tuple[list[str], list[str], float]:
        years = (game.day - start).days / 365.25
        for name in {game.first, game.second} - model.item.keys():
            first = (training["newcomer_spread"] / unit) ** 2
            walk = package.kernel.Wiener((training["drift"] / unit) ** 2, t0=years, var_t0=first)
            model.add_item(name, kernel=walk)
        return [game.first] + ["home"] * (not game.neutral), [game.second], years

    for game in games:
        first, second, years = sides(game)
        tie = {"tie": True} if game.points == 0.5 else {}
        model.observe(*((first, second) if game.points else (second, first)), t=years, **tie)
    model.fit()

    def expectation(game: Game) -> float:
        first, second, years = sides(game)
        chances = model.probabilities(first, second, t=years)
        return float(1 + chances[0] - chances[-1]) / 2

    return expectation


def installed() -> list[Fit]:
    return [fit for fit in (kickscore, whr) if importlib.util.find_spec(fit.__name__)]
