//! What the thesis says of each figure, in our words, and the test of it.
//!
//! Where the thesis gives no number, as in "almost vanishes", the claim's text states ours.

use super::findings::{
    BRANCHINGS, FIGURE_LIMIT, Findings, GRANULARITIES, MIX_BRANCHING, PUBLISHED, TABLE_BRANCHINGS,
    TABLE_LIMIT, first_reached, pathology, tenths, threshold,
};
use super::slices::{At, B, G, S, moves};
use super::trend::Direction::{Falls, Rises};
use super::trend::{Value, all_of};
use super::{Claim, Verdict};
use crate::{Mix, Thresholds};

/// The claims so far.
struct Claims<'a> {
    found: &'a Findings,
    claims: Vec<Claim>,
}

pub(super) fn all(found: &Findings) -> Vec<Claim> {
    let mut claims = Claims { found, claims: Vec::new() };
    claims.overflow();
    claims.independent_thresholds();
    claims.independent_trees();
    claims.mixes();
    claims.random_against_smooth();
    claims.dependent_trees();
    claims.measured_similarity();
    claims.claims
}

fn verdict(holds: bool) -> Verdict {
    if holds { Verdict::Holds } else { Verdict::DoesNotHold }
}

fn list(values: impl IntoIterator<Item = f64>, decimals: usize) -> String {
    values.into_iter().map(|value| format!("{value:.decimals$}")).collect::<Vec<_>>().join(", ")
}

/// The least granularity without pathology at each branching of Table 3.1.
fn row(thresholds: &Thresholds) -> Vec<f64> {
    let least = |b| Value::of_threshold(first_reached(thresholds, b, 1.0), TABLE_LIMIT).value;
    TABLE_BRANCHINGS.map(least).collect()
}

