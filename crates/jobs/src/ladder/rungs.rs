//! From the settings to the engines that play: the rungs, lowest first, and then the challengers.

use std::num::{NonZeroU32, NonZeroU64};
use std::time::Duration;

use plymeter_arena::Setup;
use plymeter_arena::limits::MOST_LADDER_PLAYERS;
use serde::{Deserialize, Serialize};

use super::{Axis, LadderSettings};
use crate::matches::{Conditions, EngineSpec, Limits, Seconds};
use crate::resume::Command;
use crate::settings::{List, read};
use crate::{Error, Monitor, Result};

/// What rises from rung to rung. Exactly one is given.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args), group(skip))]
#[serde(default)]
pub struct Rungs {
    /// A rung at each of these depths, such as 1-6 or 2,3,5
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub depths: Option<List<NonZeroU32>>,
    /// Or at each of these numbers of nodes a move, such as 1000,2000,4000
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub node_counts: Option<List<NonZeroU64>>,
    /// Or at each of these seconds a move, such as 0.1,0.2,0.4
    #[cfg_attr(feature = "clap", arg(long, value_name = "LIST"))]
    #[serde(deserialize_with = "read")]
    pub times: Option<List<Seconds>>,
}

impl Rungs {
    /// Adds the rungs that `more` has.
    pub(crate) fn add(&mut self, more: &Self) {
        fn extend<T: Clone>(own: &mut Option<List<T>>, more: &Option<List<T>>) {
            if let Some(List(more)) = more {
                own.get_or_insert_with(|| List(Vec::new())).0.extend_from_slice(more);
            }
        }
        extend(&mut self.depths, &more.depths);
        extend(&mut self.node_counts, &more.node_counts);
        extend(&mut self.times, &more.times);
    }

    /// The axis, and each rung's level on it, rising.
    pub(super) fn levels(&self) -> Result<(Axis, Vec<f64>)> {
        let (axis, mut levels): (_, Vec<f64>) = match (&self.depths, &self.node_counts, &self.times)
        {
            (Some(List(depths)), None, None) => {
                (Axis::Depth, depths.iter().map(|depth| depth.get().into()).collect())
            }
            (None, Some(List(nodes)), None) => {
                (Axis::Nodes, nodes.iter().map(|nodes| nodes.get() as f64).collect())
            }
            (None, None, Some(List(times))) => {
                (Axis::Time, times.iter().map(|time| time.0.as_secs_f64()).collect())
            }
            _ => return usage("give the rungs with one of `depths`, `node_counts` and `times`"),
        };
        levels.sort_by(f64::total_cmp);
        levels.dedup();
        match levels[..] {
            [0.0, ..] => usage("each of `times` must be at least 1ms"),
            [_, _, ..] => Ok((axis, levels)),
            _ => usage("a ladder needs two rungs or more, as in `depths` 1-4"),
        }
    }
}

fn usage<T>(problem: &str) -> Result<T> {
    Err(Error::Usage(problem.into()))
}

/// Finds the engines and reads the book. Also gives the challengers, each with its limits.
pub(super) fn setup(
    settings: &LadderSettings,
    axis: Axis,
    levels: &[f64],
    monitor: &dyn Monitor,
) -> Result<(Setup, Vec<EngineSpec>)> {
    let LadderSettings { engine, challengers, conditions, .. } = settings;
    if levels.len() + challengers.len() > MOST_LADDER_PLAYERS {
        return usage(&format!("a ladder has at most {MOST_LADDER_PLAYERS} rungs and challengers"));
    }
    // A limit that is meant for a challenger must not cut the higher rungs short.
    let mut for_challengers = Limits::default();
    let mut conditions: Conditions = conditions.clone();
    let mut engine = EngineSpec::required(engine)?.clone();
    if !challengers.is_empty() {
        for_challengers = std::mem::take(&mut conditions.limits);
        let depth_option = for_challengers.depth_option.take();
        engine.limits.depth_option = engine.limits.depth_option.or(depth_option);
    }
    for Limits { depth, nodes, st, tc, byoyomi, .. } in [&engine.limits, &conditions.limits] {
        match axis {
            Axis::Depth if depth.is_some() => {
                return usage("`depths` sets the ladder's depth; give it no other");
            }
            Axis::Nodes if nodes.is_some() => {
                return usage("`node_counts` sets the ladder's nodes; give it no others");
            }
            Axis::Time if st.is_some() || tc.is_some() || byoyomi.is_some() => {
                return usage("`times` sets the ladder's time; give it no other");
            }
            _ => {}
        }
    }

    let mut specs: Vec<_> = levels.iter().map(|&level| rung(&engine, axis, level)).collect();
    let top = rung(&EngineSpec::default(), axis, levels[levels.len() - 1]).limits;
    let mut unlimited = Vec::new();
    let earlier = earlier_challengers(&conditions);
    for (index, challenger) in challengers.iter().enumerate() {
        let own = Limits { depth_option: None, ..challenger.limits.clone() };
        // One that began at the top rung's limit stays there when higher rungs are added.
        let before = earlier.get(index).map(|it| it.limits.clone()).unwrap_or_default();
        let given = [own, for_challengers.clone(), before];
        let given = given.into_iter().find(|given| *given != Limits::default());
        unlimited.extend(given.is_none().then_some(specs.len()));
        let depth_option = challenger.limits.depth_option.clone();
        let limits = Limits { depth_option, ..given.unwrap_or(top.clone()) };
        specs.push(EngineSpec { limits, ..challenger.clone() });
    }
    let setup = conditions.setup(&specs, monitor)?;
    for engine in unlimited.into_iter().map(|index| &setup.engines[index]) {
        let (name, limit) = (&engine.name, &engine.limit);
        monitor.note(&format!("{name} was given no limit, so it plays at the top rung's, {limit}"));
    }
    Ok((setup, specs.split_off(levels.len())))
}

/// The challengers of the ladder that the run folder already holds.
fn earlier_challengers(conditions: &Conditions) -> Vec<EngineSpec> {
    match conditions.running.out.as_deref().map(Command::saved) {
        Some(Ok(Command::Ladder(ladder))) => ladder.challengers,
        _ => Vec::new(),
    }
}

/// `engine` at one level. If it has a name, the level is added as for those that have none.
fn rung(engine: &EngineSpec, axis: Axis, level: f64) -> EngineSpec {
    let mut rung = engine.clone();
    let mark = match axis {
        Axis::Depth => {
            rung.limits.depth = NonZeroU32::new(level as u32);
            "d"
        }
        Axis::Nodes => {
            rung.limits.nodes = NonZeroU64::new(level as u64);
            "n"
        }
        Axis::Time => {
            rung.limits.st = Some(Seconds(Duration::from_millis((1000.0 * level).round() as u64)));
            "st"
        }
    };
    rung.name = rung.name.map(|name| format!("{name}-{mark}{level}"));
    rung
}
