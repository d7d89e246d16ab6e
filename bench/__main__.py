"""Run the benchmarks: `python3 -m bench [GROUP...]`. Each group is a module with a `main`."""

import subprocess
import sys

from bench.timing import ROOT

GROUPS = [
    "rating",
    "coverage",
    "history",
    "predictions",
    "commands",
    "files",
    "formats",
    "pathology",
    "lookahead",
    "matches",
    "ladder",
    "stand_ins",
    "landscapes",
    "tuning",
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
        # In a fresh process, since a child's peak memory counts that of its parent.
        program = f"from bench.{group} import main; main()"
        subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


main()
