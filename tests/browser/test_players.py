"""The view of one player."""

import json
from urllib.parse import quote

AWKWARD = "</script><b>a+b & c#1 100%"


def rows(page, heading):
    section = page.locator("article section", has=page.get_by_role("heading", name=heading))
    section.wait_for()
    return [row.locator("td").all_text_contents() for row in section.locator("tbody tr").all()]


def test_a_player_far_down_has_a_view_with_a_link(plymeter, games, visit):
    names = [f"e{number}" for number in range(80)]
    names[70] = AWKWARD
    chain = [(names[n], names[n + 1], 5 + n % 2, 3, 2) for n in range(79)]
    words = ["rate", games(chain), "--show", "ratings,superiority", "--format", "json"]
    found = json.loads(plymeter(*words, "--report", "a.html"))
    page = visit("a.html")
    page.get_by_role("searchbox").fill("script")
    page.get_by_role("link", name=AWKWARD).click()
    opponents = rows(page, "Opponents")
    assert page.get_by_role("heading", level=1).text_content() == AWKWARD

    elo = {player["name"]: player["elo"] for player in found["players"]}
    assert [row[:3] + row[4:7] for row in opponents] == [
        ["e69", "11", "31.8%", "2", "3", "6"],
        ["e71", "10", "65.0%", "5", "3", "2"],
    ]
    for name, _, _, expected, *_ in opponents:
        assert (
            abs(float(expected[:-1]) - 100 / (1 + 10 ** ((elo[name] - elo[AWKWARD]) / 400))) < 0.06
        )
    chances = {
        cell["opponent"]: cell["superiority"]
        for cell in found["superiority"]
        if cell["player"] == AWKWARD
    }
    neighbours = rows(page, "Neighbours")
    assert [row[0] for row in neighbours] == ["e67", "e68", "e69", "e71", "e72", "e73"]
    for name, *_, chance in neighbours:
        assert abs(int(chance.strip("<>%")) - 100 * chances[name]) <= 1

    shared = visit("a.html", fragment="#" + page.url.split("#")[1])
    assert rows(shared, "Opponents") == opponents
    page.go_back()
    page.get_by_role("searchbox").wait_for()
    assert page.get_by_role("searchbox").input_value() == "script"


def test_a_version_shows_its_family(plymeter, games, visit):
    met = [(f"net-{epoch}", "base", epoch, 2, 5) for epoch in (1, 2, 10)]
    plymeter("rate", games(met), "--link-versions", "--report", "a.html")
    page = visit("a.html", fragment="#player=net-2")
    assert [row[0] for row in rows(page, "Family")] == ["net-1", "net-2", "net-10"]


def test_a_player_over_time_shows_its_curve(plymeter, visit, tmp_path):
    lines = ["date,first,second,wins,draws,losses"]
    lines += [
        f"{2000 + year}-06-01,rising star,old,{10 * year},0,{100 - 10 * year}"
        for year in range(1, 10)
    ]
    (tmp_path / "years.csv").write_text("\n".join(lines))
    plymeter("rate", "years.csv", "--over-time", "--anchor", "old=0", "--report", "a.html")
    page = visit("a.html", width=360, fragment="#player=" + quote("rising star"))
    points = page.locator("article polyline").get_attribute("points").split()
    heights = [float(point.split(",")[1]) for point in points]
    assert len(heights) == 9 and heights == sorted(heights, reverse=True)
    [[name, games, score, expected, *_]] = rows(page, "Opponents")
    assert (name, games, score) == ("old", "900", "50.0%") and abs(float(expected[:-1]) - 50) < 1


def test_a_huge_list_keeps_each_player_s_main_opponents(plymeter, games, visit, tmp_path):
    met = [
        (f"p{a}", f"p{b}", 1, 9 * (b == a + 1), 1) for a in range(400) for b in range(a + 1, 400)
    ]
    plymeter("rate", games(met), "--samples", "100", "--report", "a.html")
    assert (tmp_path / "a.html").stat().st_size < 1_000_000
    page = visit("a.html", fragment="#player=p399")
    assert rows(page, "Opponents")[0][:2] == ["p398", "11"]
    assert page.get_by_text("of its 399 opponents").is_visible()
