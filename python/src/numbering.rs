//! Numbers for Python's states, in the order in which they are found.
//!
//! States are hashed and compared as a dict does it. But a dict of a million states spends most of
//! its time waiting for memory, one key after another. This table fetches the slots of many at once.

use std::hash::BuildHasher;
use std::hint::black_box;

use foldhash::fast::RandomState;
use pyo3::prelude::*;

pub type Object<'py> = Bound<'py, PyAny>;

#[derive(Clone, Copy)]
struct Slot {
    hash: u32,
    number: u32,
}

const EMPTY: Slot = Slot { hash: 0, number: u32::MAX };

pub struct Numbering<'py> {
    pub states: Vec<Object<'py>>,
    /// A state is in the first free slot from its hash on. A power of two, and at most half full.
    slots: Vec<Slot>,
    /// A small integer is its own hash in Python, so hashes are mixed.
    mixer: RandomState,
}

impl<'py> Numbering<'py> {
    pub fn new() -> Self {
        Self { states: Vec::new(), slots: vec![EMPTY; 16], mixer: RandomState::default() }
    }

    /// The number of each of the `states`. One that is new gets the next.
    pub fn number_all(&mut self, states: Vec<Object<'py>>) -> PyResult<Vec<u32>> {
        let mut hashes = Vec::with_capacity(states.len());
        for state in &states {
            hashes.push(self.mixer.hash_one(state.hash()?) as u32);
        }
        while self.slots.len() < 2 * (self.states.len() + states.len()) {
            self.grow();
        }
        for &hash in &hashes {
            black_box(self.slots[self.wrapped(hash as usize)].number);
        }
        states.into_iter().zip(hashes).map(|(state, hash)| self.number(state, hash)).collect()
    }

    fn wrapped(&self, index: usize) -> usize {
        index & (self.slots.len() - 1)
    }

    fn number(&mut self, state: Object<'py>, hash: u32) -> PyResult<u32> {
        let mut index = self.wrapped(hash as usize);
        while let Some(known) = self.states.get(self.slots[index].number as usize) {
            if self.slots[index].hash == hash && (known.is(&state) || known.eq(&state)?) {
                return Ok(self.slots[index].number);
            }
            index = self.wrapped(index + 1);
        }
        self.slots[index] = Slot { hash, number: self.states.len() as u32 };
        self.states.push(state);
        Ok(self.slots[index].number)
    }

    fn grow(&mut self) {
        let larger = vec![EMPTY; 2 * self.slots.len()];
        for slot in std::mem::replace(&mut self.slots, larger) {
            if slot.number != EMPTY.number {
                let mut index = self.wrapped(slot.hash as usize);
                while self.slots[index].number != EMPTY.number {
                    index = self.wrapped(index + 1);
                }
                self.slots[index] = slot;
            }
        }
    }
}
