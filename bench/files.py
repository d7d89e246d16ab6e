"""Reading folders of shogi games, large tables and compressed PGN, as whole processes."""

import random
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from bench import shogi_files
from bench.timing import PLYMETER, ROOT, SCRATCH, measure, print_table

ROWS = 2_000_000
PGN_GAMES = 40_000
COMPRESSORS = {"gz": ["gzip"], "bz2": ["bzip2"], "xz": ["xz", "-1", "-T1"], "zst": ["zstd", "-q"]}
PEERS = [sys.executable, str(ROOT / "bench" / "file_peers.py")]

Row = list[str]


def generated(name: str, write: Callable[[Path], None]) -> Path:
    path = SCRATCH / "files" / name
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{name}.part")
        write(unfinished)
        unfinished.rename(path)
    return path


def write_rows(path: Path) -> None:
    rng = random.Random(1)
    models = [f"model-{number}-chat" for number in range(200)]
    with path.open("w") as file:
        file.write("id,model_a,model_b,winner,language\n")
        for number in range(ROWS):
            a, b = rng.sample(range(len(models)), 2)
            lead = rng.gauss((a - b) / 200, 1)
            winner = "model_a" if lead > 0.3 else "model_b" if lead < -0.3 else "tie"
            file.write(f"{number},{models[a]},{models[b]},{winner},English\n")


def write_pgn(path: Path) -> None:
    """Games whose moves are well formed, but not legal, each with an engine's comment."""
    rng = random.Random(1)
    moves = [f"{piece}{x}{y}" for piece in ["", *"NBRQK"] for x in "abcdefgh" for y in "234567"]
    comments = [
        f"{{{rng.gauss(0, 0.8):+.2f}/{rng.randint(12, 34)} {rng.expovariate(2.5):.3f}s}}"
        for _ in range(100_000)
    ]
    with path.open("w") as file:
        for _ in range(PGN_GAMES):
            white, black = rng.sample(range(50), 2)
            result = rng.choice(["1-0", "0-1", "1/2-1/2"])
            file.write(f'[White "E{white}"]\n[Black "E{black}"]\n[Result "{result}"]\n\n')
            plies = map(
                " ".join, zip(rng.choices(moves, k=120), rng.choices(comments, k=120), strict=True)
            )
            file.writelines(f"{move}. {next(plies)} {next(plies)}\n" for move in range(1, 61))
            file.write(f"{result}\n\n")


def compress(command: list[str], source: Path, path: Path) -> None:
    with path.open("wb") as file:
        subprocess.run([*command, "-c", source], stdout=file, check=True)


def rate(path: Path) -> float:
    return measure([PLYMETER, "rate", path, "--samples", "0"]).seconds


def row(job: str, ours: float, peer: str, theirs: float | None) -> Row:
    if theirs is None:
        return [job, f"{ours:.3f} s", peer, "not installed", ""]
    return [job, f"{ours:.3f} s", peer, f"{theirs:.3f} s", f"{theirs / ours:.2f}"]


def shogi_rows(extension: str) -> Iterator[Row]:
    folder = generated(extension, partial(shogi_files.write_folder, extension=extension))
    job = f"{shogi_files.FOLDERS * shogi_files.FILES_PER_FOLDER:,} {extension.upper()} files"
    ours = rate(folder)
    # cshogi's KIF parser is in Python, and would take minutes for them all.
    share = 20 if extension == "kif" else 1
    peer = "a cshogi script" + (f" (1/{share} of the files, scaled)" if share > 1 else "")
    command = [*PEERS, extension, *map(str, sorted(folder.iterdir())[::share])]
    theirs = share * measure(command, runs=2).seconds if find_spec("cshogi") else None
    yield row(job, ours, peer, theirs)
    cat = ["find", str(folder), "-type", "f", "-exec", "cat", "{}", "+"]
    yield row(job, ours, "`cat`", measure(cat).seconds if shutil.which("cat") else None)


def table_row() -> Row:
    path = generated("rows.csv", write_rows)
    theirs = measure([*PEERS, "rows", path], runs=3).seconds if find_spec("evalica") else None
    return row(f"{ROWS:,} one-game rows", rate(path), "pandas and evalica", theirs)


def compressed_rows() -> Iterator[Row]:
    plain = generated("games.pgn", write_pgn)
    for extension, command in COMPRESSORS.items():
        job, peer = f"{plain.stat().st_size / 1e6:.0f} MB of PGN as .{extension}", command[0]
        if shutil.which(peer):
            path = generated(f"games.pgn.{extension}", partial(compress, command, plain))
            yield row(
                job, rate(path), f"`{peer} -dc`", measure([peer, "-dc", path], runs=3).seconds
            )
        else:
            yield [job, "", f"`{peer} -dc`", "not installed", ""]


def all_rows() -> Iterator[Row]:
    yield from shogi_rows("csa")
    yield from shogi_rows("kif")
    yield table_row()
    yield from compressed_rows()


def main() -> None:
    print_table(["Input", "plymeter", "Against", "Its time", "Ratio"], all_rows())
