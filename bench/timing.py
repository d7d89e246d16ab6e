"""Timing whole processes, and printing the figures as Markdown."""

import os
import subprocess
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PLYMETER = ROOT / "target" / "release" / "plymeter"
# Generated inputs are kept here between runs.
SCRATCH = Path(os.environ.get("PLYMETER_BENCH_DIR", ROOT / "target" / "bench"))


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    cpu_seconds: float
    megabytes: float


def measure(command: Sequence[str | Path], stdin: str = "", runs: int = 5) -> Cost:
    """The quickest of up to `runs` runs; it stops repeating after ten seconds."""
    costs: list[Cost] = []
    while len(costs) < runs and sum(cost.seconds for cost in costs) < 10:
        start = time.perf_counter()
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as child:
            assert child.stdin
            child.stdin.write(stdin.encode())
            child.stdin.close()
            _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
        costs.append(Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(costs)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("| " + " | ".join(header) + " |")
    print("|" + "---|" * len(header))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
