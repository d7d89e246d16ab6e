"""A table in memory gives what the same cells give in a file."""

import datetime
from collections import namedtuple
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import plymeter
import polars as pl
import pytest
from support import ROOT

GAMES = [
    ("技巧", "b", "1-0"),
    ("b", "技巧", "draw"),
    ("b", "c, d", "b"),
    ("c, d", "b", "1-0"),
    ("c, d", "技巧", "1/2-1/2"),
    ("技巧", "c, d", None),
    (None, "b", "1-0"),
]
HEADERS = ["white", "black", "result"]
Game = namedtuple("Game", HEADERS)


@dataclass
class Record:
    white: str
    black: str
    result: str


def frame(**options):
    return pd.DataFrame(GAMES, columns=HEADERS, **options)


def polars():
    return pl.DataFrame(GAMES, schema=HEADERS, orient="row")


SOURCES = {
    "pandas": frame,
    "objects": lambda: frame(dtype=object),
    "categories": lambda: frame().astype("category"),
    "nullable": lambda: frame().astype("string"),
    "indexed": lambda: frame().set_index(["white", "black"]),
    "unused columns": lambda: frame().assign(notes=[[]] * len(GAMES)),
    "polars": polars,
    "polars categories": lambda: polars().cast(pl.Categorical),
    "lazy": lambda: polars().lazy(),
    "tuples": lambda: GAMES,
    "generator": lambda: (list(game) for game in GAMES),
    "array": lambda: frame().to_numpy(),
    "named tuples": lambda: map(Game._make, GAMES),
    "dataclasses": lambda: [Record(*game) for game in GAMES],
    "mappings": lambda: [{k: v for k, v in Game(*game)._asdict().items() if v} for game in GAMES],
    "headers": lambda: [SimpleNamespace(headers=Game(*game)._asdict()) for game in GAMES],
    "columns": lambda: frame().to_dict("list"),
}


@pytest.mark.parametrize("source", SOURCES)
def test_each_kind_of_source(source):
    frame().to_csv("games.csv", index=False)
    ratings, expected = plymeter.rate(SOURCES[source]()), plymeter.rate(Path("games.csv"))
    assert (ratings.players, ratings.games, ratings.skipped) == (expected.players, 5, 2)


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv])
@pytest.mark.parametrize("name", ["arena", "drawadd", "left_right", "one_hot"])
def test_each_layout(name, read):
    path = ROOT / "tests" / "files" / "data" / "csv" / f"{name}.csv"
    assert plymeter.rate(read(path)).players == plymeter.rate(path).players


def test_counts_may_be_floats_and_names_numbers():
    counts = pd.DataFrame({"first": [1, 2], "second": [2, 3], "wins": [3e3, 1], "losses": [1, 2]})
    expected = plymeter.rate([("1", "2", 3000, 0, 1), ("2", "3", 1, 0, 2)]).players
    assert plymeter.rate(counts).players == expected
    assert plymeter.rate(pl.DataFrame(counts.to_dict("list"), strict=False)).players == expected
    assert plymeter.compare(1, 2, counts).head_to_head.wins == 3000


def test_many_rows_with_objects_of_their_own():
    games = [
        (f"p{n % 301}", f"p{n * 7 % 293 + 301}", ["1-0", "0-1"][n % 11 % 2]) for n in range(300_000)
    ]
    table = pd.DataFrame(games, columns=HEADERS)
    table.to_csv("games.csv", index=False)
    expected = plymeter.rate("games.csv", samples=0).players
    for source in games, table, pl.read_csv("games.csv"):
        assert plymeter.rate(source, samples=0).players == expected


def test_dates_columns_and_aliases():
    options = {
        "input_column": {"first": "Home", "second": "Away", "winner": "Won by", "date": "Played"},
        "aliases": {"Alder, the 2nd": ["Alder 2", "alder 2", "Alder2"]},
        "since": datetime.date(2026, 1, 24),
    }
    expected = plymeter.rate("examples/league.csv", **options)
    assert (expected.games, expected.by_name["Alder, the 2nd"].games) == (7, 5)
    for table in (
        pd.read_csv("examples/league.csv", parse_dates=["Played"]),
        pl.read_csv("examples/league.csv", try_parse_dates=True),
    ):
        assert plymeter.rate(table, **options).players == expected.players


def test_several_paths_and_one_that_looks_like_a_flag():
    Path("examples/gikou.csv").rename("--top.csv")
    both = plymeter.rate(iter(["--top.csv", Path("examples/depths.pgn")]), samples=0)
    assert len(both.pools) == 2


def test_sprt_reads_a_table():
    result = plymeter.sprt([("new", "old", 60, 30, 10)], candidate="new")
    assert result.llr == plymeter.sprt(games=(10, 30, 60)).llr > 0
