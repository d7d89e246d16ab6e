//! A hostile name stays text wherever it goes.

use super::{Folder, stderr, texts};

const SCRIPT: &str = "<script>alert(1)</script>";
const FORMULA: &str = "=SUM(A1)";
const NAMES: [&str; 8] = [
    SCRIPT,
    FORMULA,
    "\"><img src=x onerror='a'>&amp;",
    "\u{1b}[2J\u{1b}]0;title\u{7}\u{9b}31m",
    "a|b [c](d) `e` *f*",
    "@cmd\u{202e}gnp\u{ffff}",
    "-2+3",
    "+1]]><!--",
];

fn folder() -> Folder {
    let quoted = NAMES.map(|name| format!("\"{}\"", name.replace('"', "\"\"")));
    let rows = quoted.iter().zip(quoted.iter().cycle().skip(1));
    let rows: String = rows.map(|(first, second)| format!("{first},{second},5,2,3\n")).collect();
    Folder::with(&format!("first,second,wins,draws,losses\n{rows}"))
}

fn steers(text: &str) -> bool {
    text.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}')
}

#[test]
fn in_svg() {
    let folder = folder();
    let names = texts(&folder.plot("rate games.csv"));
    for name in [SCRIPT, FORMULA, NAMES[2], NAMES[7]] {
        assert!(names.iter().any(|text| text == name), "{name}");
    }
    for command in ["rate", "rate --show cross", &format!("compare {SCRIPT} {}", NAMES[5])] {
        let svg = folder.plot(&format!("{command} games.csv"));
        let document = roxmltree::Document::parse(&svg).unwrap();
        let mut elements = document.descendants().filter(|node| node.is_element());
        assert!(
            elements.all(|node| ["svg", "g", "path", "text"].contains(&node.tag_name().name()))
        );
        assert!(!steers(&svg));
    }
}

#[test]
fn in_the_page() {
    let folder = folder();
    // Here the name is also in the title and in the command.
    for command in [format!("rate --anchor {SCRIPT}=0"), format!("compare {SCRIPT} {}", NAMES[3])] {
        folder.stdout(&format!("{command} games.csv --report page.html"));
        let page = folder.read("page.html").replace("\r\n", "\n");
        assert_eq!((page.matches("<script").count(), page.matches("</script").count()), (1, 1));
        assert!(page.contains("alert(1)") && !page.contains("<img") && !page.contains("<!--"));
        assert!(!steers(&page));
    }
}

#[test]
fn in_markdown() {
    let text = folder().stdout("rate games.csv --show ratings,cross,misfits --format markdown");
    assert!(text.contains(r"\<script\>") && text.contains(r"a\|b \[c\](d) \`e\` \*f\*"));
    assert!(!text.replace(r"\<", "").contains('<') && !steers(&text));
}

#[test]
fn in_csv() {
    let folder = folder();
    for part in ["ratings", "cross", "superiority"] {
        let text = folder.stdout(&format!("rate games.csv --show {part} --format csv"));
        assert!(text.contains("\n'=SUM(A1),") && !steers(&text));
        let mut names = text.lines().map(|line| line.trim_start_matches('"'));
        assert!(names.all(|name| !name.starts_with(['=', '+', '-', '@'])));
    }
}

#[test]
fn in_the_terminal() {
    let folder = folder();
    let table = folder.stdout("rate games.csv --show ratings,cross,superiority,misfits");
    assert!(table.contains(r"\u{1b}[2J") && !steers(&table));
    let json = folder.stdout("rate games.csv --format json");
    assert!(!steers(&json));
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    let players = json["players"].as_array().unwrap();
    assert!(NAMES.iter().all(|name| players.iter().any(|player| player["name"] == *name)));

    let misspelt = format!("compare {}x {FORMULA} games.csv", NAMES[3]);
    let error = stderr(&folder.run(&misspelt));
    assert!(error.contains("[2J") && !steers(&error), "{error}");
}
