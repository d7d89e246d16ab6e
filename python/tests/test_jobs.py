"""Each job gives what its command gives, and its types are true."""

import io
import types
import typing

import numpy as np
import pandas as pd
import plymeter
import pytest
from plymeter import _core, options, pathology
from support import ENGINE, JOB_NAMES, command, duel

GAMES = "examples/depths.pgn"
SHOWN = ["ratings", "cross", "superiority", "misfits"]
PLAYERS = f"--engine {ENGINE},name=new,depth=4 --engine {ENGINE},name=old,depth=2"
# Each command, and the call that stands for it. Runs share a folder, so their times agree too.
JOBS = {
    f"rate {GAMES}": lambda: plymeter.rate(GAMES),
    f"rate {GAMES} --seed 7 --advantage fit --method bootstrap --top 3": lambda: plymeter.rate(
        GAMES, seed=7, advantage="fit", method="bootstrap", top=3
    ),
    "rate examples/gikou.csv --anchor Try=-5 --anchor Gikou2D5=400,50": lambda: plymeter.rate(
        "examples/gikou.csv", anchors={"Try": -5, "Gikou2D5": (400, 50)}
    ),
    "compare Try Gikou2D5 examples/gikou.csv": lambda: plymeter.compare(
        "Try", "Gikou2D5", "examples/gikou.csv"
    ),
    "sprt --pairs 3,20,50,30,4 --bounds -3,1": lambda: plymeter.sprt(
        pairs=[3, 20, 50, 30, 4], bounds=(-3, 1)
    ),
    f"match --game chess {PLAYERS} --max-plies 60 --games 20 --sprt 0,5 --out run": lambda: (
        plymeter.match(**duel(games=20, sprt=(0, 5), out="run"))
    ),
    f"ladder --game shogi --engine {ENGINE} --depths 1-3 --challenger {ENGINE},depth=2,name=x "
    "--games 60 --precision 30 --out run": lambda: plymeter.ladder(
        game="shogi",
        engine=ENGINE,
        depths=range(1, 4),
        challengers=[{"cmd": ENGINE, "depth": 2, "name": "x"}],
        games=60,
        precision=30,
        out="run",
    ),
    "pathology trees -b 2,3 -g 2-4 -s 0,0.5 --trees 200 --measure-similarity": lambda: (
        pathology.trees(
            branching=[2, 3],
            granularity="2-4",
            similarity=(0, 0.5),
            trees=2e2,
            measure_similarity=True,
        )
    ),
    "pathology threshold -b 2": lambda: pathology.threshold(branching=2),
    "pathology puzzle --heuristic manhattan --depths 1,2": lambda: pathology.puzzle(
        heuristic="manhattan", depths=[1, 2]
    ),
    "pathology thesis --trees 10": lambda: pathology.thesis(trees=10),
    "pathology engine --game chess --engine stockfish --depths 1-3 --judge-depth 6 --margin 5 "
    "--positions 20 --out run": lambda: pathology.engine(
        game="chess",
        engine="stockfish",
        depths=[1, 2, 3],
        judge_depth=6,
        margin=5,
        positions=20,
        out="run",
    ),
}


def check_type(value, annotation, data):
    """`value` is an `annotation`, and holds all of its JSON `data`."""
    origin, arguments = typing.get_origin(annotation), typing.get_args(annotation)
    if origin in (types.UnionType, typing.Union):
        if value is not None or type(None) not in arguments:
            is_mapping = isinstance(value, dict)
            check_type(value, arguments[is_mapping], data)
    elif origin is typing.Literal:
        assert value in arguments
    elif origin is list:
        for item, item_data in zip(value, data, strict=True):
            check_type(item, arguments[0], item_data)
    elif isinstance(value, tuple | plymeter.results.Result):
        hints = {name.rstrip("_"): (name, hint) for name, hint in hints_of(annotation).items()}
        assert type(value) is annotation and set(data) <= set(hints)
        for key, (name, hint) in hints.items():
            check_type(getattr(value, name), hint, data.get(key))
    else:
        assert type(value) is (origin or annotation) and value == data


hints_of = typing.get_type_hints


