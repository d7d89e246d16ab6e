use crate::Bench;

const DEPTHS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/depths.pgn");

fn write_games(bench: &Bench, games: &[(&str, &str, &str)]) {
    let game = |(white, black, result): &(&str, &str, &str)| {
        format!(
            "[White \"{white}\"]\n[Black \"{black}\"]\n[Result \"{result}\"]\n\n1. e4 {result}\n\n"
        )
    };
    bench.write("games.pgn", &games.iter().map(game).collect::<String>());
}

fn ratings(text: &str) -> Vec<f64> {
    let rows = text.lines().filter_map(|line| line.split_once(" : ")).skip(1);
    rows.map(|(_, figures)| figures.split_whitespace().next().unwrap().parse().unwrap()).collect()
}

/// The figures are those of Ordo 1.2.6.
#[test]
fn the_ratings_are_ordos() {
    let bench = Bench::new();
    bench.write("loose.csv", "\"Stockfish depth 1\",2000,50\n\"Stockfish depth 6\",2500,50\n");
    for (switches, expected) in [
        ("", [2498.1, 2356.2, 2268.3, 2199.0, 2178.4]),
        ("-a 0 -W -z 200", [196.9, 55.8, -31.5, -100.4, -120.8]),
        ("-M -d 10", [2498.0, 2356.3, 2269.2, 2198.3, 2178.2]),
        ("-y loose.csv -D", [2469.7, 2262.5, 2170.4, 2096.0, 2030.3]),
    ] {
        assert_eq!(
            ratings(&bench.run(&format!("ordo -p {DEPTHS} {switches}"), 0).0),
            expected,
            "{switches}"
        );
    }
}

#[test]
fn a_training_script_can_split_every_row_even_of_a_perfect_score() {
    let bench = Bench::new();
    let mut games = vec![("nn-epoch9", "master", "0-1"); 3];
    games.extend([("nn-epoch19", "master", "1/2-1/2"), ("master", "nn-epoch19", "1-0")].repeat(4));
    write_games(&bench, &games);
    let line = "ordo -q -g -J -p games.pgn -a 0.0 --anchor=master --draw-auto --white-auto -s 100 --cpus=2 -o out";
    assert_eq!(bench.run(line, 0).0, "");
    let out = bench.read("out");
    let rows: Vec<Vec<_>> = out
        .lines()
        .filter(|it| it.contains("nn-"))
        .map(|it| it.split_whitespace().collect())
        .collect();
    assert_eq!(rows.len(), 2);
    for row in rows {
        assert!(
            row[2] == ":"
                && row[3].parse::<f64>().unwrap() < 0.0
                && row[4].parse::<f64>().unwrap() > 0.0
        );
    }
}

#[test]
fn games_that_ordo_stops_at_are_rated_with_a_warning() {
    let bench = Bench::new();
    write_games(&bench, &[("a", "b", "1/2-1/2"), ("b", "a", "1-0"), ("=c", "d", "1/2-1/2")]);
    let (out, errors) = bench.run("ordo -p games.pgn -a 0 -c list.csv", 0);
    assert!(errors.contains("2 pools that never met") && ratings(&out).len() == 4);
    assert!(bench.read("list.csv").contains(",\"'=c\",0.0,"));
    assert_eq!(bench.run("ordo -p games.pgn -g groups", 0).0, "");
    assert!(bench.read("groups").contains("Group 2\n"));
}

#[test]
fn mistakes_are_refused_and_cost_no_file() {
    let bench = Bench::new();
    write_games(&bench, &[("a", "b", "1/2-1/2")]);
    bench.fails("ordo -p games.pgn -o games.pgn", 2, "is read, and so cannot be written");
    bench.fails("ordo -p games.pgn -E", 2, "'-E'");
    bench.fails("ordo -p games.pgn -d 120", 2, "-d must be from 0 to 99.9");
    bench.fails("ordo -p games.pgn -A c -o list", 1, "\"c\"");
    assert!(bench.read("games.pgn").starts_with("[White") && !bench.path("list").exists());
}
