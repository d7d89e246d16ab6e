"""The report, as a reader uses it."""

from itertools import pairwise

import pytest

SCRIPT = "<script>alert(1)</script>"
IMAGE = '"><img src=x onerror=alert(2)>'
JAPANESE = "やねうら王 水匠５"
FEW = [
    ("engine 10", "engine 9", 700, 300, 200),
    ("engine 9", SCRIPT, 60, 10, 30),
    (SCRIPT, IMAGE, 60, 10, 31),
    (IMAGE, JAPANESE, 60, 10, 33),
    ("Unbeaten", "engine 10", 30, 0, 0),
]


def column(page, title):
    table = page.locator("table").first
    number = table.locator("th").all_text_contents().index(title) + 1
    return table.locator(f"td:nth-child({number})").all_text_contents()


def sort_by(page, title):
    page.get_by_role("button", name=title).first.click()


@pytest.fixture
def few(plymeter, games):
    # By maximum likelihood, so that one row has no rank.
    plymeter("rate", games(FEW), "--estimate=ml", "--report", "few.html", "--plot", "few.svg")
    return "few.html"


def test_hostile_names_stay_text(few, visit):
    page = visit(few)
    assert {SCRIPT, IMAGE, JAPANESE} < set(column(page, "Name"))
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    for document in page, visit("few.svg"):
        assert {SCRIPT, IMAGE, JAPANESE} < set(document.locator("text").all_text_contents())


def test_columns_sort_by_value(few, visit):
    page = visit(few)
    sort_by(page, "Games")
    assert column(page, "Games") == ["1,300", "1,230", "204", "201", "103", "30"]
    sort_by(page, "Games")
    assert column(page, "Games")[0] == "30"
    sort_by(page, "Elo")
    assert column(page, "Name") == ["engine 10", "engine 9", SCRIPT, IMAGE, JAPANESE, "Unbeaten"]
    sort_by(page, "Name")
    assert column(page, "Name")[2:5] == ["engine 9", "engine 10", "Unbeaten"]
    for ranks in "12345", "54321":
        sort_by(page, "#")
        assert column(page, "#") == [*ranks, ""]


def test_search_ignores_case_and_width(few, visit):
    page = visit(few)
    for words, found in [
        ("ENGINE", ["engine 10", "engine 9"]),
        ("水匠5", [JAPANESE]),
        ("engine9", ["engine 9"]),
        ("<script", [SCRIPT]),
        ("nobody", []),
    ]:
        page.get_by_role("searchbox").fill(words)
        assert column(page, "Name") == found
    assert page.get_by_text("Nothing matches.").is_visible()


def test_the_list_shows_without_scripts(few, visit):
    assert len(column(visit(few, java_script_enabled=False), "Name")) == 6


def test_pictures_follow_the_theme(few, visit):
    def brightness(page, selector, part):
        colour = page.locator(selector).first.evaluate(f"node => getComputedStyle(node).{part}")
        return int(colour.removeprefix("rgb(").split(",")[0])

    for theme, sign in ("light", 1), ("dark", -1):
        page = visit(few, color_scheme=theme)
        ground = brightness(page, "body", "backgroundColor")
        assert sign * (ground - brightness(page, "svg text", "fill")) > 150


def test_4000_players_on_a_phone(plymeter, games, visit):
    chain = [(f"net-{number + 1}", f"net-{number}", 6, 10, 4) for number in range(3999)]
    plymeter("rate", games(chain), "--samples", "100", "--report", "many.html")
    page = visit("many.html", width=375)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    assert page.get_by_text("Showing 30 of 4,000.").is_visible()
    page.get_by_role("button", name="Show more").click()
    assert len(column(page, "Name")) == 300
    sort_by(page, "Name")
    assert column(page, "Name")[:2] == ["net-0", "net-1"]
    page.get_by_role("searchbox").fill("net-2718")
    assert column(page, "#") == ["1282"]


def test_pools_stay_apart_by_rank_and_by_elo(plymeter, games, visit):
    rows = [("a", "b", 6, 0, 4), ("b", "c", 6, 0, 4), ("x", "y", 9, 0, 1)]
    plymeter("rate", games(rows), "--report", "pools.html")
    page = visit("pools.html")
    for title, names in ("#", "abcxy"), ("#", "cbayx"), ("Elo", "abcxy"), ("Elo", "cbayx"):
        sort_by(page, title)
        assert column(page, "Name") == list(names)


def test_the_exact_name_is_first_and_the_search_survives_back(plymeter, games, visit):
    names = ["Fish 18", "Big Fish 8", "Fish 80", "Fish 8", "Other"]
    plymeter("rate", games([(a, b, 9, 0, 1) for a, b in pairwise(names)]), "--report", "a.html")
    page, found = visit("a.html"), ["Fish 8", "Fish 80", "Big Fish 8", "Fish 18"]
    page.get_by_role("searchbox").fill("fish 8")
    assert column(page, "Name") == found
    page.goto("about:blank")
    page.go_back()
    assert (page.get_by_role("searchbox").input_value(), column(page, "Name")) == ("fish 8", found)


def test_the_terms_are_those_of_the_table(plymeter, games, visit, few):
    def terms(name):
        return set(visit(name).locator(".terms dt").all_text_contents())

    assert terms(few) == {"Elo", "95% interval", "Superiority (LOS)", ">"}
    flags = ["--anchor", "engine 9=0", "--show", "ratings,misfits", "--report", "b.html"]
    plymeter("rate", games(FEW), *flags)
    assert {"fixed", "∞", "z"} < terms("b.html")


def test_the_title_has_the_source_and_the_dates(plymeter, visit, tmp_path):
    rows = "date,white,black,result\n2024-03-02,a,b,1-0\n2023-01-31,a,b,0-1\n"
    (tmp_path / "club.csv").write_text(rows)
    plymeter("rate", tmp_path / "club.csv", "--report", "a.html")
    assert visit("a.html").title() == "Rating list: club.csv, 2023-01-31 to 2024-03-02"
    plymeter("rate", "club.csv", "--report", "a.html", "--title", SCRIPT)
    assert visit("a.html").locator("h1").text_content() == SCRIPT


def test_a_matrix_is_a_table_with_names_on_both_sides(few, visit):
    matrix = visit(few).get_by_role("table", name="Score of the row")
    assert matrix.get_by_role("columnheader").all_text_contents()[:2] == ["engine 10", "engine 9"]
    row = matrix.get_by_role("row").filter(
        has=matrix.page.get_by_role("rowheader", name="engine 9")
    )
    assert row.locator("td").all_text_contents()[:3] == ["29 1,200", "", "65 100"]
