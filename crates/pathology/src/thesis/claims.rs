//! What the thesis says of each figure, in our words, and the test of it.
//!
//! Where the thesis gives no number, as in "almost vanishes", the claim's text states ours.

use std::cmp::Ordering;
use std::fmt;

use super::findings::{
    BRANCHINGS, FIGURE_LIMIT, Findings, GRANULARITIES, MIX_BRANCHING, PUBLISHED, TABLE_BRANCHINGS,
    TABLE_LIMIT, first_reached, pathology, tenths, threshold,
};
use super::slices::{At, B, G, S, moves};
use super::trend::Direction::{Falls, Rises};
use super::value::Value;
use super::verdict::{Claim, Judgement, Verdict};
use crate::sweep::Thresholds;
use crate::trees::Mix;

/// Every claim with its verdict, in the thesis' order.
pub(super) fn all(found: &Findings) -> Vec<Claim> {
    let mut claims = Claims::default();
    overflow(found, claims.about("Figure 3.3"));
    independent_thresholds(found, claims.about("Table 3.1"));
    independent_trees(found, claims.about("Figure 3.4"));
    let random = falls_with_similarity(found, Mix::Random);
    claims.about("Figure 4.1").add_trend("With the random mix, p falls steadily with s", random);
    edges_mix(found, claims.about("Figure 4.2"));
    triangular_mix(found, claims.about("Figure 4.3"));
    let smooth = falls_with_similarity(found, Mix::Smooth);
    claims.about("Figure 4.4").add_trend("With the smooth mix, p falls steadily with s", smooth);
    random_against_smooth(found, claims.about("Figure 4.5"));
    dependent_thresholds(found, claims.about("Figure 4.6"));
    main_grid(found, claims.about("Figure 4.7"));
    clustering(found, claims.about("Figure 4.8"));
    correlation(found, claims.about("Figure 4.9"));
    claims.list
}

/// The claims so far.
#[derive(Default)]
struct Claims {
    list: Vec<Claim>,
    figure: &'static str,
}

impl Claims {
    /// Names the figure that the next claims are about.
    fn about(&mut self, figure: &'static str) -> &mut Self {
        self.figure = figure;
        self
    }

    fn add(&mut self, claim: &str, measured: String, verdict: Verdict) {
        self.list.push(Claim {
            figure: self.figure.into(),
            claim: claim.into(),
            measured,
            verdict,
        });
    }

    fn add_trend(&mut self, claim: &str, judgement: Judgement) {
        self.add(claim, judgement.measured, judgement.verdict);
    }
}

fn overflow(found: &Findings, claims: &mut Claims) {
    let without = least_granularities(&found.no_overflow)[0];
    let with = least_granularities(&found.minimin)[0];
    claims.add(
        "Pathology lasts to a higher granularity without overflow classes",
        format!("p reaches 1 at g = {without} without them, and at g = {with} with them"),
        Verdict::exactly(without > with),
    );
}

fn independent_thresholds(found: &Findings, claims: &mut Claims) {
    let minimin = least_granularities(&found.minimin);
    let minimax = least_granularities(&found.minimax);
    let (_, at_level_one) = PUBLISHED[1];
    let published: Vec<f64> = at_level_one.into_iter().flatten().map(f64::from).collect();
    claims.add(
        &format!("At b = 2 to 5, p reaches 1 at g = {}", list(&published, 0)),
        format!("at g = {}", list(&minimin, 0)),
        Verdict::exactly(minimin == published),
    );

    let gap = widest_gap_to_published(found);
    claims.add(
        "At each g in the table, p is at its level (our reading: within 0.05)",
        format!("the widest gap is {gap:.3}"),
        Verdict::exactly(gap <= 0.05),
    );

    let factors: Vec<f64> = minimin.windows(2).map(|pair| pair[1] / pair[0]).collect();
    claims.add(
        "That granularity grows exponentially with b (our reading: it at least doubles each time)",
        format!("it grows by factors of {}", list(&factors, 1)),
        Verdict::exactly(factors.iter().all(|&factor| factor >= 2.0)),
    );

    let [growth, minimax_growth] = [&minimin, &minimax].map(|row| row[row.len() - 1] / row[0]);
    claims.add(
        "It grows much faster with b than under minimax (our reading: twice as much)",
        format!(
            "from b = 2 to 5 it grows {growth:.1} times, and under minimax \
             {minimax_growth:.1} times (g = {})",
            list(&minimax, 0)
        ),
        Verdict::exactly(growth >= 2.0 * minimax_growth),
    );
}

