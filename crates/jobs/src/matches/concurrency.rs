//! How many games to play at once.

use plymeter_arena::engine::{Engine, Machine, Resources};
use plymeter_arena::limits::MOST_CONCURRENCY;

use crate::number::{count, counted};
use crate::{Event, Monitor};

/// What the user `asked` for, or else as many workers as the machine holds. `worker` is what one
/// takes. Warns of a choice that the machine cannot bear.
pub fn choose(
    asked: Option<u16>,
    engines: &[Engine],
    worker: Resources,
    machine: Machine,
    monitor: &dyn Monitor,
) -> usize {
    let is_timed = engines.iter().any(|engine| engine.limit.is_timed());
    let (by_cores, by_memory) =
        (machine.workers_by_cores(worker), machine.workers_by_memory(worker));
    let workers = match asked {
        Some(asked) => asked.into(),
        // Games that share a machine take time from each other.
        None if is_timed => 1,
        None => by_cores.min(by_memory).clamp(1, MOST_CONCURRENCY.into()),
    };
    let lower = |option| match workers {
        1 => format!("lower the engines' {option} option"),
        _ => format!("lower `concurrency`, or the engines' {option} option"),
    };
    if is_timed && workers > by_cores {
        monitor.observe(Event::Warning(format!(
            "{} at once with {} each would need {} cores, and this machine has {}. The engines \
             will get less time than they are given, and may lose on time; {}",
            counted(workers, "timed game"),
            counted(worker.threads, "thread"),
            count(workers * worker.threads),
            count(machine.cores),
            lower("threads")
        )));
    }
    if workers > by_memory {
        monitor.observe(Event::Warning(format!(
            "the engines' hash tables will take {} MB, and {} MB are free; {}",
            count(workers * worker.hash_megabytes),
            count(machine.free_megabytes),
            lower("hash")
        )));
    }
    workers as usize
}
