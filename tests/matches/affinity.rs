//! Cores of their own for each game's engines.

use std::collections::BTreeSet;

use crate::Bench;

/// One test, since cores are claimed for the whole machine.
#[test]
fn games_get_different_cores_or_an_error() {
    let bench = Bench::new();
    bench.script(
        "engine",
        "grep Cpus_allowed_list /proc/self/status | cut -f2 >>cores; exec ENGINE",
    );
    let games_at_once = std::thread::available_parallelism().unwrap().get().min(2);
    let line = "match --game chess --engine ./engine,depth=1 --engine ./engine,depth=2 \
                --option Delay=5 --max-plies 30 --games 12 --affinity";
    bench.run(&format!("{line} --concurrency {games_at_once} --out run"), 0);
    let cores = bench.read("cores");
    // The engines that were started to ask for their threads had all cores.
    let pinned: Vec<usize> = cores.lines().filter_map(|core| core.parse().ok()).collect();
    assert!(pinned.len() >= 2 * games_at_once, "{cores}");
    assert_eq!(BTreeSet::from_iter(pinned).len(), games_at_once, "{cores}");

    let greedy = "match --game chess @a,arg=--threads,arg=9999 @b --depth 1 --affinity";
    bench.fails(greedy, 1, "each game needs 9999 of this machine's");
}
