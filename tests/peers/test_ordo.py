"""The same switches give the same list as Ordo 1.2.6, if that is on PATH."""

import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

PLYMETER = Path(__file__).parents[2] / "target" / "release" / "plymeter"
pytestmark = pytest.mark.skipif(not shutil.which("ordo"), reason="Ordo is not on PATH")

FILES = {
    "anchors.csv": '"Engine 1",2500\n"Engine 7",2380.5\n',
    "loose.csv": '"Engine 1",2500,30\n"Engine 2",2300,80\n"Engine 3",2400,15\n',
    "relations.csv": '"Engine 4","Engine 5",40,25\n"Winner","Engine 6",100,60\n',
    "synonyms.csv": '"Engine 1","Engine 8"\n',
    "some.txt": "".join(f'"Engine {number}"\n' for number in range(2, 9)),
    "list.txt": "games.pgn\n",
}
EVERY_COLUMN = "-U 0,1,3,4,5,7,8,9,10,11,13,14"
SWITCHES = [
    EVERY_COLUMN,
    "-a 0 -A Engine_3 -W -D",
    "-a 1500 -A Engine_3 -V -w 35 -d 20 -z 200.24 -N 2,1",
    # Without -M, Ordo stops short of the best fit to several anchors.
    "-m anchors.csv -W -M",
    "-y loose.csv",
    "-y loose.csv -D -W",
    "-r relations.csv -d 30",
    "-r relations.csv -R -t 60 -D",
    "-M -D",
    "-M -d 70 -W",
    "-w 20 -u 10 -d 40 -k 5",
    "-Y synonyms.csv -X",
    "-i some.txt",
    "-x some.txt -P list.txt",
]


def write_pool(folder, seed):
    chance = random.Random(seed)
    players = {f"Engine {number}": chance.gauss(0, 120) for number in range(12 + 9 * seed)}
    games = []
    for _ in range(40 * len(players)):
        white, black = chance.sample(list(players), 2)
        # These two are synonyms. Ordo would count the games of a player against itself.
        if {white, black} == {"Engine 1", "Engine 8"}:
            continue
        expected = 1 / (1 + 10 ** ((players[black] - players[white] - 30) / 400))
        points = sum(chance.random() < expected for _ in range(2))
        games.append((white, black, ["0-1", "1/2-1/2", "1-0"][points]))
    games += [("Winner", "Engine 2", "1-0"), ("Engine 9", "Winner", "0-1")] * 2
    games += [("Loser", "Engine 10", "0-1")]
    text = '[White "{}"]\n[Black "{}"]\n[Result "{}"]\n\n1. e4 e5 {}\n\n'
    (folder / "games.pgn").write_text("".join(text.format(*game, game[2]) for game in games))
    for name, content in FILES.items():
        (folder / name).write_text(content)


def files_of(program, folder, switches):
    words = [word.replace("_", " ") for word in switches.split()]
    # Without -G, Ordo stops at a perfect score.
    words.append("-G")
    outputs = ["-o", "out.txt", "-c", "out.csv", "-j", "pairs.txt"]
    words += [] if "-P" in words else ["-p", "games.pgn"]
    subprocess.run([*program, "-q", *words, *outputs], cwd=folder, check=True)
    # There Ordo also lists the players who have no games left.
    names = outputs[1:4:2] if {"-i", "-x", "-Y"} & set(words) else outputs[1::2]
    return [(folder / name).read_text() for name in names]


@pytest.mark.parametrize("switches", SWITCHES)
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_layouts_are_the_same_and_figures_within_a_tenth(tmp_path, seed, switches):
    write_pool(tmp_path, seed)
    ours = files_of([PLYMETER, "ordo"], tmp_path, switches)
    theirs = files_of(["ordo"], tmp_path, switches)
    decimal = r"-?\d+\.\d+"
    for our_text, their_text in zip(ours, theirs, strict=True):
        assert list(map(len, our_text.split("\n"))) == list(map(len, their_text.split("\n")))
        assert re.sub(decimal, "", our_text) == re.sub(decimal, "", their_text)
        figures = [list(map(float, re.findall(decimal, text))) for text in (our_text, their_text)]
        assert figures[0] == pytest.approx(figures[1], abs=0.1001)
