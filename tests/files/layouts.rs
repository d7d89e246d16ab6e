//! Tables as people publish them.

use crate::{Desk, Run, data, rate};

/// The table with these `headers` in which A meets B in each of the `rows`.
fn table(headers: &str, rows: &str, flags: &[&str]) -> Run {
    let rows: String = rows.split('|').map(|row| format!("Ash,Birch,{row}\n")).collect();
    rate("a.csv", format!("{headers}\n{rows}"), flags)
}

fn score(run: &Run) -> [u64; 3] {
    run.matchups()[&("Ash".into(), "Birch".into())]
}

#[test]
fn each_layout_gives_two_wins_a_draw_and_three_losses() {
    let cases = [
        ("white,black,result", "1|1.0|0.5|0|0|0.0"),
        ("white,black,score", "1|1|½|0|0|0"),
        ("first,second,outcome", "1|+1|0|-1|−1|-1"),
        ("first,second,winner", "1|1|tie|2|2|2"),
        ("team1,team2,result", "1|1|X|2|2|2"),
        ("HomeTeam,AwayTeam,FTR", "H|H|D|A|A|a"),
        ("player1,player2,result", "W|W|D|L|L|L"),
        ("player1,player2,result", "win|Win|draw|loss|loss|loss"),
        ("white,black,winner", "w|W|d|b|b|B"),
        ("model_a,model_b,winner", "A|A|tie|B|B|B"),
        ("white_id,black_id,winner", "white|White wins|draw|black|BLACK|black"),
        ("sente,gote,winner", "black|先手|千日手|white|後手勝ち|gote"),
        (
            "home_team_name,away_team_name,result",
            "home team win|home|draw|away team win|away|Birch",
        ),
        ("team1,team2,score", "2-1|10:9|0-0|0–3|1 - 2|9-10"),
        ("first,second,result", "2-1|1-0|0-0|0-1|0-1|0-1"),
        ("home,away,home_score,away_score", "2,1|10,9|0,0|0,3|1.0,2.0|9,10"),
        ("HomeTeam,AwayTeam,FTAG,FTHG", "1,2|9,10|0,0|3,0|2,1|10,9"),
        ("player1,player2,score1,score2", "1,0|1,0|0.5,0.5|0,1|0,1|0,1"),
        ("home,away,home_win,away_win,draw", "1,0,0|1,0,0|0,0,1|0,1,0|0,1,0|FALSE,TRUE,0"),
        ("white,black,white_wins,black_wins,draws", "2,3,1"),
        ("first,second,games,won,drawn,lost", "6,2,1,3"),
        ("first,second,W,D,L,Draw rate", "2,1,3,0.17"),
        ("先手,後手,勝ち,負け,引き分け", "2,3,1"),
        ("first,second,winner,count", "Ash,2|tie,1|Birch,3|tie,0"),
        ("first,second,result,weight", "1-0,2.0|1/2-1/2,|0-1,3"),
        ("first,second,result,games", "1,2|0.5,1|0,3"),
    ];
    for (headers, rows) in cases {
        let run = table(headers, rows, &[]);
        assert_eq!(run.status, 0, "{headers}: {}", run.messages);
        assert_eq!((score(&run), run.count("skipped")), ([2, 1, 3], 0), "{headers}: {rows}");
    }
}

#[test]
fn codes_with_two_readings_are_refused_until_a_flag_tells() {
    for rows in ["0|1|1", "0|1|2", "1|0|-1"] {
        table("first,second,winner", rows, &[]).fails(1, "--input-results");
    }
    table("first,second,result", "2|1|0", &[]).fails(1, "--input-results");
    table("player1,player2,winner", "white", &[]).fails(1, "--input-results white,draw,black");
    let flagged =
        |rows, codes| score(&table("first,second,winner", rows, &["--input-results", codes]));
    assert_eq!(flagged("0|1|1", "0,,1"), [1, 0, 2]);
    assert_eq!(flagged("-1|0|1|1", "-1,0,1"), [1, 1, 2]);
    table("first,second,winner", "0", &["--input-results", "1,1,0"]).fails(2, "different codes");
}

#[test]
fn a_code_far_down_that_changes_the_others_is_an_error() {
    let rows = "1|0|".repeat(20_000) + "-1";
    table("first,second,result", &rows, &[]).fails(1, "a.csv:40002: '-1'");
    let flagged = table("first,second,result", &rows, &["--input-results=1,0,-1"]);
    assert_eq!(score(&flagged), [20_000, 20_000, 1]);
}

