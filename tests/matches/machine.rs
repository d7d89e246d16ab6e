//! How many games are played at once.

use crate::Bench;

const DUEL: &str = "match --game chess @a,SETTINGS @b --max-plies 12 --games 16 --out run -v";

fn cores() -> usize {
    std::thread::available_parallelism().unwrap().get()
}

/// The workers of a run, and what it said on standard error.
fn workers(settings: &str, flags: &str) -> (usize, String) {
    let bench = Bench::new();
    let errors = bench.run(&format!("{} {flags}", DUEL.replace("SETTINGS", settings)), 0).1;
    let logs =
        (1..).take_while(|number| bench.path(&format!("run/dialogue-{number}.log")).exists());
    (logs.count(), errors)
}

#[test]
fn the_default_counts_an_engines_own_threads_and_hash() {
    let greedy = format!("arg=--threads,arg={}", cores());
    assert_eq!(workers(&greedy, "--depth 1").0, 1);
    assert_eq!(workers(&format!("{greedy},option.Threads=1"), "--depth 1").0, cores());
    let (workers, errors) = workers("arg=--hash,arg=100000000", "--depth 1");
    assert_eq!(workers, 1);
    assert!(
        errors.contains("warning: the engines' hash tables will take 100,000,000 MB"),
        "{errors}"
    );
}

#[test]
fn more_timed_games_than_cores_get_a_warning() {
    let many = format!("--concurrency {}", cores() + 1);
    let errors = workers("option.Seed=1", &format!("--st 1 {many}")).1;
    assert!(errors.starts_with("warning: ") && errors.contains("timed games at once"), "{errors}");
    assert_eq!(workers("option.Seed=1", &format!("--depth 1 {many}")).1, "");
    assert_eq!(workers("option.Seed=1", "--st 1").1, "");
}