impl Claims<'_> {
    fn add(&mut self, figure: &str, claim: &str, (measured, verdict): (String, Verdict)) {
        self.claims.push(Claim { figure: figure.into(), claim: claim.into(), measured, verdict });
    }

    fn overflow(&mut self) {
        let (without, with) = (row(&self.found.no_overflow)[0], row(&self.found.minimin)[0]);
        let measured =
            format!("p reaches 1 at g = {without} without them, and at g = {with} with them");
        let claim = "Pathology lasts to a higher granularity without overflow classes";
        self.add("Figure 3.3", claim, (measured, verdict(without > with)));
    }

    fn independent_thresholds(&mut self) {
        let (found, figure) = (self.found, "Table 3.1");
        let (minimin, minimax) = (row(&found.minimin), row(&found.minimax));
        let published: Vec<f64> = PUBLISHED[1].1.iter().flatten().map(|&g| g.into()).collect();
        let claim = format!("At b = 2 to 5, p reaches 1 at g = {}", list(published.clone(), 0));
        let measured = format!("at g = {}", list(minimin.clone(), 0));
        self.add(figure, &claim, (measured, verdict(minimin == published)));

        let gaps = PUBLISHED.iter().flat_map(|(level, row)| {
            TABLE_BRANCHINGS.zip(row).filter_map(move |(b, &g)| {
                Some((pathology(&found.at_published, b, g?, 0.0).value? - level).abs())
            })
        });
        let gap = gaps.fold(0.0, f64::max);
        let claim = "At each g in the table, p is at its level (our reading: within 0.05)";
        self.add(figure, claim, (format!("the widest gap is {gap:.3}"), verdict(gap <= 0.05)));

        let factors = || minimin.windows(2).map(|pair| pair[1] / pair[0]);
        let claim = "That granularity grows exponentially with b (our reading: it at least doubles each time)";
        let measured = format!("it grows by factors of {}", list(factors(), 1));
        self.add(figure, claim, (measured, verdict(factors().all(|factor| factor >= 2.0))));

        let [ours, theirs] = [&minimin, &minimax].map(|row| row[row.len() - 1] / row[0]);
        let claim = "It grows much faster with b than under minimax (our reading: twice as much)";
        let measured = format!(
            "from b = 2 to 5 it grows {ours:.1} times, and under minimax {theirs:.1} times (g = {})",
            list(minimax, 0)
        );
        self.add(figure, claim, (measured, verdict(ours >= 2.0 * theirs)));
    }

    fn independent_trees(&mut self) {
        let (found, figure) = (self.found, "Figure 3.4");
        let p = |b, g| Value::from(found.pathology(Mix::Smooth, b, g, 0.0));
        self.add(
            figure,
            "At any granularity, p rises with b",
            moves(Rises, B, &[G], 3, |at| p(at.b, at.g)),
        );
        self.add(
            figure,
            "At any branching, p falls with g",
            moves(Falls, G, &[B], 3, |at| p(at.b, at.g)),
        );
        let measured =
            format!("at b = 2 to 10, p is {}", list(BRANCHINGS.map(|b| p(b, 2).value), 1));
        let above = all_of(BRANCHINGS.map(|b| p(b, 2).above(10.0)));
        self.add(figure, "At g = 2, p is above 10", (measured, above));
        let last = || BRANCHINGS.map(|b| p(b, *GRANULARITIES.end()).value);
        let measured = format!("at b = 2 to 10, p is {}", list(last(), 2));
        let near = verdict(last().all(|p| (p - 1.0).abs() <= 0.15));
        self.add(
            figure,
            "As g grows, p nears 1 (our reading: within 0.15 at g = 40)",
            (measured, near),
        );
    }

    fn mixes(&mut self) {
        let found = self.found;
        let falls = |mix| {
            moves(Falls, S, &[G], 3, |at| found.pathology(mix, MIX_BRANCHING, at.g, at.s).into())
        };
        self.add("Figure 4.1", "With the random mix, p falls steadily with s", falls(Mix::Random));

        let (figure, mean) =
            ("Figure 4.2", |mix, s| Value::from(found.mean_pathology(mix, tenths(s))));
        let p = mean(Mix::Edges, 1);
        let claim = "With the edges mix, p settles near 0.6 at s = 0.1 (our reading: within 0.05)";
        let near = all_of([p.above(0.55), p.below(0.65)]);
        self.add(figure, claim, (format!("over g = 21 to 40, mean p is {p}"), near));
        let (before, p) = (mean(Mix::Edges, 3), mean(Mix::Edges, 4));
        let measured = format!("mean p is {before} at s = 0.3, and {p} at s = 0.4");
        self.add(figure, "It rises a little at s = 0.4", (measured, p.above(before)));
        let p = mean(Mix::Edges, 10);
        let claim = "At s = 1 and high g it almost vanishes (our reading: below 0.1)";
        self.add(figure, claim, (format!("mean p is {p}"), p.below(0.1)));

        // How far p lies below the straight line between its neighbours.
        let dent = |s| {
            let [before, here, after] = [s - 1, s, s + 1].map(|s| mean(Mix::Triangular, s));
            let standard_error = libm::hypot(before.standard_error, after.standard_error) / 2.0;
            Value { value: before.value.midpoint(after.value), standard_error }.minus(here)
        };
        let claim = "With the triangular mix, p has a dent at s = 0.5";
        let measured = format!("there, mean p lies {} below the line from s = 0.4 to 0.6", dent(5));
        self.add("Figure 4.3", claim, (measured, dent(5).above(0.0)));
        self.add("Figure 4.4", "With the smooth mix, p falls steadily with s", falls(Mix::Smooth));
    }

    fn random_against_smooth(&mut self) {
        let (found, figure) = (self.found, "Figure 4.5");
        let ratio = |s| Value::from(found.ratio(tenths(s)));
        let by_ratio = |a: &u32, b: &u32| ratio(*a).value.total_cmp(&ratio(*b).value);
        let at = |s| format!("{:.2}, at s = {}", ratio(s), tenths(s));
        let least = (1..=9).min_by(by_ratio).unwrap_or(1);
        let claim = "Between s = 0 and 1, the random mix is more pathological than the smooth one";
        let measured = format!("the least ratio is {}", at(least));
        self.add(figure, claim, (measured, all_of((1..=9).map(|s| ratio(s).above(1.0)))));
        let claim = "At s = 0.7, its p is more than 50% higher";
        self.add(figure, claim, (format!("the ratio is {:.2}", ratio(7)), ratio(7).above(1.5)));
        let rival = (1..=9).filter(|&s| s != 7).max_by(by_ratio).unwrap_or(1);
        let measured = format!("the ratio is {}, and elsewhere at most {}", at(7), at(rival));
        self.add(
            figure,
            "That is where they differ most",
            (measured, ratio(7).above(ratio(rival))),
        );
    }

    fn dependent_trees(&mut self) {
        let found = self.found;
        let least =
            |at: At| Value::of_threshold(threshold(&found.dependent, at.b, at.s), FIGURE_LIMIT);
        let claim = "The granularity that removes pathology falls with s";
        self.add("Figure 4.6", claim, moves(Falls, S, &[B], 0, least));
        self.add("Figure 4.6", "It rises with b", moves(Rises, B, &[S], 0, least));

        let p = |at: At| found.pathology(Mix::Smooth, at.b, at.g, at.s).into();
        self.add("Figure 4.7", "Throughout, p falls with s", moves(Falls, S, &[B, G], 3, p));
        self.add("Figure 4.7", "Throughout, p rises with b", moves(Rises, B, &[G, S], 3, p));
        self.add("Figure 4.7", "Throughout, p falls with g", moves(Falls, G, &[B, S], 3, p));
    }

    fn measured_similarity(&mut self) {
        let (found, figure) = (self.found, "Figure 4.8");
        let f = |at: At| Value::from(found.clustering(at.b, at.s));
        self.add(figure, "The clustering factor falls with s", moves(Falls, S, &[B], 3, f));
        self.add(figure, "At s = 1 it falls with b", moves(Falls, B, &[S.only(10)], 3, f));
        self.add(figure, "At s = 0 it rises with b", moves(Rises, B, &[S.only(0)], 3, f));
        let least = f(At { b: 10, s: 1.0, ..At::default() });
        let claim = "At b = 10 it comes near 0 (our reading: below 0.05 at s = 1)";
        self.add(figure, claim, (format!("it is {least:.4}"), least.below(0.05)));

        let (figure, r) = ("Figure 4.9", |at: At| Value::from(found.correlation(at.b, at.s)));
        self.add(figure, "The correlation rises with s", moves(Rises, S, &[B], 3, r));
        self.add(figure, "At s = 1 it rises with b", moves(Rises, B, &[S.only(10)], 4, r));
        self.add(figure, "At s = 0 it falls with b", moves(Falls, B, &[S.only(0)], 3, r));
    }
}
