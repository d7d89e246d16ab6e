use plymeter::Silent;
use plymeter::input::{Alias, Column, Frame, Input};

use crate::{Desk, data, rate};

const DATABASE: &str = "engine1,option1,engine2,option2,win1,win2,draw(-1=undef),drawadd\n";

#[test]
fn the_engine_database_may_count_draws_in_its_wins() {
    let totals = |row: &str| {
        let run = rate("a.csv", format!("{DATABASE}Kaede,+4t,Sugi,+,{row}\n"), &[]);
        run.matchups().remove(&("Kaede (4t)".into(), "Sugi".into())).unwrap()
    };
    assert_eq!(totals("34.5,5.5,3,1"), [33, 3, 4]);
    assert_eq!(totals("33,4,3,0"), [33, 3, 4]);
    assert_eq!(totals("6.5,3.5,-1,0"), [6, 1, 3]);
    for row in ["34,5.5,3,1", "34.5,5.5,3,0", "1,9,4,1", "6,3.5,-1,1"] {
        rate("a.csv", format!("{DATABASE}K,+,S,+,{row}\n"), &[]).fails(1, "is not whole wins");
    }
}

#[test]
fn only_a_first_file_of_the_engine_database_gives_the_first_engine() {
    let first_engine = |names: [&str; 2]| {
        let input = Input { files: names.map(|x| data(x).into()).into(), ..Input::default() };
        input.read(&Silent).unwrap().first_engine
    };
    assert_eq!(first_engine(["csv/gikou_spreadsheet.csv", "csv/drawadd.csv"]).unwrap(), "Gikou2D2");
    assert_eq!(first_engine(["csv/arena.csv", "csv/drawadd.csv"]), None);
}

#[test]
fn the_first_engine_is_found_however_its_accents_are_stored() {
    let run = rate("a.csv", format!("{DATABASE}E\u{301}rable,+,Sugi,+,30,10,0,0\n"), &[]);
    let first = &run.json["players"][0];
    assert_eq!((first["name"].as_str(), first["elo"].as_f64()), (Some("Érable"), Some(1800.0)));
}

#[test]
fn the_way_a_table_is_saved_changes_nothing() {
    let saved: [&[u8]; 6] = [
        b"first,second,wins,losses\n007,M\xc3\xbcller,1234,2",
        b"Herbst, 2026\r\n\r\nLosses;WINS;Player 2;Player 1\r\n2,0;1.234;M\xfcller;007\r\n;;;\r\n",
        b"sep=,\rwhite, black, wins, losses\r007, \"Mu\xcc\x88ller\", 1234, 2\rTotal,,1234,2\r",
        b"left\tright\twins\tlosses\tdraws\n007\tM\xc3\xbcller\t1,234\t2\t\n",
        b"| first | second | wins | losses |\n|---|---|--:|--:|\n| 007 | M\xc3\xbcller | 1234 | 2 |",
        b"first,second,wins,losses\n007,M\xc3\xbcller,1234,0\n\
          \xef\xbb\xbffirst,second,wins,losses\n007,M\xc3\xbcller,0,2\n",
    ];
    for text in saved {
        let run = rate("a.csv", text, &[]);
        assert_eq!(run.has(&[("007", "Müller", [1234, 0, 2])]).count("skipped"), 0);
    }
}

#[test]
fn shift_jis_tables_keep_their_names() {
    let rows = b"\x90\x85\x8f\xa0,\x8b\x5a\x8d\x49,tie\r\n";
    let text = [b"first,second,winner\r\n", &rows[..]].concat();
    rate("a.csv", text, &[]).has(&[("水匠", "技巧", [0, 1, 0])]);
}

#[test]
fn a_winner_has_many_spellings() {
    let rows =
        ["White", "A", "1-0", "BLACK", "b", "Draw", "½-½", "*", ""].map(|x| format!("A,B,{x}\n"));
    let run = rate("a.csv", format!("White,Black,Result\n{}", rows.concat()), &[]);
    assert_eq!(run.has(&[("A", "B", [3, 2, 2])]).count("skipped"), 2);
}

#[test]
fn a_doubtful_table_is_an_error_with_its_place() {
    let cases = [
        ("first,second,wins,losses\nA,B,1,1\n\nA,B,-3,1", "a.csv:4: '-3' in column 3 ('wins')"),
        ("first,second,wins,losses\nA,B,1.000,1", "could be 1 or 1000"),
        ("first,second,wins,losses\nA,B,27,5,1", "5 cells and the header 4"),
        ("left,right,winner\nA,B,lfet", "a.csv:2: 'lfet' in column 3"),
        ("left,right,winner\nA,left,left", "both a player's name and a result"),
        ("left,right,winner,note\nA,B,A,\"x\nA,B,B,y\n", "a.csv:2: a quote in this row"),
        ("left,right,winner,Winner\nA,B,A,B", "two columns are called 'Winner'"),
        ("Title\nleft,right,judge\nA,B,C", "a.csv:2: no column of results"),
        ("model_a,model_b,winner_model_a,winner_model_b\nA,B,1,1", "only winner"),
    ];
    for (text, message) in cases {
        rate("a.csv", text, &[]).fails(1, message);
    }
}

