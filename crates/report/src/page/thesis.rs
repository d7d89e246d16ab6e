//! The thesis' page: each figure with its claims and their verdicts.

use plymeter_pathology::Thesis;

use super::{Page, Part, terms};
use crate::pathology::thesis::{rules, tally};
use crate::{Block, Illustrated, Picture, thesis_picture};

impl Illustrated for Thesis {
    /// The figure with the most panels: p over all three parameters.
    fn picture(&self) -> Picture {
        let main = self.figures.iter().max_by_key(|figure| figure.series.len());
        main.map(thesis_picture).unwrap_or_default()
    }

    fn page(&self) -> Page {
        let (mut claims, mut figures) = (Vec::new(), Vec::new());
        for figure in &self.figures {
            let picture = thesis_picture(figure);
            let (title, mut parts) = (picture.title.clone(), vec![Part::Figure(picture)]);
            for claim in self.claims_about(figure) {
                claims.push(claim.clone());
                parts.push(Part::Claim(claims.len(), claim.clone()));
            }
            figures.push((title, parts));
        }
        let rules = Part::Block(Block::Text(rules(self)));
        let title = "Tavčar's thesis on minimin pathology, measured again";
        let mut page = Page { summary: vec![tally(self)], ..Page::new(title) }
            .section("Terms", [terms::of_thesis()])
            .section("Claims", [Part::Claims(claims), rules]);
        for (title, parts) in figures {
            page = page.section(&title, parts);
        }
        page
    }
}
