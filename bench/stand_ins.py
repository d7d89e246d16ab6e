"""`plymeter fastchess` and `plymeter ordo`, beside the programs that they stand in for."""

import itertools
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench import matches
from bench.pools import pool_file
from bench.rating import ordo_with_errors
from bench.timing import PLYMETER, measure, print_table

BOOK_LINES = 240_000
# What OpenBench adds to every command.
OPENBENCH = " seldepth=true match_line=^info.string.pgncomment..* -recover -testEnv"


def runner_rows(scratch: Path) -> Iterator[list[str]]:
    matches.write_book(scratch)
    for depth, concurrency in [(1, 1), (4, 2)]:
        theirs = matches.fastchess(depth, concurrency)
        for title, flags in [("", ""), (", with OpenBench's flags", OPENBENCH)]:
            commands = ["{plymeter} " + theirs + flags, theirs + flags]
            (ours, _), (peer, _) = matches.best(commands, scratch)
            job = f"CPU a move, depth {depth} against {depth + 1}{title}"
            yield [job, f"{ours:.0f} µs", f"{peer:.0f} µs", f"{ours / peer:.2f}"]


def tuner_rows(scratch: Path) -> Iterator[list[str]]:
    """One step of weather-factory, whose games end at once so that the start-up shows."""
    games = re.split(r"(?=\[Event )", (scratch / "book.pgn").read_text())[1:]
    lines = ["rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1\n"]
    engine = f"-engine cmd={shutil.which('stockfish')} option.Hash=8"
    for kind, entries in [("epd", lines), ("pgn", games)]:
        book = scratch / f"large.{kind}"
        book.write_text("".join(itertools.islice(itertools.cycle(entries), BOOK_LINES)))
        words = (
            f"fastchess -config discard=true outname={scratch}/config.json -output format=cutechess"
            f" {engine} {engine} -each depth=4 -resign movecount=3 score=400 -recover"
            f" -draw movenumber=40 movecount=8 score=10 -concurrency 2 -repeat 2 -rounds 8"
            f" -openings file={book} format={kind} order=random plies=16 -srand 1"
            f" -pgnout file={scratch}/games.pgn"
        ).split()
        ours, peer = measure([PLYMETER, *words]).seconds, measure(words).seconds
        job = f"16 games from {BOOK_LINES:,} lines of {kind.upper()}, started afresh"
        yield [job, f"{ours:.2f} s", f"{peer:.2f} s", f"{ours / peer:.2f}"]


def rows() -> Iterator[list[str]]:
    if shutil.which("fastchess") and shutil.which("stockfish"):
        with tempfile.TemporaryDirectory() as folder:
            yield from runner_rows(Path(folder))
            yield from tuner_rows(Path(folder))
    if shutil.which("ordo"):
        ours = measure([PLYMETER, "ordo", "-q", "-p", pool_file("medium"), "-s", "1000"]).seconds
        peer = ordo_with_errors("medium")
        yield ["`-s 1000` on `medium`", f"{ours:.3f} s", f"{peer:.0f} s", f"1/{peer / ours:.0f}"]


def main() -> None:
    print_table(["Job", "plymeter", "fastchess or Ordo", "Ratio"], rows())
