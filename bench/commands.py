"""Each command that needs no engine, and each output, on a tiny, a usual and a large input."""

from collections.abc import Iterator

from bench.pools import pool_file
from bench.timing import PLYMETER, ROOT, SCRATCH, measure, print_table

ON_GAMES = [
    "rate",
    "rate --format csv",
    "rate --format json",
    "rate --format markdown",
    "rate --advantage fit",
    "rate --method bootstrap --samples 100",
    "rate --show cross,superiority --top 100",
    "rate --show misfits",
    "compare A B",
    "sprt --bounds 0,5 --candidate A --include A --include B",
]


def on_games() -> Iterator[list[str]]:
    tiny = SCRATCH / "tiny.csv"
    tiny.write_text("first,second,wins,draws,losses\nA,B,27,1,22\nB,A,8,0,2\nB,C,4,0,2\n")
    inputs: list[list[str]] = [[str(tiny)]]
    for pool in (pool_file("medium"), pool_file("large")):
        with pool.open() as games:
            tags = (line for line in games if line.startswith(("[White", "[Black")))
            a, b = (next(tags).split('"')[1] for _ in range(2))
        inputs.append([str(pool), "--alias", f"A,{a}", "--alias", f"B,{b}"])
    for command in ON_GAMES:
        costs = (measure([PLYMETER, *command.split(), *words], runs=3) for words in inputs)
        yield [f"`{command}`", *(f"{1000 * cost.seconds:,.0f} ms" for cost in costs)]


def main() -> None:
    SCRATCH.mkdir(parents=True, exist_ok=True)
    article = measure([PLYMETER, "rate", ROOT / "examples" / "gikou.csv"], runs=20)
    print(f"`plymeter rate examples/gikou.csv` takes {1000 * article.seconds:.1f} ms.\n")
    print_table(["Command", "66 games", "`medium`", "`large`"], on_games())