/// The granularity at which p first reaches 1, at each branching of Table 3.1.
fn least_granularities(thresholds: &Thresholds) -> Vec<f64> {
    let points = TABLE_BRANCHINGS.map(|b| first_reached(thresholds, b, 1.0));
    points.map(|point| Value::of_threshold(point, TABLE_LIMIT).value).collect()
}

/// How far p is from its level, at most, at the granularities that Table 3.1 prints.
fn widest_gap_to_published(found: &Findings) -> f64 {
    let mut widest = 0.0f64;
    for (level, row) in PUBLISHED {
        for (b, g) in TABLE_BRANCHINGS.zip(row) {
            if let Some(p) = g.and_then(|g| pathology(&found.at_published, b, g, 0.0).value) {
                widest = widest.max((p - level).abs());
            }
        }
    }
    widest
}

fn independent_trees(found: &Findings, claims: &mut Claims) {
    let p = |b, g| Value::from(found.pathology(Mix::Smooth, b, g, 0.0));
    let with_b = moves(Rises, B, &[G], 3, |at| p(at.b, at.g));
    claims.add_trend("At any granularity, p rises with b", with_b);
    let with_g = moves(Falls, G, &[B], 3, |at| p(at.b, at.g));
    claims.add_trend("At any branching, p falls with g", with_g);

    let coarsest: Vec<f64> = BRANCHINGS.map(|b| p(b, 2).value).collect();
    claims.add(
        "At g = 2, p is above 10",
        format!("at b = 2 to 10, p is {}", list(&coarsest, 1)),
        Verdict::all_of(BRANCHINGS.map(|b| p(b, 2).above(10.0))),
    );
    let finest: Vec<f64> = BRANCHINGS.map(|b| p(b, *GRANULARITIES.end()).value).collect();
    claims.add(
        "As g grows, p nears 1 (our reading: within 0.15 at g = 40)",
        format!("at b = 2 to 10, p is {}", list(&finest, 2)),
        Verdict::exactly(finest.iter().all(|p| (p - 1.0).abs() <= 0.15)),
    );
}

fn falls_with_similarity(found: &Findings, mix: Mix) -> Judgement {
    moves(Falls, S, &[G], 3, |at| found.pathology(mix, MIX_BRANCHING, at.g, at.s).into())
}

fn edges_mix(found: &Findings, claims: &mut Claims) {
    let [settled, before, risen, last] =
        [0.1, 0.3, 0.4, 1.0].map(|s| Value::from(found.mean_pathology(Mix::Edges, s)));
    claims.add(
        "With the edges mix, p settles near 0.6 at s = 0.1 (our reading: within 0.05)",
        format!("over g = 21 to 40, mean p is {settled}"),
        Verdict::all_of([settled.above(0.55), settled.below(0.65)]),
    );
    claims.add(
        "It rises a little at s = 0.4",
        format!("mean p is {before} at s = 0.3, and {risen} at s = 0.4"),
        risen.above(before),
    );
    claims.add(
        "At s = 1 and high g it almost vanishes (our reading: below 0.1)",
        format!("mean p is {last}"),
        last.below(0.1),
    );
}

fn triangular_mix(found: &Findings, claims: &mut Claims) {
    let [before, here, after] =
        [0.4, 0.5, 0.6].map(|s| Value::from(found.mean_pathology(Mix::Triangular, s)));
    // How far p lies below the straight line between its neighbours.
    let standard_error = libm::hypot(before.standard_error, after.standard_error) / 2.0;
    let dent = Value { value: before.value.midpoint(after.value), standard_error }.minus(here);
    claims.add(
        "With the triangular mix, p has a dent at s = 0.5",
        format!("there, mean p lies {dent} below the line from s = 0.4 to 0.6"),
        dent.above(0.0),
    );
}

