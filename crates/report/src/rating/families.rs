//! The families of versions in a rating list.

use plymeter_jobs::rate::RatingList;
use plymeter_jobs::versions::{Family, Links};

use super::standings::{decimals, interval, rating};
use crate::number::{count, counted, fixed, signed};
use crate::{Align, Block, Table};

/// Those with several versions, of which at least one is shown.
pub(crate) fn shown_families(list: &RatingList) -> Vec<&Family> {
    let mut is_shown = vec![false; list.ratings.players.len()];
    list.shown().iter().for_each(|&(player, _)| is_shown[player] = true);
    let all = list.versions.iter().flat_map(|versions| &versions.families);
    all.filter(|it| it.versions.len() > 1 && it.versions.iter().any(|&player| is_shown[player]))
        .collect()
}

pub(crate) fn family_table(list: &RatingList) -> Vec<Block> {
    let (families, decimals) = (shown_families(list), decimals(list));
    let mut table = Table::new([
        ("Family", Align::Left),
        ("Version", Align::Left),
        ("Elo", Align::Right),
        (&*format!("{}% interval", list.ratings.settings.confidence), Align::Right),
        ("Games", Align::Right),
        ("Best", Align::Left),
    ]);
    for Family { name, versions, best } in &families {
        for version in versions {
            let player = &list.ratings.players[*version];
            table.push([
                name.clone(),
                player.name.clone(),
                rating(player.rating, decimals),
                interval(player, decimals),
                count(player.games),
                if version == best { "best" } else { "" }.into(),
            ]);
        }
    }
    let found = format!(
        "{} several versions, each from the oldest on.",
        match families.len() {
            1 => "1 family has".into(),
            many => format!("{} families have", count(many as u64)),
        }
    );
    vec![
        Block::Table(table),
        Block::Text(vec![found, BEST.into(), "--families FILE corrects them.".into()]),
    ]
}

const BEST: &str = "A family's best version is the one whose interval has the highest lower end.";

/// What was made of the versions.
pub(super) fn sentences(list: &RatingList) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(links) = list.versions.as_ref().and_then(|versions| versions.links.as_ref()) {
        let steps = counted(links.relations.len() as u64, "step");
        lines.push(format!("Versions are linked, in {steps}: {}.", typical_step(links)));
    }
    lines.extend(list.layout().best_versions.then(|| BEST.into()));
    lines
}

pub(crate) fn typical_step(Links { step, spread, .. }: &Links) -> String {
    format!("each differs from the one before by {} ± {} Elo", signed(*step, 0), fixed(*spread, 0))
}
