"""What users would otherwise write: `python3 -m bench.file_peers csa|kif|rows PATH...`."""

import sys
from collections import Counter
from importlib import import_module
from pathlib import Path


def tally_shogi(extension: str, folders: list[Path]) -> None:
    parser = import_module(f"cshogi.{extension.upper()}").Parser
    results: Counter[tuple[str, str, int]] = Counter()
    for folder in folders:
        for path in folder.rglob(f"*.{extension}"):
            parsed = parser.parse_file(str(path))
            for game in parsed if isinstance(parsed, list) else [parsed]:
                results[game.names[0], game.names[1], game.win] += 1
    print(results.total())


def rate_rows(path: Path) -> None:
    evalica = import_module("evalica")
    rows = import_module("pandas").read_csv(path, usecols=["model_a", "model_b", "winner"])
    sides = {"model_a": evalica.Winner.X, "model_b": evalica.Winner.Y, "tie": evalica.Winner.Draw}
    print(evalica.bradley_terry(rows["model_a"], rows["model_b"], rows["winner"].map(sides)).scores)


if __name__ == "__main__":
    kind, paths = sys.argv[1], [Path(path) for path in sys.argv[2:]]
    if kind == "rows":
        rate_rows(paths[0])
    else:
        tally_shogi(kind, paths)
