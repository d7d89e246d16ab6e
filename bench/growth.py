"""How the time and memory of `plymeter rate` grow with the players, on pools of each shape."""

import random
from collections.abc import Callable, Iterator
from pathlib import Path

from bench.pools import Match, neighbours
from bench.timing import PLYMETER, SCRATCH, measure, print_table

SIZES = [1_000, 10_000, 100_000]
Shape = Callable[[random.Random, int], Iterator[Match]]


def band(rng: random.Random, players: int) -> Iterator[Match]:
    return neighbours(players, 50 * players, 2_500)(rng)


def perfect_chain(_: random.Random, players: int) -> Iterator[Match]:
    return ((a, a - 1, 9_000.0, 10) for a in range(1, players))


def training_run(rng: random.Random, players: int) -> Iterator[Match]:
    """Each checkpoint meets the last, and every fifth a random earlier one too."""
    for a in range(1, players):
        yield a, a - 1, 30.0, 20
        if a % 5 == 0:
            b = rng.randrange(a - 1)
            yield a, b, min(30.0 * (a - b), 9_000.0), 10


def star(rng: random.Random, players: int) -> Iterator[Match]:
    return ((0, b, rng.gauss(0, 150), 20) for b in range(1, players))


def tiny_pools(rng: random.Random, players: int) -> Iterator[Match]:
    return ((a, a + 1, rng.gauss(0, 100), 20) for a in range(0, players, 2))


def random_pairings(games_each: int) -> Shape:
    def shape(rng: random.Random, players: int) -> Iterator[Match]:
        elos = [rng.gauss(0, 200) for _ in range(players)]
        for _ in range(games_each * players // 2):
            a, b = rng.sample(range(players), 2)
            yield a, b, elos[a] - elos[b], 1

    return shape


SHAPES: dict[str, Shape] = {
    "band": band,
    "perfect chain": perfect_chain,
    "training run": training_run,
    "star": star,
    "tiny pools": tiny_pools,
    "random, 3 games each": random_pairings(3),
    "random, 6 games each": random_pairings(6),
}


def table_file(shape: str, players: int) -> Path:
    """The pool's counts of wins and losses, which are written on first use."""
    path = SCRATCH / "pools" / f"{shape} {players}.csv"
    if path.exists():
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    rng, draft = random.Random(shape), path.with_suffix(".part")
    with draft.open("w") as out:
        out.write("first,second,wins,losses\n")
        for a, b, lead, games in SHAPES[shape](rng, players):
            score = 1 / (1 + 10 ** (-lead / 400))
            wins = sum(rng.random() < score for _ in range(games))
            out.write(f"P{a},P{b},{wins},{games - wins}\n")
    return draft.rename(path)


def rows() -> Iterator[list[str]]:
    for shape in SHAPES:
        costs = [measure([PLYMETER, "rate", table_file(shape, size)], runs=3) for size in SIZES]
        growth = [f"{costs[at].seconds / costs[at - 1].seconds:.0f}×" for at in (1, 2)]
        times = [f"{cost.seconds:.3f} s" for cost in costs]
        yield [shape, *times, ", ".join(growth), f"{costs[-1].megabytes:,.0f} MB"]


def main() -> None:
    print_table(["Shape", *(f"{size:,} players" for size in SIZES), "Growth", "Memory"], rows())