/// The random mix's mean p over the smooth one's, at one similarity.
#[derive(Clone, Copy)]
struct Ratio {
    similarity: f64,
    ratio: Value,
}

impl Ratio {
    fn at(found: &Findings, similarity: f64) -> Self {
        Self { similarity, ratio: found.ratio(similarity).into() }
    }

    fn order(&self, other: &Self) -> Ordering {
        self.ratio.value.total_cmp(&other.ratio.value)
    }
}

impl fmt::Display for Ratio {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:.2}, at s = {}", self.ratio, self.similarity)
    }
}

fn random_against_smooth(found: &Findings, claims: &mut Claims) {
    // At s = 0 and at s = 1 the two mixes are the same.
    let ratios: Vec<Ratio> = (1..=9).map(|s| Ratio::at(found, tenths(s))).collect();
    let least = ratios.iter().copied().min_by(Ratio::order).unwrap_or(ratios[0]);
    claims.add(
        "Between s = 0 and 1, the random mix is more pathological than the smooth one",
        format!("the least ratio is {least}"),
        Verdict::all_of(ratios.iter().map(|at| at.ratio.above(1.0))),
    );
    let peak = Ratio::at(found, 0.7);
    claims.add(
        "At s = 0.7, its p is more than 50% higher",
        format!("the ratio is {:.2}", peak.ratio),
        peak.ratio.above(1.5),
    );
    let elsewhere = ratios.iter().copied().filter(|at| at.similarity != peak.similarity);
    let rival = elsewhere.max_by(Ratio::order).unwrap_or(ratios[0]);
    claims.add(
        "That is where they differ most",
        format!("the ratio is {peak}, and elsewhere at most {rival}"),
        peak.ratio.above(rival.ratio),
    );
}

fn dependent_thresholds(found: &Findings, claims: &mut Claims) {
    let least = |at: At| Value::of_threshold(threshold(&found.dependent, at.b, at.s), FIGURE_LIMIT);
    let with_s = moves(Falls, S, &[B], 0, least);
    claims.add_trend("The granularity that removes pathology falls with s", with_s);
    claims.add_trend("It rises with b", moves(Rises, B, &[S], 0, least));
}

fn main_grid(found: &Findings, claims: &mut Claims) {
    let p = |at: At| found.pathology(Mix::Smooth, at.b, at.g, at.s).into();
    claims.add_trend("Throughout, p falls with s", moves(Falls, S, &[B, G], 3, p));
    claims.add_trend("Throughout, p rises with b", moves(Rises, B, &[G, S], 3, p));
    claims.add_trend("Throughout, p falls with g", moves(Falls, G, &[B, S], 3, p));
}

fn clustering(found: &Findings, claims: &mut Claims) {
    let f = |at: At| found.clustering(at.b, at.s).into();
    claims.add_trend("The clustering factor falls with s", moves(Falls, S, &[B], 3, f));
    claims.add_trend("At s = 1 it falls with b", moves(Falls, B, &[S.only(10)], 3, f));
    claims.add_trend("At s = 0 it rises with b", moves(Rises, B, &[S.only(0)], 3, f));
    let least = Value::from(found.clustering(10, 1.0));
    claims.add(
        "At b = 10 it comes near 0 (our reading: below 0.05 at s = 1)",
        format!("it is {least:.4}"),
        least.below(0.05),
    );
}

fn correlation(found: &Findings, claims: &mut Claims) {
    let r = |at: At| found.correlation(at.b, at.s).into();
    claims.add_trend("The correlation rises with s", moves(Rises, S, &[B], 3, r));
    claims.add_trend("At s = 1 it rises with b", moves(Rises, B, &[S.only(10)], 4, r));
    claims.add_trend("At s = 0 it falls with b", moves(Falls, B, &[S.only(0)], 3, r));
}

fn list(values: &[f64], decimals: usize) -> String {
    values.iter().map(|value| format!("{value:.decimals$}")).collect::<Vec<_>>().join(", ")
}
