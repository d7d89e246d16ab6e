//! What each picture shows.

use super::{Folder, GAMES, assert_says, placed_texts, texts};

/// The subpaths that are drawn with `paint`, each as its numbers.
fn shapes(svg: &str, paint: &str, colour: &str) -> Vec<Vec<f64>> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let paths = document.descendants().filter(|node| node.attribute(paint) == Some(colour));
    let numbers = |shape: &str| {
        let words = shape.split(|c: char| c == ' ' || c.is_alphabetic());
        words.filter_map(|word| word.parse().ok()).collect()
    };
    paths.flat_map(|node| node.attribute("d").unwrap().split('M').skip(1)).map(numbers).collect()
}

fn chain(players: usize) -> Folder {
    let rows: String = (1..players).map(|n| format!("p{n},p{},6,10,4\n", n - 1)).collect();
    Folder::with(&format!("first,second,wins,draws,losses\n{rows}"))
}

#[test]
fn dots_and_bars_lie_where_the_axis_says() {
    let folder = Folder::with(GAMES);
    let json = folder.stdout("rate games.csv --format json --plot plot.svg");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let svg = folder.read("plot.svg");
    let labels = placed_texts(&svg);
    let tick = |label| labels.iter().find(|(text, ..)| text == label).unwrap().1;
    let elo = |x: f64| 100.0 * (x - tick("0")) / (tick("100") - tick("0"));

    let dots = shapes(&svg, "fill", "#0072b2");
    let bars = shapes(&svg, "stroke", "#0072b2").into_iter().filter(|line| line[3] == 0.0);
    let drawn: Vec<_> = dots.iter().zip(bars).collect();
    assert_eq!(drawn.len(), 3);
    for ((dot, bar), player) in drawn.iter().zip(json["players"].as_array().unwrap()) {
        for (x, field) in [(dot[0] + dot[2], "elo"), (bar[0], "low"), (bar[0] + bar[2], "high")] {
            assert!((elo(x) - player[field].as_f64().unwrap()).abs() < 0.3, "{field} of {player}");
        }
    }
}

#[test]
fn one_sided_limits_are_arrows_that_point_away() {
    let svg =
        Folder::with(&format!("{GAMES}best,new,9,0,0\nworst,older,0,0,9\n")).plot("rate games.csv");
    // An arrowhead starts at its tip and runs back.
    let (heads, dots): (Vec<_>, Vec<_>) =
        shapes(&svg, "fill", "#d55e00").into_iter().partition(|shape| shape.len() == 6);
    let points_right: Vec<_> = heads.iter().map(|head| head[2] < 0.0).collect();
    assert_eq!(dots.len(), 2);
    assert_eq!(points_right, [true, false]);
    assert_says(&svg, &["An arrow means"]);
}

#[test]
fn a_long_list_names_its_leaders_unless_top_asks_for_more() {
    let folder = chain(500);
    let named = |svg: &str| texts(svg).iter().filter(|text| text.starts_with('p')).count();
    let svg = folder.plot("rate games.csv --samples 100");
    assert_eq!(named(&svg), 30);
    assert_says(&svg, &["The first 30", "All 500 players"]);
    assert_eq!(named(&folder.plot("rate games.csv --samples 100 --top 500")), 500);
}

#[test]
fn an_ordinary_report_is_under_500_kb() {
    let folder = chain(500);
    folder.stdout("rate games.csv --samples 100 --report page.html");
    assert!(folder.read("page.html").len() < 500_000);
}

#[test]
fn a_report_has_what_was_skipped_the_method_and_the_command() {
    let folder = Folder::with(&format!("{GAMES}old,old,1,0,0\n"));
    folder.stdout("rate games.csv --anchor old=1500 --report page.html");
    let page = folder.read("page.html");
    for part in [
        "the same name on both sides<td>1<td>games.csv:4",
        "Reference: old = 1500.",
        "1,000 Bayesian bootstrap samples",
        "<pre>plymeter rate games.csv --anchor old=1500 --report page.html</pre>",
    ] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn each_command_draws_its_own_picture() {
    let folder = Folder::with(&format!("{GAMES}best,new,9,0,0\n"));
    let cases: [(&str, &[&str]); 14] = [
        ("rate games.csv --samples 0", &["Rating (Elo)", "older"]),
        ("rate games.csv --show cross", &["Cross-table", "58"]),
        ("rate games.csv --show superiority", &["Chance that the row is the stronger", ">99"]),
        ("compare new old games.csv", &["Share of samples", "+58"]),
        ("compare new old games.csv --samples 0", &["The difference is +58 Elo."]),
        ("compare best old games.csv", &["only one limit"]),
        ("sprt --pairs 3,20,60,30,5 --bounds 0,5", &["Pass at +2.94", "Fail at −2.94", "no path"]),
        ("pathology trees --branching 2 --granularity 9 --depths 1-5", &["Move error by depth"]),
        ("pathology trees --branching 2 --granularity 2-9 --depths 3", &["Move error at depth 3"]),
        ("pathology trees --branching 2,3 --granularity 2-9", &["Pathology p", "b = 3"]),
        ("pathology trees --branching 2-8 --granularity 2-12", &["where p passes 1", "0.96"]),
        ("pathology threshold --branching 2", &["g = 10"]),
        ("pathology threshold --branching 2,3", &["Least granularity g", "Branching b"]),
        ("pathology puzzle --heuristic manhattan --granularity 2-9", &["Manhattan", "Granularity"]),
    ];
    for (command, phrases) in cases {
        assert_says(&folder.plot(&format!("{command} --report page.html")), phrases);
        assert!(folder.read("page.html").contains("<svg"), "{command}");
    }
}

#[test]
fn the_thesis_leaves_each_figure_beside_its_claims() {
    let folder = Folder::with("");
    let json = folder.stdout("pathology thesis --trees 20 --out new/thesis --format json");
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let page = folder.read("new/thesis/report.html");
    for figure in json["figures"].as_array().unwrap() {
        let number = figure["number"].as_str().unwrap();
        let name = format!("new/thesis/{}.svg", number.to_lowercase().replace(' ', "-"));
        assert_says(&folder.read(&name), &[number]);
        let section = page.split("<h2>").find(|section| section.starts_with(number)).unwrap();
        let claims = json["claims"].as_array().unwrap().iter().filter(|c| c["figure"] == number);
        let expected: Vec<_> = claims.map(|claim| claim["verdict"].as_str().unwrap()).collect();
        let shown = section.split("<b class=\"").skip(1).filter_map(|c| c.split('"').next());
        assert_eq!(shown.collect::<Vec<_>>(), expected);
        assert!(section.contains("<svg"));
    }
}
