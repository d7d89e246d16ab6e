"""Run the benchmarks: `python3 -m bench [GROUP...]`. Each group is a module with a `main`."""

import importlib
import subprocess
import sys

from bench.timing import ROOT

GROUPS = [
    "rating",
    "coverage",
    "commands",
    "files",
    "pathology",
    "matches",
    "ladder",
    "pictures",
    "python",
]


def main() -> None:
    groups = sys.argv[1:] or GROUPS
    if unknown := [group for group in groups if group not in GROUPS]:
        sys.exit(f"no benchmark is called {unknown[0]}; there are {', '.join(GROUPS)}")
    subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
    for group in groups:
        print(f"\n## {group}\n", flush=True)
        importlib.import_module(f"bench.{group}").main()


main()
