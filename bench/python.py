"""The Python package beside evalica and choix, and on a Dask cluster. It needs `pip install .`."""

import importlib
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from typing import Any

from bench.pools import POOLS, Schedule, neighbours, result
from bench.timing import ROOT, print_table

FRAMES = {
    "1,000 games, 10 players": neighbours(10, 1_000, 400),
    "1,000 games, 50 players": neighbours(50, 1_000, 400, match_length=2),
    "2,000,000 games, 300 players": neighbours(300, 2_000_000, 1_200),
    "2,000,000 games, 4,000 players": POOLS["large"].schedule,
}
# By the lower of the two depths.
STOCKFISH_GAMES = {3: 1_000}
# Games, their plies, milliseconds a move, and the seconds of real pairs that are sent in that way.
# Four moves of 70 ms make a pair a task by itself.
COST_MATCHES = [("One a task", 120, 10, 70, 10.0), ("In batches", 4_000, 120, 0, 0.1)]
TEST_ENGINE = ROOT / "target" / "release" / "examples" / "test-engine"

# Imported by name, since none of them need be installed.
load = importlib.import_module


def quickest(call: Callable[[], object]) -> float:
    """Seconds; it repeats for about a second."""
    times: list[float] = []
    while sum(times) < 1:
        start = time.perf_counter()
        call()
        times.append(time.perf_counter() - start)
    return min(times)


def milliseconds(seconds: float | None) -> str:
    return "–" if seconds is None else f"{1000 * seconds:,.{2 if seconds < 0.01 else 0}f} ms"


def games_file(schedule: Schedule, path: str) -> None:
    rng = random.Random(1)
    lines = [
        f"Engine{b if game % 2 else a:04},Engine{a if game % 2 else b:04},"
        f"{result(rng, -lead if game % 2 else lead)}\n"
        for a, b, lead, games in schedule(rng)
        for game in range(games)
    ]
    rng.shuffle(lines)
    with open(path, "w") as out:
        out.writelines(["white,black,result\n", *lines])


def evalica_time(frame: Any) -> float | None:
    if not find_spec("evalica"):
        return None
    evalica = load("evalica")
    sides = {"1-0": evalica.Winner.X, "0-1": evalica.Winner.Y, "1/2-1/2": evalica.Winner.Draw}
    winners = frame["result"].map(sides)
    return quickest(lambda: evalica.bradley_terry(frame["white"], frame["black"], winners))


def choix_time(frame: Any) -> float | None:
    """Far quicker than choix's own list of pairs: a matrix of points, which NumPy fills."""
    if not find_spec("choix"):
        return None
    choix, numpy, pandas = load("choix"), load("numpy"), load("pandas")
    points = frame["result"].map({"1-0": 1.0, "0-1": 0.0, "1/2-1/2": 0.5}).to_numpy()

    def rate() -> None:
        codes, names = pandas.concat([frame["white"], frame["black"]]).factorize()
        (white, black), n = codes.reshape(2, -1), len(names)
        matrix = numpy.bincount(white * n + black, points, n * n)
        matrix += numpy.bincount(black * n + white, 1 - points, n * n)
        choix.ilsr_pairwise_dense(matrix.reshape(n, n))

    return quickest(rate)


def frame_row(name: str, folder: str) -> list[str]:
    plymeter, path = load("plymeter"), os.path.join(folder, "games.csv")
    games_file(FRAMES[name], path)
    frame = load("pandas").read_csv(path)
    ours = quickest(lambda: plymeter.rate(frame, samples=0).players)
    in_polars = None
    if find_spec("polars"):
        other = load("polars").read_csv(path)
        in_polars = quickest(lambda: plymeter.rate(other, samples=0).players)
    peers = [evalica_time(frame), choix_time(frame)]
    best = min(filter(None, peers), default=None)
    ratio = f"{best / ours:.1f}×" if best else "no peer is installed"
    return [name, *map(milliseconds, [ours, in_polars, *peers]), ratio]


def import_time() -> float:
    script = "import time; t = time.perf_counter(); import plymeter; print(time.perf_counter() - t)"
    return min(float(subprocess.check_output([sys.executable, "-c", script])) for _ in range(10))


def play(client: Any, **settings: object) -> tuple[float, float]:
    """A match's seconds, and those that this process spent computing."""
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter(), time.process_time()
        load("plymeter").match(game="chess", out=out, client=client, progress=False, **settings)
        return time.perf_counter() - start[0], time.process_time() - start[1]


def throughput(client: Any) -> Iterator[list[str]]:
    for depth, games in STOCKFISH_GAMES.items():
        engines = [f"stockfish,depth={depth}", f"stockfish,depth={depth + 1}"]
        ways = [(None, 2), (client, None)] * 2
        times = [play(on, engines=engines, games=games, concurrency=n)[0] for on, n in ways]
        here, there = games / min(times[::2]), games / min(times[1::2])
        yield [f"{depth} and {depth + 1}", f"{here:.1f}", f"{there:.1f}", f"{there / here:.0%}"]


def coordinator_cost(client: Any) -> Iterator[list[str]]:
    """The scheduler is in this process, so its time counts too, less that of an idle cluster."""
    engines = [f"{TEST_ENGINE},depth={depth}" for depth in (1, 2)]
    start = time.process_time()
    time.sleep(3)
    idle = (time.process_time() - start) / 3
    for name, games, plies, delay, pair_seconds in COST_MATCHES:
        match = {"games": games, "max_plies": plies, "options": {"Delay": delay}}
        seconds, cpu = play(client, engines=engines, **match)
        cost = 2 * (cpu - idle * seconds) / games
        yield [
            name,
            milliseconds(cost),
            f"{pair_seconds / cost:,.0f}, at {pair_seconds:g} s a pair",
        ]


def main() -> None:
    if missing := [name for name in ("plymeter", "pandas") if not find_spec(name)]:
        print(f"Not run: {missing[0]} is not installed.")
        return
    header = ["Ratings alone", "plymeter, pandas", "plymeter, Polars", "evalica", "choix", "Ratio"]
    with tempfile.TemporaryDirectory() as folder:
        print_table(header, (frame_row(name, folder) for name in FRAMES))
    print(f"\n`import plymeter` takes {milliseconds(import_time())}.\n")
    if not (find_spec("distributed") and shutil.which("stockfish") and TEST_ENGINE.exists()):
        print("The cluster was not run: it needs Dask, Stockfish and `cargo test --release`.")
        return
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    with load("distributed").Client(n_workers=2, threads_per_worker=1, **loopback) as client:
        header = ["Stockfish depths", "Games/s, concurrency 2", "Games/s, two workers", "Share"]
        print_table(header, throughput(client))
        print()
        print_table(
            ["Game pairs", "Coordinator's and scheduler's CPU a pair", "Cores that one core feeds"],
            coordinator_cost(client),
        )
