"""Stockfish's games, replayed by python-chess."""

import re
from collections import Counter

import chess.pgn
import pytest

DUEL = "--engine stockfish,name=a --engine stockfish,name=b,depth=3"


def ending(board):
    """The result and its cause, or None while the game goes on."""
    if board.is_checkmate():
        return board.result(), "checkmate"
    draws = {
        "stalemate": board.is_stalemate(),
        "insufficient material": board.is_insufficient_material(),
        "fifty-move rule": board.halfmove_clock >= 100,
        "repetition": board.is_repetition(3),
    }
    return next((("1/2-1/2", cause) for cause, holds in draws.items() if holds), None)


def replay(folder, result):
    """Checks every move and result, and gives each game's moves by its round."""
    games, wins, endings, written = {}, Counter(), Counter(), []
    text = (folder / "games.pgn").read_text()
    causes = iter(re.findall(r"^\{(.*)\} ", text, re.MULTILINE))
    with open(folder / "games.pgn") as file:
        while game := chess.pgn.read_game(file):
            assert not game.errors
            board = game.board()
            for move in game.mainline_moves():
                assert ending(board) is None
                written.append(board.san(move))
                board.push(move)
            score, cause = ending(board)
            assert score == game.headers["Result"]
            assert next(causes) == cause
            endings[cause] += 1
            wins[game.headers.get({"1-0": "White", "0-1": "Black"}.get(score))] += 1
            games[game.headers["Round"]] = board.move_stack
    assert re.findall(r"(\S+) \{", text) == written
    assert len(games) == result["games"]
    assert sorted(endings.values()) == sorted(result["endings"].values())
    assert all(wins[player["name"]] == player["wins"] for player in result["players"])
    return games


@pytest.mark.parametrize("game", ["chess", "chess960"])
def test_every_move_and_result_agree(plymeter, tmp_path, game):
    result = plymeter(f"match --game {game} {DUEL} --depth 2 --games 100 --out run")
    replay(tmp_path / "run", result)
    assert plymeter("rate run")["players"] == result["players"]


def test_endgames_from_a_book_end_by_the_drawing_rules(plymeter, tmp_path):
    book = [
        "8/5k2/8/8/8/2B1N3/8/4K3 b - - 60 70",
        "8/4k3/8/4P3/4K3/8/8/8 b - -",
        "3rk3/8/8/8/8/8/8/3RK3 w - -",
        "r3k2r/pp4pp/8/3pP3/8/8/PP4PP/R3K2R w KQkq d6 0 20",
    ]
    (tmp_path / "book.epd").write_text("\n".join(book))
    result = plymeter(f"match --game chess {DUEL} --depth 2 --book book.epd --out run")
    assert len(replay(tmp_path / "run", result)) == 8
    assert {"fifty_moves", "insufficient_material"} <= set(result["endings"])


def test_fixed_depth_repeats_at_any_concurrency(plymeter, tmp_path):
    line = f"match --game chess {DUEL} --engine stockfish,name=c,depth=1 --depth 2 --games 18"
    one, three = (
        replay(tmp_path / n, plymeter(f"{line} --concurrency {n} --out {n}")) for n in "13"
    )
    assert one == three


def test_a_clock_is_kept(plymeter, tmp_path):
    engines = "--engine stockfish --engine fairy-stockfish"
    clock = "--tc 0.5+0.01 --timemargin 5000"
    replay(tmp_path / "run", plymeter(f"match --game chess {engines} {clock} --games 2 --out run"))


def test_the_wrong_protocol_is_named(plymeter):
    with pytest.raises(RuntimeError, match="a does not speak USI"):
        plymeter(f"match --game shogi {DUEL} --depth 1")
