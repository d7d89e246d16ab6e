"""`plymeter rate` beside Ordo and BayesElo, and on pools of unusual shape."""

import json
import shutil
import subprocess
from collections.abc import Callable, Iterator
from functools import cache

from bench import growth
from bench.pools import POOLS, pool_file
from bench.timing import PLYMETER, Cost, measure, print_table


@cache
def rate(pool: str, samples: int) -> Cost:
    return measure([PLYMETER, "rate", pool_file(pool), "--samples", str(samples)])


@cache
def ordo(pool: str) -> float:
    return measure(["ordo", "-q", "-p", pool_file(pool)], runs=3).seconds


def ordo_with_errors(pool: str) -> float:
    """Ten times the time of 100 simulations, which is in proportion to their number."""
    command = ["ordo", "-q", "-p", str(pool_file(pool)), "-s", "100", "-n", "2"]
    return ordo(pool) + 10 * (measure(command, runs=1).seconds - ordo(pool))


def bayeselo(pool: str) -> float:
    script = f"readpgn {pool_file(pool)}\nelo\nmm\ncovariance\nratings\nx\nx\n"
    return measure(["bayeselo"], stdin=script).seconds


RACES: list[tuple[str, int, str, Callable[[str], float]]] = [
    ("medium", 1000, "Ordo, 1,000 simulations", ordo_with_errors),
    ("medium", 1000, "BayesElo, with covariance", bayeselo),
    ("large", 1000, "Ordo, ratings alone", ordo),
    ("large", 0, "Ordo, ratings alone", ordo),
    ("chain", 1000, "Ordo, ratings alone", ordo),
    ("moves", 0, "Ordo, which reads only tags", ordo),
]


def races() -> Iterator[list[str]]:
    for pool, samples, peer, time_peer in RACES:
        ours = rate(pool, samples).seconds
        row = [pool, "with intervals" if samples else "ratings alone", f"{ours:.3f} s", peer]
        if shutil.which(peer.split(",")[0].lower()):
            theirs = time_peer(pool)
            yield [*row, f"{theirs:.2f} s", f"{theirs / ours:.1f}×"]
        else:
            yield [*row, "not on PATH", ""]


def shapes() -> Iterator[list[str]]:
    for pool in POOLS:
        command = [str(PLYMETER), "rate", str(pool_file(pool)), "--samples=0", "--format=json"]
        result = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        counts = [len(result["players"]), result["games"], len(result["matchups"])]
        alone, whole = rate(pool, 0), rate(pool, 1000)
        times = [f"{alone.seconds:.3f} s", f"{whole.seconds:.3f} s"]
        each = f"{1e6 * whole.seconds / counts[2]:.1f} µs"
        yield [pool, *(f"{count:,}" for count in counts), *times, each, f"{whole.megabytes:.0f} MB"]


def main() -> None:
    # Measured first: a child's peak memory includes ours, which grows with the JSON.
    for pool in POOLS:
        rate(pool, 1000)
    growth.main()
    print()
    print_table(["Pool", "plymeter", "Time", "Peer", "Its time", "Ratio"], races())
    print()
    sizes = ["Pool", "Players", "Games", "Matchups"]
    print_table([*sizes, "Ratings alone", "With intervals", "A matchup", "Memory"], shapes())
