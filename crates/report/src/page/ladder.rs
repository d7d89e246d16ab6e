//! The page of a ladder.

use plymeter_jobs::ladder::{LadderResult, Verdict};

use super::answer::{Answer, Tone};
use super::{Page, Part, terms};
use crate::ladder::{sentences, tables};
use crate::matches::{forfeits, play};
use crate::plot::results::ladder;
use crate::rating::method::{account, method};
use crate::{Block, Illustrated, Picture};

impl Illustrated for LadderResult {
    fn picture(&self) -> Picture {
        let mut picture = ladder::picture(self);
        picture.notes.extend(forfeits::of_run(&self.play));
        picture
    }

    fn page(&self) -> Page {
        let steps = [Part::Block(Block::Table(tables::steps(self))), terms::of_ladder(self)];
        let findings = sentences::findings(self);
        let findings = (!findings.is_empty()).then_some(Part::Block(Block::Text(findings)));
        let names: Vec<_> = self.play.engines.iter().map(|engine| engine.name.as_str()).collect();
        let method = [method(&self.ratings), sentences::method(self)].concat();
        let (summary, picture) = (vec![account(&self.ratings)], ladder::picture(self));
        Page { answer: Some(answer(self)), summary, ..Page::new("Ladder") }
            .interrupted_if(self.play.was_interrupted())
            .section("Steps", steps.into_iter().chain(findings))
            .figure(&picture.title.clone(), picture)
            .blocks("Rungs", tables::tables(self))
            .matchups(&self.ratings, &names)
            .blocks("Games", play::page_blocks(&self.play))
            .blocks("Method", vec![Block::Text(method)])
    }
}

fn answer(ladder: &LadderResult) -> Answer {
    let (pays, mut lines) = sentences::payoff(ladder);
    for challenger in &ladder.challengers {
        let (name, place) = (&challenger.entrant.name, tables::place(ladder, challenger));
        lines.push(format!("The place of {name}: {place}."));
    }
    let all_gain = ladder.steps.iter().all(|step| step.verdict == Verdict::Gains);
    let tone = if all_gain { Tone::Good } else { Tone::Plain };
    Answer { lines, ..Answer::new(tone, pays) }.of_play(&ladder.play)
}
