//! What engines take of a machine, and how many of their games it can hold.

use super::Engine;
use super::declared::{Declared, Setting, value_of};
use crate::limits::MOST_LIVE_ENGINES;

/// The share of the free memory that hash tables may take. Engines need some more besides.
const MEMORY_SHARE: f64 = 0.8;

/// The threads and hash of an engine, or of all that one worker keeps alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Resources {
    /// Only one engine thinks at a time.
    pub threads: u64,
    /// Every live process keeps its own table.
    pub hash_megabytes: u64,
}

impl Resources {
    /// From the user's `settings`, and the engine's own defaults for the rest.
    pub(super) fn new(declared: &Declared, settings: &[Setting]) -> Self {
        let unset = declared.0.iter().filter(|option| value_of(settings, &option.name).is_none());
        let defaults = unset.map(|option| (option.name.clone(), option.default()));
        let all: Vec<_> = defaults.chain(settings.iter().cloned()).collect();
        Self {
            threads: largest(&all, sets_threads).unwrap_or(0).max(1),
            hash_megabytes: largest(&all, sets_hash).unwrap_or(0),
        }
    }

    /// Of a worker that plays all of `engines`, given the resources of one of each kind.
    pub(crate) fn of_worker(engines: &[Engine], kinds: &[(&Engine, Self)]) -> Self {
        let (mut threads, mut hashes) = (1, Vec::new());
        for (kind, resources) in kinds {
            // Engines that launch alike take turns with two processes.
            let processes = engines.iter().filter(|engine| engine.launches_like(kind)).take(2);
            hashes.extend(processes.map(|_| resources.hash_megabytes));
            threads = threads.max(resources.threads);
        }
        hashes.sort_unstable();
        Self { threads, hash_megabytes: hashes.iter().rev().take(MOST_LIVE_ENGINES).sum() }
    }
}

impl Engine {
    /// The threads that its options give it, if they say.
    pub fn threads(&self) -> Option<u64> {
        largest(&self.options, sets_threads)
    }

    /// The hash that its options give it, if they say.
    pub fn hash_megabytes(&self) -> Option<u64> {
        largest(&self.options, sets_hash)
    }
}

fn sets_threads(name: &str) -> bool {
    name.ends_with("threads") || name == "thread"
}

fn sets_hash(name: &str) -> bool {
    name == "hash" || name == "usi_hash"
}

/// The largest number among the settings whose name, in lower case, `is_meant`.
fn largest(settings: &[Setting], is_meant: fn(&str) -> bool) -> Option<u64> {
    let meant = settings.iter().filter(|(name, _)| is_meant(&name.to_ascii_lowercase()));
    meant.filter_map(|(_, value)| value.parse::<u32>().ok()).max().map(u64::from)
}

/// What a machine has to give.
#[derive(Clone, Copy, Debug)]
pub struct Machine {
    /// Those that this process may use.
    pub cores: u64,
    /// 0 if that is not known.
    pub free_megabytes: u64,
}

impl Machine {
    /// This machine, or the container that the runner is confined to.
    pub fn here() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() as u64);
        let Ok(mut system) = sysinfo::System::new() else {
            return Self { cores, free_megabytes: 0 };
        };
        system.refresh_memory();
        // A container's own figure for free memory leaves out caches that it could drop.
        let in_container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
        let free = system.available_memory().min(in_container.unwrap_or(u64::MAX));
        Self { cores, free_megabytes: free >> 20 }
    }

    /// How many workers have cores of their own.
    pub fn workers_by_cores(&self, worker: Resources) -> u64 {
        self.cores / worker.threads
    }

    /// How many workers' hash tables fit in the memory.
    pub fn workers_by_memory(&self, worker: Resources) -> u64 {
        if self.free_megabytes == 0 || worker.hash_megabytes == 0 {
            return u64::MAX;
        }
        (MEMORY_SHARE * self.free_megabytes as f64) as u64 / worker.hash_megabytes
    }
}

#[cfg(test)]
mod tests {
    use super::super::declared::DeclaredOption;
    use super::*;

    fn resources(settings: &[(&str, &str)]) -> Resources {
        let lines = [
            "option name Threads type spin default 4 min 1 max 1024",
            "option name USI_Hash type spin default 1024 min 1 max 33554432",
            "option name Clear Hash type button",
        ];
        let declared: Vec<_> = lines.into_iter().filter_map(DeclaredOption::parse).collect();
        let owned = settings.iter().map(|&(name, value)| (name.into(), value.into()));
        Resources::new(&Declared(declared), &owned.collect::<Vec<_>>())
    }

    #[test]
    fn an_engines_defaults_count_until_the_user_sets_others() {
        assert_eq!(resources(&[]), Resources { threads: 4, hash_megabytes: 1024 });
        let small = resources(&[("threads", "1"), ("USI_Hash", "16")]);
        assert_eq!(small, Resources { threads: 1, hash_megabytes: 16 });
    }

    #[test]
    fn cores_and_memory_each_limit_the_workers() {
        let machine = Machine { cores: 32, free_megabytes: 8000 };
        let duel = Resources { threads: 4, hash_megabytes: 2048 };
        assert_eq!([machine.workers_by_cores(duel), machine.workers_by_memory(duel)], [8, 3]);
    }
}
