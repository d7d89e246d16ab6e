"""Ladders and move error by depth, on Stockfish and on Fairy-Stockfish's shogi."""

import chess
import chess.engine


def test_a_challenger_at_depth_5_is_placed_between_depths_4_and_6(plymeter):
    result = plymeter(
        "ladder --game chess --engine stockfish --depths 2,4,6 --anchor stockfish-d4=2000"
        " --challenger stockfish,name=mine,depth=5 --precision 60 --option Hash=1"
    )
    (mine,) = result["challengers"]
    assert 4 < mine["level"] < 6
    assert max(mine["high"] - mine["elo"], mine["elo"] - mine["low"]) <= 60
    nodes = [rung["nodes_per_move"] for rung in result["rungs"]]
    assert nodes == sorted(nodes)


def test_a_ladder_is_the_same_at_any_concurrency(plymeter):
    line = "ladder --game chess --engine stockfish --depths 1-3 --games 80 --option Hash=1"
    one, three = (plymeter(f"{line} --concurrency {n} --out {n}") for n in (1, 3))
    assert one["players"] == three["players"]


def test_depth_gains_in_shogi(plymeter):
    result = plymeter("ladder --game shogi --engine fairy-stockfish --depths 1,4 --games 60")
    assert result["steps"][0]["verdict"] == "gains"


def test_stockfish_repeats_its_worse_choices_from_the_epd_alone(plymeter, tmp_path):
    plymeter(
        "match --game chess --engine stockfish --engine stockfish --depth 3 --games 10 --out g"
    )
    result = plymeter(
        "pathology engine --game chess --engine stockfish --depths 1,3,6 --judge-depth 10"
        " --records g --positions 100 --out run"
    )
    assert result["overall"]["pathology"] < 1
    lines = (tmp_path / "run" / "worse.epd").read_text().splitlines()
    assert len(lines) == len(result["worse"]) > 0
    with chess.engine.SimpleEngine.popen_uci("stockfish") as engine:
        for line, case in zip(lines, result["worse"], strict=True):
            board, operations = chess.Board.from_epd(line)
            limit = chess.engine.Limit(depth=case["deep"]["depth"])
            assert [engine.play(board, limit, game=line).move] == operations["am"]


def test_shallow_shogi_moves_lose_something(plymeter):
    line = "pathology engine --game shogi --engine fairy-stockfish --depths 1-3 --judge-depth 7"
    result = plymeter(f"{line} --positions 30")
    assert result["positions"] == 30
    assert result["depths"][0]["loss"] > 0
