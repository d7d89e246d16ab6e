"""Results in notebooks, files and other processes."""

import pickle
from pathlib import Path

import nbformat
import pandas as pd
import plymeter
from nbclient import NotebookClient
from support import duel


def test_frames_have_the_fields_of_the_json():
    ratings = plymeter.rate("examples/gikou.csv", samples=0)
    assert list(ratings.to_pandas()) == list(ratings.to_dict()["players"][0])
    assert ratings.to_pandas()["low"].dtype == float
    assert ratings.to_pandas("matchups").equals(pd.DataFrame(ratings.matchups))


def test_names_stay_text_and_long_tables_are_cut():
    games = [("<script>alert(1)</script>", f"p{number}", 900, 0, 1) for number in range(100)]
    ratings = plymeter.rate(games, samples=0)
    page = ratings._repr_html_()
    assert "<script" not in page and "&lt;script&gt;" in page
    assert "41 more rows" in page and "41 more rows" in repr(ratings)
    assert "more rows" not in str(ratings)


def test_saving():
    ratings = plymeter.rate("examples/gikou.csv", report="first.html")
    for name in "plot.svg", "plot.png", "second.html":
        ratings.save(name)
    assert Path("plot.svg").read_text() == ratings.to_svg()
    assert Path("plot.png").read_bytes().startswith(b"\x89PNG")
    assert Path("first.html").read_text() == Path("second.html").read_text() == ratings.to_html()


def test_pickling():
    ratings = plymeter.rate("examples/gikou.csv")
    copy = pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(ratings))))
    assert (copy.players, copy.games, str(copy)) == (ratings.players, ratings.games, str(ratings))
    assert copy.to_pandas().equals(ratings.to_pandas())
    assert copy._repr_html_() == ratings._repr_html_()


def test_a_real_notebook_shows_progress_a_table_and_a_plot():
    slow = duel(games=20, concurrency=1, options={"Delay": 2})
    cell = nbformat.v4.new_code_cell(f"import plymeter\nplymeter.match(**{slow!r})")
    NotebookClient(nbformat.v4.new_notebook(cells=[cell])).execute()
    shown = {output.output_type: output.get("data") for output in cell.outputs}
    assert shown["display_data"] == {"text/plain": ""}
    assert all(part in shown["execute_result"]["text/html"] for part in ["<table", "new", "<img"])
