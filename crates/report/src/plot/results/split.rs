//! Several rating lists, one below the other.

use plymeter_jobs::split::{List, RatingLists};

use crate::number::counted;
use crate::{Illustrated, Picture};

/// Further lists are drawn while the panels of all are no higher than this, in pixels.
const TALLEST: f64 = 4000.0;

pub fn picture(all: &RatingLists) -> Picture {
    let mut whole = Picture::default();
    let mut notes = Vec::new();
    for (drawn, List { value, list }) in all.lists.iter().enumerate() {
        let (own, title) = (list.picture(), all.title(value));
        let height: f64 =
            whole.panels.iter().chain(&own.panels).map(|panel| panel.height + 80.0).sum();
        if drawn > 0 && height > TALLEST {
            let rest = counted((all.lists.len() - drawn) as u64, "smaller list");
            notes.push((String::new(), vec![format!("Not drawn: {rest}.")]));
            break;
        }
        let mut panels = whole.panels;
        for panel in own.panels {
            let part = if panel.title.is_empty() { "" } else { ", " };
            let title = [&*title, part, &panel.title].concat();
            panels.push(panel.titled(title));
        }
        notes.push((title, own.notes));
        let title = format!("{} by {}", own.title, all.split_by);
        whole = Picture { title, panels, notes: Vec::new(), ..own };
    }
    whole.with_notes(caption(&notes))
}

/// Each list's own sentences after its title, then those that all lists share.
fn caption(notes: &[(String, Vec<String>)]) -> Vec<String> {
    let lists = || notes.iter().filter(|(title, _)| !title.is_empty());
    let is_shared = |note: &String| lists().all(|(_, own)| own.contains(note));
    let mut caption = Vec::new();
    for (title, own) in notes {
        let own: Vec<_> = own.iter().filter(|note| !is_shared(note)).map(String::as_str).collect();
        if !own.is_empty() {
            let colon = if title.is_empty() { "" } else { ": " };
            caption.push([title, colon, &own.join(" ")].concat());
        }
    }
    let first = lists().take(1).flat_map(|(_, own)| own);
    caption.extend(first.filter(|note| is_shared(note)).cloned());
    caption
}
