"""An exception says what is wrong, in Python's words."""

import logging
import re

import pandas as pd
import plymeter
import pytest
from plymeter import InputError, RunError, UsageError, pathology, rate
from support import duel

GAMES = "examples/gikou.csv"
CASES = [
    (lambda: rate(GAMES, sample=0), TypeError, "'sample'; did you mean 'samples'?"),
    (lambda: rate(GAMES, samples=-1), UsageError, "`samples` cannot be '-1'"),
    (lambda: rate(GAMES, top=1.5), UsageError, "`top` cannot be '1.5'"),
    (lambda: rate(GAMES, top=0), UsageError, "`top` must be from 1 to"),
    (lambda: rate(GAMES, format="csv"), TypeError, "unexpected keyword argument 'format'"),
    (lambda: rate(GAMES, ignore_draws="no"), UsageError, "`ignore_draws` cannot be 'no'"),
    (lambda: rate(GAMES, show="superiority", samples=0), UsageError, "leave out `samples=0`"),
    (lambda: rate(GAMES, min_games=999), InputError, "`min_games` hides everyone"),
    (lambda: rate(GAMES, anchors={"Tri": 0}), InputError, 'the closest is "Try"'),
    (lambda: rate(GAMES, plot="plot.gif"), UsageError, "`plot` needs a file name"),
    (lambda: rate("absent.pgn"), FileNotFoundError, "absent.pgn"),
    (lambda: rate(7), TypeError, "not from int"),
    (lambda: rate([]), InputError, "empty"),
    (lambda: rate([("a", "b")]), InputError, "(first, second, winner)"),
    (lambda: rate([("a", "b", "1-0"), ("a", "b", "c")]), InputError, "row 2 of the table"),
    (lambda: rate({"white": ["a"], "black": ["b"], "result": []}), InputError, "differ in length"),
    (lambda: rate(pd.DataFrame({"x": [1]})), InputError, "The columns are 'x'"),
    (lambda: rate(pd.DataFrame(columns=["white", "black", "result"])), InputError, "no game"),
    (lambda: rate(GAMES).to_pandas("games"), UsageError, "it has players, matchups"),
    (lambda: rate(GAMES).player, AttributeError, "no attribute 'player'"),
    (lambda: plymeter.match(game="chess"), UsageError, "`engines`"),
    (lambda: plymeter.match(**duel(), client="address"), TypeError, "dask.distributed.Client"),
    (lambda: plymeter.match(game="chess", engines=["./a", "./b"], depth=1), RunError, "'./a'"),
    (lambda: pathology.trees(branching=1), UsageError, "branching"),
]


@pytest.mark.parametrize(("call", "exception", "text"), CASES, ids=[case[2] for case in CASES])
def test_mistake(call, exception, text):
    with pytest.raises(exception, match=re.escape(text)) as caught:
        call()
    assert "--" not in str(caught.value)


def test_notes_are_logged_and_kept(caplog):
    ratings = rate([("a", "b", "1-0"), ("a", "b", "0-1"), ("a", "b", None)])
    assert "skipped 1 game" in ratings.notes[0]
    assert caplog.record_tuples == [("plymeter", logging.WARNING, note) for note in ratings.notes]
