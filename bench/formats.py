"""The same games in related formats and layouts, so that each can be set against the plainest."""

import csv
import json
import random
import zipfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from bench import shogi_files
from bench.files import Row, compress, generated, write_pgn
from bench.timing import PLYMETER, measure, print_table

ROWS = 1_000_000
SHOGI_FOLDERS = 20

# Two names, and the first one's lead in goals.
Game = tuple[str, str, int]
Cells = Callable[[str, str, int], list[object]]


def sign(lead: int) -> int:
    return (lead > 0) - (lead < 0)


LAYOUTS: dict[str, tuple[list[str], Cells]] = {
    "winner": (
        ["home", "away", "winner"],
        lambda a, b, lead: [a, b, ["draw", "home", "away"][sign(lead)]],
    ),
    "1/0.5/0": (["home", "away", "result"], lambda a, b, lead: [a, b, (sign(lead) + 1) / 2]),
    "H/D/A": (["home", "away", "result"], lambda a, b, lead: [a, b, "DHA"[sign(lead)]]),
    "2-1": (["home", "away", "result"], lambda a, b, lead: [a, b, f"{3 + lead}-3"]),
    "two scores": (
        ["home", "away", "home_score", "away_score", "neutral"],
        lambda a, b, lead: [a, b, 3 + lead, 3, "FALSE"],
    ),
    "winner and loser": (
        ["winner", "loser", "score"],
        lambda a, b, lead: [a, b, "6-3 6-4"] if lead >= 0 else [b, a, "7-5 6-2"],
    ),
}


@cache
def games() -> list[Game]:
    rng = random.Random(1)
    teams = [f"Team number {number}" for number in range(200)]
    meetings = (rng.sample(teams, 2) for _ in range(ROWS))
    return [(a, b, rng.randint(-3, 3)) for a, b in meetings]


def write_table(layout: str, path: Path) -> None:
    headers, cells = LAYOUTS[layout]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([headers, *(cells(*game) for game in games())])


def write_json(shape: str, path: Path) -> None:
    headers, cells = LAYOUTS["winner"]
    rows = [cells(*game) for game in games()]
    table: object = [dict(zip(headers, row, strict=True)) for row in rows]
    if shape == "columns":
        columns = zip(headers, zip(*rows, strict=True), strict=True)
        table = {header: dict(enumerate(column)) for header, column in columns}
    path.write_text(json.dumps(table, separators=(",", ":")))


def write_zip(source: Path, path: Path) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(source.rglob("*.*")) or [source]:
            archive.write(file, file.relative_to(source.parent))


def shogi_folder(extension: str) -> Path:
    write = partial(shogi_files.write_folder, extension=extension, folders=SHOGI_FOLDERS)
    return generated(f"some-{extension}", write)


def compare(name: str, words: list[str | Path], relative: str, theirs: list[str | Path]) -> Row:
    ours, other = (
        measure([PLYMETER, "rate", *x, "--samples", "0"]).seconds for x in (words, theirs)
    )
    return [name, f"{ours:.3f} s", relative, f"{other:.3f} s", f"{ours / other:.2f}"]


def all_rows() -> Iterator[Row]:
    files = f"{SHOGI_FOLDERS * shogi_files.FILES_PER_FOLDER:,}"
    kif = shogi_folder("kif")
    for extension in "ki2", "jkf":
        yield compare(f"{files} {extension.upper()} files", [shogi_folder(extension)], "KIF", [kif])
    zipped = generated("some-kif.zip", partial(write_zip, kif))
    yield compare(f"{files} KIF files in a zip", [zipped], "their folder", [kif])

    pgn = generated("games.pgn", write_pgn)
    zipped = generated("games.zip", partial(write_zip, pgn))
    packed = generated("games.pgn.gz", partial(compress, ["gzip"], pgn))
    yield compare("PGN in a zip", [zipped], "gzip", [packed])
    yield compare("PGN with `--where`", [pgn, "--where", "White=E*"], "without", [pgn])
    yield compare("PGN with `--split-by`", [pgn, "--split-by", "Result"], "without", [pgn])

    plain, *others = (
        generated(f"layout-{index}.csv", partial(write_table, layout))
        for index, layout in enumerate(LAYOUTS)
    )
    for layout, path in zip(list(LAYOUTS)[1:], others, strict=True):
        yield compare(f"{ROWS:,} rows, {layout}", [path], "a winner column", [plain])
    columns, rows = (generated(f"{x}.json", partial(write_json, x)) for x in ("columns", "rows"))
    yield compare(f"{ROWS:,} rows, pandas' default JSON", [columns], "an array of objects", [rows])


def main() -> None:
    print_table(["Input", "Time", "Against", "Its time", "Ratio"], all_rows())
