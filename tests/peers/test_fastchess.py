"""The same arguments give the same lines and games as fastchess 1.8.2, if that is on PATH."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PLYMETER = ROOT / "target" / "release" / "plymeter"
pytestmark = pytest.mark.skipif(not shutil.which("fastchess"), reason="fastchess is not on PATH")

FIRST_MOVES = ["e4", "d4", "c4", "Nf3", "g3", "b3", "f4", "Nc3"]
REPLIES = ["e6", "d6", "c6", "Nf6", "g6"]
BOOKS = {
    "book.pgn": "".join(
        f'[Event "?"]\n\n1. {first} {reply} 2. h3 a6 *\n\n'
        for first in FIRST_MOVES
        for reply in REPLIES
    ),
    "book.epd": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3 0 1\n"
    "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - hmvc 2; fmvn 3;\n"
    "rnbqkb1r/pp2pppp/3p1n2/8/3NP3/8/PPP2PPP/RNBQKB1R w KQkq - 1 35\n"
    "8/5pk1/6p1/3r4/8/4R1P1/5PK1/8 b - -\n"
    "8/8/4k3/3p4/3K4/8/3BN3/7r w - - 4 60\n",
    "960.epd": "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1\n"
    "rkrbbqnn/pppppppp/8/8/8/8/PPPPPPPP/RKRBBQNN w KQkq - 0 1\n"
    "nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w GBgb - 0 1\n",
}
PGN = "-openings file=book.pgn format=pgn"
EPD = "-openings file=book.epd format=epd"
TABLES = os.environ.get("SYZYGY_PATH")
ENDGAMES = pytest.mark.skipif(not TABLES, reason="SYZYGY_PATH names no tables")
CASES = [
    ([4, 3], f"{PGN} order=random -srand 7 -rounds 12 -ratinginterval 4"),
    ([3, 3], f"{PGN} order=random start=38 plies=3 -srand 18446744073709551615 -rounds 6"),
    ([3, 2], f"{EPD} start=4 -rounds 7 -games 1 -reverse"),
    ([3, 2], "-rounds 1 -noswap -report penta=false"),
    ([4, 3, 2], f"{PGN} -rounds 3 -ratinginterval 2"),
    ([4, 3, 2, 1], f"{EPD} -tournament gauntlet -seeds 2 -rounds 2 -output format=cutechess"),
    ([3, 2], "-variant fischerandom -openings file=960.epd -rounds 3"),
    ([5, 4], f"{PGN} -rounds 10 -resign movecount=3 score=400"),
    ([5, 4], f"{PGN} -rounds 10 -resign movecount=2 score=150 twosided=true"),
    ([6, 6], f"{EPD} -rounds 5 -draw movenumber=36 movecount=3 score=60"),
    ([3, 2], f"{PGN} -rounds 5 -maxmoves 21"),
    ([5, 1], f"{PGN} -rounds 40 -sprt elo0=0 elo1=60 alpha=0.05 beta=0.1 -ratinginterval 1"),
    (
        [1, 4],
        f"{PGN} -games 40 -repeat -sprt elo0=0 elo1=90 alpha=0.1 beta=0.1 model=logistic"
        " -rounds 30 -output format=cutechess -scoreinterval 3 -ratinginterval 5",
    ),
    pytest.param([6, 4], f"{EPD} -rounds 5 -tb {TABLES}", marks=ENDGAMES),
    pytest.param([4, 5], f"{EPD} -rounds 5 -tb {TABLES} -tbpieces 3", marks=ENDGAMES),
    pytest.param([5, 5], f"{EPD} -rounds 5 -tb {TABLES} -tbadjudicate DRAW", marks=ENDGAMES),
]


def play(program, folder, depths, flags):
    """The lines that callers read, and the PGN without what depends on the time of day."""
    folder.mkdir(exist_ok=True)
    for name, text in BOOKS.items():
        (folder / name).write_text(text)
    words = []
    for depth in depths:
        words += ["-engine", f"cmd={shutil.which('stockfish')}", f"depth={depth}", "option.Hash=2"]
    words += [*flags.split(), "-pgnout", "file=out.pgn", "nodes=true", "seldepth=true", "pv=true"]
    done = subprocess.run([*program, *words], cwd=folder, capture_output=True, check=True)
    chatter = ("Warning", "Index", "Info", "Position;", "Moves;", "Total", "Loading")
    lines = [it for it in done.stdout.decode().splitlines() if it and not it.startswith(chatter)]
    pgn = re.sub(r'\[(Game\w+|Date|ECO|Opening) ".*\n', "", (folder / "out.pgn").read_text())
    return lines, re.sub(r"\d\.\d{3}s", "0.000s", pgn)


@pytest.mark.parametrize(("depths", "flags"), CASES)
def test_lines_and_games_are_the_same(tmp_path, depths, flags):
    ours = play([PLYMETER, "fastchess"], tmp_path / "ours", depths, flags)
    theirs = play(["fastchess"], tmp_path / "theirs", depths, flags)
    assert ours[0] == theirs[0]
    assert ours[1].splitlines() == theirs[1].splitlines()


def test_each_resumes_the_others_tournament(tmp_path):
    programs = [[PLYMETER, "fastchess"], ["fastchess"]]
    endings = []
    for first, second in [programs, programs[::-1]]:
        folder = tmp_path / str(len(endings))
        play(first, folder, [3, 2], f"{PGN} order=random -srand 3 -rounds 3")
        endings.append(play(second, folder, [], "-config file=config.json -rounds 6"))
    assert endings[0] == endings[1] and endings[0][0][0].startswith("Started game 7 of 12")
