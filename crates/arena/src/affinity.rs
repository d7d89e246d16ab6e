//! Giving a worker's engines cores of their own.
//!
//! The worker pins its own thread, and the engines that it starts afterwards inherit that, with all
//! their threads and children. Cores are claimed machine-wide, so that two runs, or two processes
//! of a cluster, never take the same one.

use crate::{Error, Result};

/// The cores of one worker. They are given back when this is dropped.
#[derive(Default)]
pub(crate) struct Cores {
    /// Those that the thread was allowed before it was pinned, best first.
    allowed: Vec<usize>,
    claims: Vec<(usize, system::Claim)>,
}

impl Cores {
    /// Pins the calling thread to at least `needed` cores. True if that changed its cores, so that
    /// its engines must be started again.
    pub fn grow_to(&mut self, needed: usize) -> Result<bool> {
        if self.claims.len() >= needed {
            return Ok(false);
        }
        let refused = |error| Error::Engine(format!("cannot use `affinity`: {error}"));
        if self.allowed.is_empty() {
            self.allowed = system::allowed_cores().map_err(refused)?;
        }
        for &core in &self.allowed {
            if self.claims.len() < needed
                && let Some(claim) = system::claim(core).map_err(refused)?
            {
                self.claims.push((core, claim));
            }
        }
        if self.claims.len() < needed {
            return Err(Error::Engine(format!(
                "with `affinity` each game needs {needed} of this machine's {} cores to itself, and \
                 other games have them; lower `concurrency` or the engines' threads, or end another run",
                self.allowed.len()
            )));
        }
        system::pin(self.claims.iter().map(|(core, _)| *core)).map_err(refused)?;
        Ok(true)
    }
}

#[cfg(target_os = "linux")]
mod system {
    use std::io::{self, ErrorKind};
    use std::os::linux::net::SocketAddrExt;
    use std::os::unix::net::{SocketAddr, UnixDatagram};

    use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

    /// A name in the kernel's abstract namespace. Only one process can hold it, it needs no file,
    /// and it is freed however that process ends. Nothing is read from it.
    pub type Claim = UnixDatagram;

    /// A second hardware thread slows its sibling, so it comes after all first ones.
    pub fn allowed_cores() -> io::Result<Vec<usize>> {
        let allowed = sched_getaffinity(None)?;
        let mut cores: Vec<_> = (0..CpuSet::MAX_CPU).filter(|&core| allowed.is_set(core)).collect();
        cores.sort_by_cached_key(|&core| first_sibling(core).is_some_and(|first| first != core));
        Ok(cores)
    }

    fn first_sibling(core: usize) -> Option<usize> {
        let path = format!("/sys/devices/system/cpu/cpu{core}/topology/thread_siblings_list");
        std::fs::read_to_string(path).ok()?.trim().split([',', '-']).next()?.parse().ok()
    }

    /// None if the core is taken.
    pub fn claim(core: usize) -> io::Result<Option<Claim>> {
        let name = SocketAddr::from_abstract_name(format!("plymeter-core-{core}"))?;
        match UnixDatagram::bind_addr(&name) {
            Err(error) if error.kind() == ErrorKind::AddrInUse => Ok(None),
            claimed => claimed.map(Some),
        }
    }

    pub fn pin(cores: impl Iterator<Item = usize>) -> io::Result<()> {
        let mut set = CpuSet::new();
        for core in cores {
            set.set(core);
        }
        Ok(sched_setaffinity(None, &set)?)
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    use std::io;

    pub struct Claim;

    fn unsupported<T>() -> io::Result<T> {
        Err(io::Error::other("it works only on Linux"))
    }

    pub fn allowed_cores() -> io::Result<Vec<usize>> {
        unsupported()
    }

    pub fn claim(_core: usize) -> io::Result<Option<Claim>> {
        unsupported()
    }

    pub fn pin(_cores: impl Iterator<Item = usize>) -> io::Result<()> {
        unsupported()
    }
}
