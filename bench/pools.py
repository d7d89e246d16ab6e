"""Seeded pools of games, as PGN files."""

import random
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.timing import SCRATCH

# Two players, their true difference in Elo, and how many games they play.
Match = tuple[int, int, float, int]
Schedule = Callable[[random.Random], Iterator[Match]]


def neighbours(players: int, games: int, span: int, match_length: int = 20) -> Schedule:
    """Evenly spread players, who meet opponents about 100 Elo away."""

    def schedule(rng: random.Random) -> Iterator[Match]:
        step = span / players
        for number in range(games // match_length):
            a = b = number % players
            while b == a or not 0 <= b < players:
                b = round(rng.gauss(a, 100 / step))
            yield a, b, (a - b) * step, match_length

    return schedule


def chain(_: random.Random) -> Iterator[Match]:
    """Checkpoints of a training run, each of which meets the next three."""
    return ((a, b, 5.0 * (a - b), 100) for a in range(500) for b in range(a + 1, min(a + 4, 500)))


def star(rng: random.Random) -> Iterator[Match]:
    return ((0, b, rng.gauss(0, 150), 20) for b in range(1, 10_000))


def two_clusters(rng: random.Random) -> Iterator[Match]:
    """Two crowds of 1,000 players that one game joins."""
    for a, b, lead, games in neighbours(1_000, 100_000, 600)(rng):
        yield a, b, lead, games
        yield a + 1_000, b + 1_000, lead, games
    yield 0, 1_000, 0.0, 1


def tiny_pools(rng: random.Random) -> Iterator[Match]:
    return ((a, a + 1, rng.gauss(0, 100), 20) for a in range(0, 20_000, 2))


@dataclass(frozen=True)
class Pool:
    schedule: Schedule
    plies: int = 0


POOLS = {
    "medium": Pool(neighbours(300, 200_000, 1_200)),
    "large": Pool(neighbours(4_000, 2_000_000, 2_500)),
    "huge": Pool(neighbours(100_000, 5_000_000, 2_500)),
    "chain": Pool(chain),
    "moves": Pool(neighbours(50, 110_000, 500), plies=120),
    "star": Pool(star),
    "two clusters": Pool(two_clusters),
    "swiss": Pool(neighbours(10_000, 55_000, 1_500, match_length=1)),
    "tiny pools": Pool(tiny_pools),
}


def result(rng: random.Random, lead: float) -> str:
    score = 1 / (1 + 10 ** (-lead / 400))
    draw = 2 * score * (1 - score)
    return rng.choices(["1-0", "1/2-1/2", "0-1"], [score - draw / 2, draw, 1 - score - draw / 2])[0]


def passage(rng: random.Random, first_ply: int) -> str:
    """Twenty plies with an engine's comments: well formed, but not legal."""
    words = []
    for ply in range(first_ply, first_ply + 20):
        number = "" if ply % 2 else f"{ply // 2 + 1}. "
        move = rng.choice("  NBRQK").strip() + rng.choice("abcdefgh") + rng.choice("234567")
        comment = f"{rng.gauss(0, 1):+.2f}/{rng.randrange(10, 35)}\xa0{rng.random():.3f}s"
        words.append(f"{number}{move} {{{comment}}}")
    return textwrap.fill(" ".join(words), 79, break_on_hyphens=False).replace("\xa0", " ") + "\n"


def pool_file(name: str) -> Path:
    """The pool's file, which is written on first use."""
    path = SCRATCH / "pools" / f"{name}.pgn"
    if path.exists():
        return path
    path.parent.mkdir(parents=True, exist_ok=True)
    rng, pool, draft = random.Random(name), POOLS[name], path.with_suffix(".part")
    stages = [[passage(rng, ply) for _ in range(400)] for ply in range(0, pool.plies, 20)]
    with draft.open("w") as out:
        for a, b, lead, games in pool.schedule(rng):
            for game in range(games):
                white, black, ahead = (b, a, -lead) if game % 2 else (a, b, lead)
                ending = result(rng, ahead)
                tags = {"Event": "Benchmark", "Site": "?", "Date": "2027.01.01", "Round": game + 1}
                tags |= {"White": f"Engine{white:04}", "Black": f"Engine{black:04}"}
                header = "".join(f'[{tag} "{value}"]\n' for tag, value in tags.items())
                moves = "".join(rng.choice(stage) for stage in stages)
                out.write(f'{header}[Result "{ending}"]\n\n{moves}{ending}\n\n')
    return draft.rename(path)