@pytest.mark.parametrize("line", JOBS, ids=lambda line: line[:24])
def test_a_job_equals_its_command(line):
    result = JOBS[line]()
    assert result.to_dict() == command(line)
    check_type(result, type(result), result.to_dict())
    assert result.to_svg().startswith("<svg") and "<img" in result._repr_html_()
    if "thesis" not in line:
        assert str(result) == command(line, "table").rstrip()
        printed = pd.read_csv(io.StringIO(command(line, "csv")))
        pd.testing.assert_frame_equal(result.to_pandas(), printed, check_dtype=False)
    assert result.to_polars().shape == result.to_pandas().shape


def test_every_part_of_a_rating_list_is_typed():
    ratings = plymeter.rate(GAMES, show=SHOWN)
    check_type(ratings, plymeter.RatingList, ratings.to_dict())
    assert ratings.cross and ratings.superiority and ratings.misfits
    league = plymeter.rate(
        "examples/league.csv", input_column={"first": "Home", "second": "Away", "winner": "Won by"}
    )
    check_type(league, plymeter.RatingList, league.to_dict())
    assert league.skipped_by_reason[0].reason == "no_result"


@pytest.mark.parametrize("job", JOB_NAMES)
def test_typed_keywords_are_the_flags(job):
    typed = getattr(options, f"{job.title()}Options").__optional_keys__
    flags = {name for name, _ in _core.describe(job)}
    # These choose the type of the result, and so are in the signature.
    choosing = {"rate": {"split_by", "over_time"}, "predict": {"test_from"}}.get(job, set())
    assert typed - {"progress"} == flags - choosing
    function = getattr(plymeter, job, None) or getattr(pathology, job)
    assert all(f"    {name}: " in function.__doc__ for name in flags)
    assert "--" not in function.__doc__


def test_keywords_replace_the_keys_of_a_file(folder):
    (folder / "match.toml").write_text(
        f"game = 'shogi'\ngames = 100\ndepth = 2\nformat = 'csv'\nplot = 'match.svg'\n"
        f"[[engine]]\ncmd = '{ENGINE}'\nname = 'a'\n[[engine]]\ncmd = '{ENGINE}'\nname = 'b'\n"
    )
    result = plymeter.match("match.toml", games=4, options={"Seed": 3}, max_plies=20)
    assert (result.games, result.engines[1].limit) == (4, "depth=2")
    assert (folder / "match.svg").exists()


def test_false_replaces_a_files_true(folder):
    (folder / "match.toml").write_text("game = 'chess'\ngauntlet = true\ndepth = 1\nmax_plies = 10")
    engines = [{"cmd": ENGINE, "name": name} for name in "abc"]
    assert plymeter.match("match.toml", engines=engines).games == 200
    assert plymeter.match("match.toml", engines=engines, gauntlet=False).games == 300


def test_a_name_may_begin_with_an_at_sign_and_a_path_is_a_file_of_names(folder):
    games = [("@a", "b", 2, 1, 1), ("b", "c", 2, 1, 1), ("c", "@a", 2, 1, 1)]
    (folder / "names").write_text("@a\n")
    for exclude in "@a", ["@a"], folder / "names", "@names":
        assert set(plymeter.rate(games, exclude=exclude).by_name) == {"b", "c"}


def test_numpy_values_are_numbers():
    given = plymeter.rate(GAMES, seed=np.uint64(2**63), top=np.int32(2), ignore_draws=np.True_)
    assert given.to_dict() == command(f"rate {GAMES} --seed {2**63} --top 2 --ignore-draws")


def test_a_duel_has_the_testers_figures_and_a_verdict_can_be_required():
    result = plymeter.match(**duel(sprt=(0, 100), require="pass", out="run"))
    assert result.duel.difference == result.difference
    assert result.duel.score.wins == result.by_name["new"].wins
    assert plymeter.sprt("run").duel == result.duel
    assert str(result).startswith("new vs old\nElo      | +")
    with pytest.raises(plymeter.RunError, match="the test has passed"):
        plymeter.match(**duel(sprt=(0, 100), require="fail", out="run"))
    with pytest.raises(plymeter.RunError, match="the test is undecided"):
        plymeter.sprt(games=(1, 2, 3), require="pass")
