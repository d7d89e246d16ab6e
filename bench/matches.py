"""The runner's own cost in real matches, beside fastchess."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from bench.timing import PLYMETER, ROOT, print_table

GAMES = 300
RUNS = 3
LONG_RUN = 100_000
TEST_ENGINE = ROOT / "target" / "release" / "examples" / "test-engine"


@dataclass(frozen=True)
class Usage:
    seconds: float
    own_cpu_seconds: float
    peak_megabytes: float


def watch(command: str, folder: Path) -> Usage:
    """Run `command` in `folder`. Linux's /proc tells the runner's share from its engines'."""
    start, peak = time.perf_counter(), 0
    words = [word.format(plymeter=PLYMETER, engine=TEST_ENGINE) for word in command.split()]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(words, cwd=folder, stdout=quiet, stderr=quiet) as runner:
        proc = Path("/proc", str(runner.pid))
        while not os.waitid(os.P_PID, runner.pid, os.WEXITED | os.WNOWAIT | os.WNOHANG):
            found = re.search(r"VmHWM:\s*(\d+)", (proc / "status").read_text())
            peak = int(found[1]) if found else peak
            time.sleep(0.02)
        seconds = time.perf_counter() - start
        ticks = sum(map(int, (proc / "stat").read_text().rpartition(")")[2].split()[11:13]))
    if runner.returncode:
        raise subprocess.CalledProcessError(runner.returncode, words)
    return Usage(seconds, ticks / os.sysconf("SC_CLK_TCK"), peak / 1024)


def ours(game: str, engine: str, depth: int, concurrency: int) -> str:
    book = "--openings ../book.pgn --opening-order sequential" if game == "chess" else ""
    return (
        f"{{plymeter}} match --game {game} --engine {engine},name=a --engine {engine},name=b,"
        f"depth={depth + 1} --depth {depth} --games {GAMES} --concurrency {concurrency} "
        f"{book} --out ."
    )


def fastchess(depth: int, concurrency: int) -> str:
    engine = f"-engine cmd={shutil.which('stockfish')}"
    return (
        f"fastchess {engine} name=a depth={depth} {engine} name=b depth={depth + 1} "
        f"-rounds {GAMES // 2} -repeat -concurrency {concurrency} "
        "-openings file=../book.pgn format=pgn -pgnout file=games.pgn nodes=true"
    )


def write_book(scratch: Path) -> None:
    """Both runners play plymeter's built-in openings, so that their games are the same."""
    watch(
        "{plymeter} match --game chess --engine stockfish --engine stockfish --depth 1 "
        f"--max-plies 9 --games {GAMES} --out book",
        scratch,
    )
    # The fifth move is the one ply that the engines played.
    text = re.sub(r"(?m:^5\. .*|^%.*)|\{.*?\}", "", (scratch / "book" / "games.pgn").read_text())
    games = re.split(r"(?=\[Event )", text)[1::2]
    (scratch / "book.pgn").write_text("".join(games))


def cost(command: str, scratch: Path) -> tuple[float, float]:
    """Microseconds of the runner's CPU a move, and games a second."""
    folder = Path(tempfile.mkdtemp(dir=scratch))
    usage = watch(command, folder)
    moves = len(re.findall(r" n(?:odes)?=\d+", next(folder.glob("games.*")).read_text()))
    return 1e6 * usage.own_cpu_seconds / moves, GAMES / usage.seconds


def best(commands: list[str], scratch: Path) -> list[tuple[float, float]]:
    """Each command's best figures. They take turns, so that a busy spell hits all alike."""
    rounds = [[cost(command, scratch) for command in commands] for _ in range(RUNS)]
    return [
        (min(c for c, _ in runs), max(g for _, g in runs)) for runs in zip(*rounds, strict=True)
    ]


def speed_rows(scratch: Path) -> list[list[str]]:
    rows = []
    for depth, concurrency in [(1, 1), (1, 2), (4, 2)]:
        commands = [ours("chess", "stockfish", depth, concurrency)]
        commands += [fastchess(depth, concurrency)] if shutil.which("fastchess") else []
        (cpu, speed), *peer = best(commands, scratch)
        row = [f"Stockfish, depth {depth} against {depth + 1}", str(concurrency), f"{cpu:.0f}"]
        row += [f"{peer[0][0]:.0f}", f"{cpu / peer[0][0]:.2f}"] if peer else ["", ""]
        row += [f"{speed:.1f}"]
        row += [f"{peer[0][1]:.1f}", f"{speed / peer[0][1]:.2f}"] if peer else ["", ""]
        rows.append(row)
    if shutil.which("fairy-stockfish"):
        cpu, speed = cost(ours("shogi", "fairy-stockfish", 1, 2), scratch)
        title = "Fairy-Stockfish shogi, depth 1 against 2"
        rows.append([title, "2", f"{cpu:.0f}", "", "", f"{speed:.1f}", "", ""])
    return rows


def memory_row(games: int, scratch: Path) -> list[str]:
    usage = watch(
        "{plymeter} match --game chess --engine {engine} --engine {engine},option.Seed=1 --depth 1 "
        f"--max-plies 12 --games {games} --concurrency 2 --out long-{games}",
        scratch,
    )
    return [f"{games:,}", f"{usage.peak_megabytes:.1f}"]


def main() -> None:
    if missing := [
        name for name in ["stockfish", "fairy-stockfish", "fastchess"] if not shutil.which(name)
    ]:
        print(f"Not on PATH: {', '.join(missing)}.\n")
    build = ["cargo", "build", "--release", "--quiet", "--example", "test-engine"]
    subprocess.run(build, cwd=ROOT, check=True)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        if "stockfish" not in missing:
            write_book(scratch)
            header = ["Match", "Concurrency", "Runner's µs a move", "fastchess", "Ratio"]
            print_table([*header, "Games a second", "fastchess", "Ratio"], speed_rows(scratch))
            print()
        rows = (memory_row(games, scratch) for games in [LONG_RUN // 100, LONG_RUN // 10, LONG_RUN])
        print_table(["Games of 12 plies", "Runner's peak MB"], rows)
