//! Engines and run folders at paths as people have them, in this system's own spelling.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

use crate::bench::*;

#[test]
fn spaces_and_other_scripts_survive_a_match_and_a_resume_from_elsewhere() {
    let bench = Bench::new();
    let (engines, out) =
        (Path::new("将棋 엔진").join("new build"), Path::new("対局 1").join("run"));
    fs::create_dir_all(bench.0.path().join(&engines)).unwrap();
    let program = engines.join(format!("水匠 5{EXE_SUFFIX}"));
    fs::copy(test_engine(), bench.0.path().join(&program)).unwrap();

    // The first is named as a shell would take it, with no `.exe`.
    let mut command = bench.command("match --game shogi --depth 1 --max-plies 20 --games 2");
    command.arg("--engine").arg(engines.join("水匠 5"));
    command
        .arg("--engine")
        .arg(format!("{},name=old,depth=2", bench.0.path().join(program).display()));
    let played = command.arg("--out").arg(&out).output().unwrap();
    assert!(played.status.success(), "{}", String::from_utf8_lossy(&played.stderr));

    let elsewhere = Bench::new();
    let mut command = elsewhere.command("resume --games 4 --format json");
    let resumed = command.arg(bench.0.path().join(&out)).output().unwrap();
    let result: serde_json::Value = serde_json::from_slice(&resumed.stdout).unwrap();
    assert_eq!((&result["games"], &result["engines"][0]["name"]), (&4.into(), &"水匠 5-d1".into()));
    assert!(bench.0.path().join(out).join("report.html").is_file());
}
