use std::fs;

use plymeter::pathology::{Thesis, Verdict};

use crate::{json, run};

#[test]
fn a_rough_run_gives_every_figure_and_judges_every_claim() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("new/thesis");
    let found = json("thesis --trees 40", &["--out", out.to_str().unwrap()]);
    let thesis: Thesis = serde_json::from_value(found).unwrap();

    let numbers: Vec<&str> = thesis.figures.iter().map(|figure| &figure.number[..]).collect();
    assert_eq!(numbers[..3], ["Figure 3.3", "Table 3.1", "Figure 3.4"]);
    assert!(numbers[3..12].iter().zip(1..).all(|(number, n)| *number == format!("Figure 4.{n}")));
    assert_eq!(numbers[12..], ["Table A.1", "Table A.2"]);
    for figure in &thesis.figures {
        let places = figure.x.values.len() * figure.y.as_ref().map_or(1, |y| y.values.len());
        for series in &figure.series {
            assert_eq!(series.points.len(), places);
            let known = series.points.iter().filter(|point| point.value.is_some());
            assert!(known.count() > places * 3 / 4, "{}", figure.number);
        }
        let csv = fs::read_to_string(out.join(figure.file_stem() + ".csv")).unwrap();
        assert_eq!(csv.lines().count(), 1 + places * figure.series.len());
        assert_eq!(thesis.claims_about(figure).count() == 0, figure.number.starts_with("Table A"));
    }
    let table = fs::read_to_string(out.join("table-3.1.csv")).unwrap();
    assert!(table.starts_with("series,level,branching,threshold,low,high\n"));
    assert!(
        table.contains("\nexact,1.0,5,144,144,144\n") && table.contains("\nthesis,1.0,5,184,,\n")
    );
    let claims = fs::read_to_string(out.join("claims.csv")).unwrap();
    assert_eq!(claims.lines().count(), 1 + thesis.claims.len());

    let claim = |words| thesis.claims.iter().find(|claim| claim.claim.contains(words)).unwrap();
    assert_eq!(claim("without overflow classes").verdict, Verdict::Holds);
    assert_eq!(claim("correlation rises with s").verdict, Verdict::Holds);
    assert_eq!(claim("p is above 10").verdict, Verdict::DoesNotHold);
    assert!(claim("p is above 10").measured.contains("7.9"));
    assert_eq!(claim("is at its level").measured, "the widest gap is 0.046");
    // Forty trees are too few to tell.
    assert_eq!(claim("is more pathological than the smooth").verdict, Verdict::Unclear);
}

#[test]
fn a_folder_that_cannot_be_made_fails_before_the_work() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let output = run("thesis --out", &[file.path().to_str().unwrap()]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains(file.path().to_str().unwrap()));
}
