"""A table in memory gives what the same cells give in a file."""

import datetime
import pickle
from collections import namedtuple
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import plymeter
import polars as pl
import pyarrow as pa
import pyarrow.dataset
import pyarrow.parquet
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


def frame(games, **options):
    return pd.DataFrame(games, columns=HEADERS, **options)


def polars(games):
    return pl.DataFrame(games, schema=HEADERS, orient="row")


def arrow(games):
    return pa.table(dict(zip(HEADERS, zip(*games, strict=True), strict=True)))


def data_set(games):
    pyarrow.parquet.write_table(arrow(games), "games.parquet", row_group_size=5000)
    return pyarrow.dataset.dataset("games.parquet")


SOURCES = {
    "pandas": frame,
    "objects": lambda games: frame(games, dtype=object),
    "strided": lambda games: frame([game for game in games for _ in "12"], dtype=object)[::2],
    "categories": lambda games: frame(games).astype("category"),
    "nullable": lambda games: frame(games).astype("string"),
    "indexed": lambda games: frame(games).set_index(["white", "black"]),
    "unused columns": lambda games: frame(games).assign(notes=[[]] * len(games)),
    "polars": polars,
    "polars categories": lambda games: polars(games).cast(pl.Categorical),
    "lazy": lambda games: polars(games).lazy(),
    "arrow": arrow,
    "arrow chunks": lambda games: pa.concat_tables([arrow(games[:4]), arrow(games[4:])]),
    "arrow slice": lambda games: arrow([("other", "names", "0-1"), *games]).slice(1),
    "arrow categories": lambda games: pa.Table.from_pandas(frame(games).astype("category")),
    "arrow batch": lambda games: arrow(games).to_batches()[0],
    "arrow stream": lambda games: arrow(games).to_reader(),
    "arrow data set": data_set,
    "tuples": tuple,
    "generator": lambda games: map(list, games),
    "array": lambda games: frame(games).to_numpy(),
    "named tuples": lambda games: map(Game._make, games),
    "dataclasses": lambda games: [Record(*game) for game in games],
    "mappings": lambda games: [
        {header: cell for header, cell in Game(*game)._asdict().items() if cell} for game in games
    ],
    "headers": lambda games: [SimpleNamespace(headers=Game(*game)._asdict()) for game in games],
    "columns": lambda games: frame(games).to_dict("list"),
}


@pytest.mark.parametrize("copies", [1, 10_000])
@pytest.mark.parametrize("source", SOURCES)
def test_each_kind_of_source(source, copies):
    games = GAMES * copies
    frame(games).to_csv("games.csv", index=False)
    # With an advantage, the sides must be right too.
    ratings = plymeter.rate(SOURCES[source](games), advantage=30)
    expected = plymeter.rate(Path("games.csv"), advantage=30)
    assert (ratings.players, ratings.games) == (expected.players, 5 * copies)
    assert [skipped[:3] for skipped in ratings.skipped_by_reason] == [
        ("no_result", copies, "row 6 of the table"),
        ("missing_name", copies, "row 7 of the table"),
    ]


def test_arrow_names_of_any_length_stay_apart():
    names = ["x" * length + last for length in range(20) for last in "ab"]
    games = [(name, "base", "draw") for name in names] * 300
    assert plymeter.rate(arrow(games)).players == plymeter.rate(games).players


@pytest.mark.parametrize("read", [pd.read_csv, pl.read_csv])
@pytest.mark.parametrize("name", ["arena", "drawadd", "left_right", "one_hot"])
def test_each_layout(name, read):
    path = ROOT / "tests" / "files" / "data" / "csv" / f"{name}.csv"
    assert plymeter.rate(read(path)).players == plymeter.rate(path).players
    header, *rows = path.read_text().splitlines()
    Path("long.csv").write_text("\n".join([header, *rows * 4000]))
    assert plymeter.rate(read("long.csv")).players == plymeter.rate("long.csv").players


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


@pytest.mark.filterwarnings("ignore:.*epoch")
@pytest.mark.parametrize("orient", ["columns", "index", "split", "records", "table"])
def test_json_as_pandas_writes_it(orient):
    games = frame(GAMES).assign(date=pd.date_range("2025-12-30", periods=len(GAMES)))
    games.to_json("games.json", orient=orient)
    options = {"since": "2026", "samples": 0}
    from_file, from_frame = plymeter.rate("games.json", **options), plymeter.rate(games, **options)
    assert from_file.matchups == from_frame.matchups
    assert (from_file.games, from_file.skipped) == (3, 2)


def test_a_parquet_path_says_how_to_load_it():
    pyarrow.parquet.write_table(arrow(GAMES), "games.parquet")
    with pytest.raises(plymeter.InputError, match="read_table"):
        plymeter.rate("games.parquet")


def test_a_fraction_is_no_number_of_games():
    counts = {"first": ["a"], "second": ["b"], "wins": [12.125], "losses": [7]}
    pd.DataFrame(counts).to_csv("counts.csv")
    for source in counts, pd.DataFrame(counts), pa.table(counts), "counts.csv":
        with pytest.raises(plymeter.InputError, match=r"'12\.125' .* not a whole number"):
            plymeter.rate(source)


CLOCKED = {
    "white": ["a", "b", "a", "b", "a"],
    "black": ["b", "a", "b", "a", "b"],
    "winner": [0, 0, 1, 2, 0],
    "clock": [60.0, 60.0, 60.0, 300.0, None],
}


def test_where_takes_a_mapping():
    for where, games in ({"clock": 60.0}, 3), ({"clock": [300, None]}, 2), ("clock!=60", 2):
        assert plymeter.rate(CLOCKED, where=where, input_results=(0, 2, 1)).games == games


def test_split_by_gives_a_list_for_each_value():
    lists = plymeter.rate(pd.DataFrame(CLOCKED), split_by="clock", input_results="0,2,1")
    assert [(value, each.games) for value, each in lists.items()] == [
        ("60", 3),
        ("", 1),
        ("300", 1),
    ]
    alone = plymeter.rate(CLOCKED, where={"clock": 60}, input_results="0,2,1")
    assert lists["60"].players == alone.players
    assert list(lists.to_pandas()["list"]) == ["60", "60", "", "", "300", "300"]
    assert pickle.loads(pickle.dumps(lists))["60"].players == alone.players
    assert "Ratings by clock" in lists.to_svg() and "No clock" in lists.to_html()


def test_a_frame_with_dates_is_rated_over_time_and_predicted():
    days = pd.date_range("2020-01-01", periods=400)
    winners = (["net 1"] * 4 + ["net 2"]) * 40 + (["net 2"] * 4 + ["net 1"]) * 40
    frame = pd.DataFrame({"date": days, "first": "net 1", "second": "net 2", "winner": winners})
    # With no anchor, both players might have risen or fallen together.
    period = {"change_since": days[100].date(), "anchors": {"net 2": 0}}
    ratings = plymeter.rate(frame, over_time=True, **period)
    assert ratings.players[0].name == "net 2" and ratings.by_name["net 1"].change.high < 0
    assert ratings.by_name["net 1"].curve[-1].date.startswith("2021-02")
    [game] = plymeter.predict(frame, over_time=True, pairing="net 2,net 1").predictions
    assert game.win > 0.6
    scores = plymeter.predict(frame, test_from=2021, over_time=True)
    assert (scores.games, scores.accuracy) == (34, 27 / 34) and scores.calibration[0].from_ >= 0.6
    versions = plymeter.rate(frame, link_versions=True).to_pandas("versions")
    assert list(versions["family"]) == ["net", "net"]