#[test]
fn players_may_be_called_as_codes_are() {
    let by_names = "home,away,winner\nA,H,A\nA,H,H\nH,A,A\nA,H,A\n";
    rate("a.csv", by_names, &[]).has(&[("A", "H", [2, 0, 1]), ("H", "A", [0, 0, 1])]);
    let by_codes = "home,away,result\nA,B,A\nA,B,H\nA,B,A\n";
    rate("a.csv", by_codes, &[]).has(&[("A", "B", [1, 0, 2])]);
    let numbered = "first,second,result\n1,2,1\n2,1,1\n2,1,0\n";
    rate("a.csv", numbered, &[]).has(&[("1", "2", [1, 0, 0]), ("2", "1", [1, 0, 1])]);
}

#[test]
fn a_column_that_may_change_the_result_is_never_passed_over() {
    let cases = [
        ("first,second,wins,losses,games", "6,2,100", "is not the sum"),
        ("first,second,wins,losses,stalemates", "6,2,92", "--input-column draws='stalemates'"),
        ("first,second,wins,nulles,losses", "6,92,2", "--input-column draws='nulles'"),
        ("first,second,wins,losses,draws,千日手", "6,2,1,5", "--input-column ignore='千日手'"),
        ("first,second,wins,losses,weight", "6,2,3", "--input-column count='weight'"),
        ("first,second,winner,n", "Ash,90", "--input-column count='n'"),
        ("first,second,winner,weight", "Ash,0.3", "--input-column ignore='weight'"),
        ("first,second,score1,score2", "55.5,44.5", "points of a match"),
        ("engine1,engine2,score1,score2", "60,40", "--input-column first-score='score1'"),
        ("first,second,result", "6.5-3.5", "points of a match"),
    ];
    for (headers, row, message) in cases {
        table(headers, row, &[]).fails(1, message);
    }
    let flagged =
        |flag| score(&table("first,second,winner,n", "Ash,90|Birch,10", &["--input-column", flag]));
    assert_eq!([flagged("count=n"), flagged("ignore=n")], [[90, 0, 10], [1, 0, 1]]);
}

