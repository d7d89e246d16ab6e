"""What a report or a plot adds to `plymeter rate`, and how large the file is."""

import tempfile
from pathlib import Path

from bench.pools import pool_file
from bench.timing import PLYMETER, measure, print_table

OUTPUTS = [("--report", "page.html"), ("--plot", "plot.svg"), ("--plot", "plot.png")]


def rows(pool: str, folder: Path) -> list[list[str]]:
    command: list[str | Path] = [PLYMETER, "rate", pool_file(pool)]
    plain = measure(command)
    table = [[pool, "none", f"{plain.seconds:.2f}", "", "", ""]]
    for flag, name in OUTPUTS:
        cost = measure([*command, flag, folder / name])
        table.append(
            [
                pool,
                f"`{flag} {name}`",
                f"{cost.seconds:.2f}",
                f"{cost.seconds - plain.seconds:+.2f}",
                f"{cost.cpu_seconds - plain.cpu_seconds:+.2f}",
                f"{(folder / name).stat().st_size / 1000:.0f}",
            ]
        )
    return table


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print_table(
            ["Pool", "Output", "Seconds", "Added", "CPU seconds added", "File (kB)"],
            (row for pool in ["medium", "large"] for row in rows(pool, Path(folder))),
        )
