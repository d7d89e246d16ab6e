//! The thesis' page: each figure with its claims and their verdicts.

use plymeter_pathology::Thesis;

use super::{Page, Part};
use crate::{Block, Illustrated, Picture, Report, thesis_picture};

impl Illustrated for Thesis {
    /// The figure with the most panels: p over all three parameters.
    fn picture(&self) -> Picture {
        let main = self.figures.iter().max_by_key(|figure| figure.series.len());
        main.map(thesis_picture).unwrap_or_default()
    }

    fn page(&self) -> Page {
        let mut page = Page::new("Tavčar's thesis on minimin pathology, measured again");
        // The printed report ends with the count of verdicts and what they rest on.
        if let Some(Block::Text(lines)) = self.blocks().pop() {
            page.summary = lines;
        }
        self.figures.iter().fold(page, |page, figure| {
            let picture = thesis_picture(figure);
            let title = picture.title.clone();
            let claims = self.claims_about(figure).cloned().map(Part::Claim);
            page.section(&title, [Part::Figure(picture)].into_iter().chain(claims))
        })
    }
}