#[test]
fn a_number_with_three_decimals_is_not_thousands() {
    let json = |wins| format!(r#"{{"first": "A", "second": "B", "wins": {wins}, "losses": 7}}"#);
    rate("a.jsonl", json("12.125"), &[]).fails(1, "'12.125'");
    rate("a.jsonl", json("12.000"), &[]).has(&[("A", "B", [12, 0, 7])]);
    table("first,second,wins,losses", "12.125,7", &[]).fails(1, "not a whole number");
    rate("a.csv", "first;second;wins;losses\nA;B;12,125;7", &[]).fails(1, "not a whole number");
}

#[test]
fn only_some_columns_tell_who_moved_first() {
    let says = |text: &str| {
        let reading =
            plymeter_records::read_bytes("a.csv", text.as_bytes(), &Default::default()).unwrap();
        reading.says_who_moved_first
    };
    for headers in ["white,black", "sente,gote", "home_team,away_team", "先手,後手"] {
        assert!(says(&format!("{headers},result\nA,B,1-0")), "{headers}");
    }
    for text in [
        "first,second,result\nA,B,1-0",
        "left,right,winner\nA,B,left",
        "winner,loser\nA,B",
        "home,away,result,neutral\nA,B,1-0,TRUE",
    ] {
        assert!(!says(text), "{text}");
    }
}

#[test]
fn neutral_ground_has_no_part_in_the_advantage() {
    let at_home = "home,away,wins,losses,neutral\nA,B,30,10,FALSE\nB,A,30,10,FALSE\n";
    let advantage = |text: &str| {
        rate("a.csv", text, &["--advantage", "fit"]).json["advantage"]["elo"].as_f64().unwrap()
    };
    let with_neutral = format!("{at_home}A,B,0,50,TRUE\nB,A,0,50,TRUE\n");
    assert!(advantage(at_home) > 150.0);
    assert!((advantage(&with_neutral) - advantage(at_home)).abs() < 5.0);
}

#[test]
fn winners_and_losers_leave_out_walkovers() {
    let header = "tourney_date,winner_id,winner_name,loser_id,loser_name,score\n";
    let rows = "20140106,1,A,2,B,6-3 6-4\n20140106,1,A,2,B,W/O\n20140106,1,A,2,B,6-3 2-1 RET\n\
                20130106,2,B,1,A,6-0 6-0\n";
    let run = rate("a.csv", [header, rows, header, rows].concat(), &["--since", "2014"]);
    run.has(&[("A", "B", [4, 0, 0])]).says("2 with a bye or an unplayed forfeit");

    let doubles = "winner1_name,winner2_name,loser1_name,loser2_name\nA,B,C,D\nB,A,D,C\n";
    rate("a.csv", doubles, &[]).has(&[("A / B", "C / D", [2, 0, 0])]);
    rate("a.csv", "winner,loser,draw\nA,B,1\nA,B,0", &[]).has(&[("A", "B", [1, 1, 0])]);
    let flags = ["--input-column=winner=up", "--input-column=loser=down"];
    rate("a.csv", "down,up\nB,A", &flags).has(&[("A", "B", [1, 0, 0])]);
    rate("a.csv", "winner,loser\nA,B\nloser,winner\nA,B", &[]).fails(1, "a.csv:3");
}

#[test]
fn games_that_were_not_played_are_skipped() {
    let run = table("white,black,result", "1-0|+/-|0-0|bye", &[]);
    assert_eq!((score(&run), run.count("skipped")), ([1, 0, 0], 3));
    let run = table("home,away,home_score,away_score", "1,0|NA,NA|,", &[]);
    assert_eq!((score(&run), run.count("skipped")), ([1, 0, 0], 2));
    rate("a.csv", "white,black,result\nA,BYE,1-0", &[]).fails(1, "1 with a bye");
}

#[test]
fn dates_may_be_unix_times() {
    let rows = "tie,1700000000|Ash,1.7041E+12|Birch,1704100000.5";
    assert_eq!(
        score(&table("model_a,model_b,winner,tstamp", rows, &["--since", "2024"])),
        [1, 0, 1]
    );
}

#[test]
fn a_stray_quote_is_found_whatever_closes_it() {
    for rows in ["Ash,\"oops|Birch,x|Birch,\"fine\"|Birch,x", "Ash,\"oops|Birch,x|Birch,12\"|Ash,x"]
    {
        table("first,second,winner,note", rows, &[]).fails(1, "a.csv:2: a quote in this row");
    }
    rate("a.csv", "winner,loser,note\nA,B,\"oops\nB,A,x\nB,A,12\"\n", &[])
        .fails(1, "a.csv:2: a quote");
    let before = "id,note,first,second,winner\n1,\"so\nif, and\",A,B,A\n";
    rate("a.csv", before, &[]).has(&[("A", "B", [1, 0, 0])]);
    let prose = table("first,second,winner,note", "Ash,\"so,\nif, and, but, or\"|Birch,x", &[]);
    assert_eq!(score(&prose), [1, 0, 1]);
}

#[test]
fn json_may_hold_a_table_in_any_shape_that_pandas_writes() {
    let shapes = [
        r#"{"white":{"0":"A","1":"B"},"black":{"0":"B","1":"A"},"result":{"0":1.0,"1":0.5}}"#,
        r#"{"white":{"x":"A","y":"B"},"black":{"y":"A","x":"B"},"result":{"y":0.5,"x":1}}"#,
        "{\n \"white\": [\"A\", \"B\"],\n \"black\": [\"B\", \"A\"],\n \"result\": [1, 0.5]\n}",
        r#"{"columns":["white","black","result"],"index":[0,1],"data":[["A","B",1],["B","A",0.5]]}"#,
        r#"{"0":{"white":"A","black":"B","result":1},"1":{"white":"B","black":"A","result":0.5}}"#,
        r#"{"schema":{},"data":[{"white":"A","black":"B","result":1},{"white":"B","black":"A","result":0.5}]}"#,
    ];
    for text in shapes {
        let rows = [("A", "B", [1, 0, 0]), ("B", "A", [0, 1, 0])];
        rate("a.json", text, &[]).has(&rows);
        Desk::new().pipe(text.as_bytes(), &["-"]).has(&rows);
    }
    rate("a.json", r#"{"white":["A"],"black":["B","C"],"result":[1]}"#, &[]).fails(1, "length");
    rate("a.json", r#"{"white":["A"],"black":["B"],"result":["C"]}"#, &[]).fails(1, "in row 1");
}

#[test]
fn a_count_is_read_though_the_first_json_row_has_none() {
    let row = |more| format!("{{\"first\": \"A\", \"second\": \"B\", \"winner\": \"A\"{more}}}\n");
    rate("a.jsonl", row("") + &row(", \"Count\": 5"), &[]).has(&[("A", "B", [6, 0, 0])]);
}

#[test]
fn a_column_called_played_is_no_count_beside_one_game() {
    let table = "Played,Home,Away,Winner\n2026-01-10,A,B,A\n2026-01-11,A,B,B\n";
    rate("a.csv", table, &[]).has(&[("A", "B", [1, 0, 1])]);
}

#[test]
fn a_damaged_or_swollen_workbook_is_refused() {
    Desk::new().rate(&[&data("workbooks/flipped_bit.xlsx")]).fails(1, "damaged");
    Desk::new().rate(&[&data("workbooks/repeated_cells.ods")]).fails(1, "repeated cells");
}
