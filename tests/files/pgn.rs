use crate::{Desk, rate};

const WIN: &str =
    "[Event \"e\"]\n[White \"A\"]\n[Black \"B\"]\n[Result \"1-0\"]\n\n1. e4 {+0.3} e5 1-0\n\n";

#[test]
fn layout_changes_nothing() {
    let two = WIN.repeat(2);
    let wide: Vec<_> = format!("\u{feff}{two}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let layouts =
        ["", " ", "\r", "\r\n", "\n\n", " \n\t"].map(|newline| two.replace('\n', newline));
    let spaced = two.replace('[', "[ ").replace(']', " ]").replace("White", "WHITE");
    for text in layouts.into_iter().chain([spaced]).map(String::into_bytes).chain([wide]) {
        assert_eq!(rate("a.pgn", text, &[]).has(&[("A", "B", [2, 0, 0])]).count("skipped"), 0);
    }
}

#[test]
fn a_game_cut_off_anywhere_leaves_its_neighbours_whole() {
    let other = WIN.replace('A', "C").replace('B', "D").replace("Dlack", "Black");
    for end in 0..other.len() {
        let text = format!("{WIN}{}\n{WIN}", &other[..end]);
        let reading = plymeter_records::read_bytes("a.pgn", text.as_bytes(), &Default::default());
        let tally = reading.unwrap().tally;
        assert_eq!(tally.head_to_head(0, 1).score.wins, 2, "{text}");
        let has_result = other[..end].contains("1-0\"]");
        assert_eq!(tally.games(), 2 + u64::from(has_result), "{text}");
    }
}

#[test]
fn a_game_of_tags_alone_borrows_none() {
    let text = "[White \"A\"]\n[Black \"B\"]\n\n[Result \"0-1\"]\n[White \"C\"]\n[Black \"D\"]\n";
    rate("a.pgn", text, &[]).has(&[("C", "D", [0, 0, 1])]).says("1 with no result (a.pgn:1)");
}

#[test]
fn skipped_games_are_counted_with_their_places() {
    let many = WIN.repeat(10_000);
    let unfinished = WIN.replace("1-0", "*");
    let text = [&many, &*unfinished, &many, &unfinished, "1. d4 d5 0-1\n"].concat();
    let desk = Desk::new().with("a.pgn", text);
    let line = "note: skipped 3 games: 2 with no result (first at a.pgn:70001), \
                1 with a missing name (a.pgn:140015); --verbose lists them\n";
    for threads in ["1", "3"] {
        let run = desk.rate(&["a.pgn", "--threads", threads]);
        assert_eq!(run.says(line).count("games"), 20_000);
    }
    desk.rate(&["a.pgn", "--verbose"]).says("a.pgn:140008: skipped for no result");
}

#[test]
fn input_without_a_rateable_game_is_an_error() {
    rate("empty.pgn", "", &[]).fails(1, "no game to rate in empty.pgn");
    rate("a.pgn", WIN.replace("\"B\"", "\"A\""), &[]).fails(1, "the same name on both sides");
    Desk::new().rate(&[]).fails(2, "name a file");
}

#[test]
fn a_forfeit_counts_only_if_the_game_began() {
    let game =
        |tag: &str, moves: &str| format!("[White \"A\"]\n[Black \"B\"]\n{tag}\n\n{moves}\n\n");
    let unplayed = [
        game("[Termination \"Unplayed\"]", "1-0"),
        game("[Termination \"Abandoned\"]", "1. e4 1-0"),
        game("[Result \"+/-\"]", "*"),
        game("[Result \"1-0\"]", "{White wins by forfeit} 1-0"),
        game("[Result \"1-0\"]", "1-0").replace("\"B\"", "\"BYE\""),
    ];
    for text in unplayed {
        rate("a.pgn", text, &[]).fails(1, "1 with a bye or an unplayed forfeit");
    }
    let played = [
        game("[Termination \"forfeit\"]", "1. e4 e5 1-0"),
        game("[Termination \"time forfeit\"]", "{Black forfeits on time} 1-0"),
        game("[Termination \"abandoned\"]", "{Black disconnects} 1-0"),
        game("[Event \"plymeter\"]\n[Termination \"forfeit\"]", "1-0"),
        game("[Result \"1-0\"]", "1. e4 e5 1-0").replace("\"B\"", "\"bye\""),
    ];
    assert_eq!(rate("a.pgn", played.concat(), &[]).count("games"), 5);
}

#[test]
fn utc_date_stands_in_for_a_date_that_is_not_known() {
    for date in ["", "[Date \"????.??.??\"]"] {
        let text = format!("{date}[UTCDate \"2017.09.30\"]\n{WIN}");
        assert_eq!(rate("a.pgn", &text, &["--since", "2017-09"]).count("games"), 1);
        rate("a.pgn", &text, &["--since", "2017-10"]).fails(1, "left out 1 game");
    }
}

#[test]
fn lc0_counts_wins_losses_and_draws_in_one_tag() {
    let half =
        |a, b, counts| format!("\n[White \"{a}\"]\n[Black \"{b}\"]\n[Results \"{counts}\"]\n");
    let text = half("A", "B", "30 10 60") + &half("B", "A", "20 15 65") + &half("A", "B", "1 2");
    let run = rate("a.pgn", text, &[]);
    run.has(&[("A", "B", [30, 60, 10]), ("B", "A", [20, 65, 15])]).says("1 with no result");
}
