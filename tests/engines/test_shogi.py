"""Fairy-Stockfish's games, replayed by cshogi."""

from collections import Counter

import cshogi
import cshogi.CSA

DUEL = "--game shogi --engine fairy-stockfish,name=a --engine fairy-stockfish,name=b"


def position(board):
    return board.sfen().rpartition(" ")[0]


def ending(board, seen, max_plies):
    """The marker and the winner that the rules give here, or None while the game goes on."""
    mover, other = cshogi.BLACK_WIN + board.turn, cshogi.WHITE_WIN - board.turn
    if board.is_game_over():
        return "%TORYO", other
    if seen[position(board)] == 4:
        return {
            cshogi.REPETITION_WIN: (f"%{'-+'[board.turn]}ILLEGAL_ACTION", mover),
            cshogi.REPETITION_LOSE: (f"%{'+-'[board.turn]}ILLEGAL_ACTION", other),
        }.get(board.is_draw(), ("%SENNICHITE", cshogi.DRAW))
    return ("%MAX_MOVES", cshogi.DRAW) if seen.total() > max_plies else None


def replay(folder, result, max_plies=320):
    """Checks every move and result, and gives each game's players, start and moves."""
    games, wins = [], Counter()
    for game in cshogi.CSA.Parser.parse_file(str(folder / "games.csa")):
        board = cshogi.Board(game.sfen)
        seen = Counter([position(board)])
        for move in game.moves:
            assert ending(board, seen, max_plies) is None
            assert move in list(board.legal_moves)
            board.push(move)
            seen[position(board)] += 1
        marker, winner = ending(board, seen, max_plies) or ("%TORYO", cshogi.WHITE_WIN - board.turn)
        assert game.endgame == marker
        assert game.win == winner
        wins[[None, *game.names][winner]] += 1
        games.append((game.names, game.sfen, game.moves))
    assert len(games) == result["games"]
    assert all(wins[player["name"]] == player["wins"] for player in result["players"])
    return games


def test_every_move_and_result_agree(plymeter, tmp_path):
    result = plymeter(f"match {DUEL},depth=2 --depth 1 --games 30 --out run")
    replay(tmp_path / "run", result)
    assert plymeter("rate run")["players"] == result["players"]


def test_a_book_position_survives_the_record(plymeter, tmp_path):
    sfen = "ln1g3nl/1r3kg2/p2pppspp/2p3p2/1p5P1/2P1P4/PPS+bGPP1P/7R1/LN1K3NL w 2SBGp 1"
    (tmp_path / "book.sfen").write_text(sfen)
    result = plymeter(f"match {DUEL} --nodes 300 --book book.sfen --max-plies 60 --out run")
    assert [game[1] for game in replay(tmp_path / "run", result, 60)] == [sfen] * 2


def test_byoyomi_is_kept(plymeter, tmp_path):
    clock = "--byoyomi 0.05 --timemargin 5000 --max-plies 40"
    replay(tmp_path / "run", plymeter(f"match {DUEL} {clock} --games 2 --out run"), 40)
