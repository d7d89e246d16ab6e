"""How near the truth ratings come and how often 95% intervals hold it, in simulated designs."""

import subprocess

from bench.timing import ROOT


def main() -> None:
    study = ["cargo", "bench", "--quiet", "--package", "plymeter-rating", "--bench", "coverage"]
    subprocess.run(study, cwd=ROOT, check=True)