#[test]
fn flags_name_the_columns_of_other_layouts() {
    let text = "Home,Away,Won by\nA,B,home\nA,B,B\n";
    rate("a.csv", text, &[]).fails(1, "--input-column winner=HEADER");
    rate("a.csv", "us,them,winner", &[]).fails(1, "--input-column first=HEADER");
    let flags =
        ["--input-column=first=Home", "--input-column=second=away", "--input-column=winner=Won by"];
    rate("a.csv", text, &flags).has(&[("A", "B", [1, 0, 1])]);
    rate("a.csv", text, &[flags[0], flags[1], "--input-column=winner=won"])
        .fails(1, "called 'won'");
    rate("a.csv", text, &["--input-column=victor=x"]).fails(2, "ROLE");
}

#[test]
fn json_rows_may_differ_in_order_and_hold_anything_else() {
    let rows = [
        r#"{"model_a": "A\u00e9", "model_b": 7, "winner": "model_a", "talk": [{"winner": "tie"}]}"#,
        r#"{"Winner": "model_b", "model_b": "7", "model_a": "Aé"}"#,
        r#"{"model_a": "Aé", "model_b": "7", "winner": null}"#,
        r#"{"home": "Aé"}"#,
    ];
    for text in [rows.join("\n"), format!("[\n{}\n]", rows.join(",\n"))] {
        assert_eq!(rate("a.json", text, &[]).has(&[("Aé", "7", [1, 0, 1])]).count("skipped"), 2);
    }
    rate("a.jsonl", [rows[0], &rows[1][..20]].join("\n"), &[]).fails(1, "a.jsonl:2:");
}

#[test]
fn draws_count_though_the_first_json_row_has_none() {
    let row = |more| format!(r#"{{"first": "A", "second": "B", "wins": 1, "losses": 2{more}}}"#);
    rate("a.jsonl", row("") + &row(r#", "draws": 5"#), &[]).has(&[("A", "B", [2, 5, 4])]);
}

#[test]
fn a_row_with_only_a_date_is_no_game_whatever_the_flags() {
    let table = "date,first,second,winner\n2026-01-05,A,B,A\n2026-01-06,,,\n";
    for flags in [&[][..], &["--since", "2026"]] {
        assert_eq!(rate("a.csv", table, flags).json["skipped"], 0);
    }
}

#[test]
fn workbooks_are_tables() {
    let rows = [("007", "楓", [5, 2, 1]), ("楓", "NA", [3, 0, 4])];
    let (desk, book) = (Desk::new(), data("workbooks/counts.xlsx"));
    desk.rate(&[&book]).has(&rows).says("counts.xlsx[Results]:8").says("counts.xlsx[Notes]");
    desk.rate(&[&book, "--since", "2026-02"]).has(&rows[1..]);
    desk.rate(&[&data("workbooks/counts.ods")]).has(&rows);
    // Its stray cell is in the last row and column that a sheet has.
    desk.rate(&[&data("workbooks/stray_cell.xlsx")]).has(&[("A", "B", [3, 0, 1])]);
    rate("a.xlsx", "first,second,winner", &[]).fails(1, "workbook");
}

#[test]
fn a_frame_is_read_as_a_file_is() {
    let input = Input { alias: vec![Alias::new("A", ["a"])], ..Input::default() };
    let headers = ["id", "winner", "left", "right"].map(String::from);
    assert_eq!(input.columns_needed(&headers, None, false).unwrap(), [1, 2, 3]);

    let column = |name: &str, values: &[&str], codes: [u32; 4]| Column {
        name: name.into(),
        values: values.iter().map(|&value| value.into()).collect(),
        codes: codes.repeat(50_000),
    };
    let mut frame = Frame {
        columns: vec![
            column("winner", &["left", "tie", "B", "C"], [0, 1, 2, Column::NULL]),
            column("left", &["A", "a"], [0, 1, 0, 1]),
            column("right", &["B"], [0; 4]),
        ],
    };
    let read =
        |frame: &Frame| Input { table: Some(frame.clone().into()), ..input.clone() }.read(&Silent);
    let reading = read(&frame).unwrap();
    assert_eq!(reading.tally.head_to_head(0, 1).singles, [50_000.0; 3]);
    assert_eq!(reading.skipped[0].first, "row 4 of the table");

    frame.columns[0].codes[150_000] = 3;
    let error = read(&frame).unwrap_err().to_string();
    assert!(error.starts_with("row 150001 of the table: 'C'"), "{error}");
}
