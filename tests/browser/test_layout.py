"""No picture has text that meets other text or leaves the picture, as Chromium sets it."""

import pytest

COLLISIONS = """font => [...document.querySelectorAll("svg")].flatMap(svg => {
  if (font) svg.setAttribute("font-family", font);
  const sheet = svg.getBoundingClientRect();
  if (!sheet.width) return [];
  const texts = [...svg.querySelectorAll("text")].map(text => {
    const { left, right, top, bottom } = text.getBoundingClientRect();
    // A line's box is taller than its letters.
    const [x, y] = text.hasAttribute("transform") ? [2, 0] : [0, (bottom - top) / 6];
    const words = text.textContent;
    return { words, left: left + x, right: right - x, top: top + y, bottom: bottom - y };
  });
  const meet = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const leaves = a =>
    a.left < sheet.left || a.right > sheet.right || a.top < sheet.top || a.bottom > sheet.bottom;
  return texts.flatMap((a, place) => [
    ...(leaves(a) ? [`clipped: ${a.words}`] : []),
    ...texts.slice(place + 1).filter(b => meet(a, b)).map(b => `${a.words} meets ${b.words}`),
  ]);
})"""

LONG = "Stockfish development build 20270101-ABCDEF12 x86-64-avx512 WWW MMM " * 2 + "end"
JAPANESE = "やねうら王＋水匠５改（長時間の持ち時間・定跡なし・六十四スレッド）"


def chain(players):
    return [(f"Engine {n + 1}", f"Engine {n}", 1200, 10_000, 900) for n in range(players - 1)]


POOLS = {
    "2": chain(2),
    "20": chain(20),
    "500": chain(500),
    "long names": [(LONG, JAPANESE, 6, 1, 3), ("Unbeaten", LONG, 9, 0, 0)],
    "many pools": [(f"a{number}", f"b{number}", 5, 2, number) for number in range(40)],
}


def assert_clean(visit, pages, pictures):
    views = [(page, width) for page in pages for width in (1100, 375)]
    for name, width in views + [(picture, 1100) for picture in pictures]:
        page = visit(name, width=width)
        assert page.locator("text").count() > 3
        # DejaVu Sans is the widest font that a picture is likely to be set in.
        for font in None, "DejaVu Sans":
            assert page.evaluate(COLLISIONS, font) == [], (name, width, font)
        if name in pages:
            assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.fixture
def check(plymeter, visit):
    def run(*words):
        plymeter(*words, "--plot", "plot.svg", "--report", "report.html")
        assert_clean(visit, ["report.html"], ["plot.svg"])

    return run


@pytest.mark.parametrize("pool", POOLS)
def test_ratings(check, games, pool):
    check("rate", games(POOLS[pool]))


@pytest.mark.parametrize("pair", [(LONG, JAPANESE), ("Unbeaten", LONG)], ids=["finite", "limit"])
def test_comparison(check, games, pair):
    check("compare", *pair, games(POOLS["long names"]))


@pytest.mark.parametrize(
    "command",
    [
        "sprt --pairs 39,2226,31451,2412,40 --bounds 0,2",
        "pathology trees",
        "pathology trees --branching 3 --granularity 2,10,40 --depths 1-5",
        "pathology trees --branching 2,3 --granularity 2-30 --similarity 0,0.5 --trees 50",
        "pathology threshold --branching 2-4 --level 0.98,1,1.02",
        "pathology puzzle --heuristic manhattan,misplaced",
    ],
)
def test_other_commands(check, command):
    check(*command.split())


def test_ladder(check, engine):
    words = ["--game", "chess", "--engine", engine, "--depths", "1-3", "--games", "24"]
    check("ladder", *words, "--challenger", f"{engine},name={JAPANESE},depth=2")


def test_thesis(plymeter, visit, tmp_path):
    plymeter("pathology", "thesis", "--trees", "20", "--out", "thesis")
    assert (tmp_path / "thesis/report.html").stat().st_size < 500_000
    figures = [f"thesis/{name}.svg" for name in ("figure-3.3", "figure-4.7", "table-a.1")]
    assert_clean(visit, ["thesis/report.html"], figures)

    page = visit("thesis/report.html")
    assert page.locator("h2").all_text_contents()[:2] == ["Terms", "Claims"]
    listed = page.locator(".claims li")
    assert listed.count() == page.locator(".claim").count() > 20
    listed.last.get_by_role("link").click()
    claim = listed.last.inner_text().rsplit(" (", 1)[0]
    assert page.locator(".claim:target").inner_text().startswith(claim)
