//! Syzygy tablebases, which know the result of any chess position with few pieces.
//!
//! The probing is Fathom's. That library keeps one set of tables for the whole process, so every
//! use goes through one lock, and loads another set if the last user had a different one.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, fs};

use cozy_chess::{Board, Color, Piece, Rank, Square};
use fathom_syzygy_sys as fathom;
use plymeter_rating::Outcome;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result};

/// The first bytes of a table of wins, draws and losses.
const MAGIC: [u8; 4] = [0x71, 0xe8, 0x23, 0x5d];

/// The tables that Fathom has loaded.
static LOADED: Mutex<Option<Tables>> = Mutex::new(None);

/// Tables, and the results that are taken from them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tablebases {
    tables: Tables,
    /// Positions with more pieces, kings included, are played on.
    pub most_pieces: u32,
    /// Whether a win that the fifty-move rule would spoil is a draw.
    pub fifty_moves: bool,
    /// Whether they end games that are won.
    pub ends_wins: bool,
    /// Whether they end games that are drawn.
    pub ends_draws: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Tables {
    /// Absolute paths, joined as in `PATH`.
    folders: String,
    count: usize,
    /// Of the tables' names. Their content is the same everywhere.
    hash: String,
}

impl Tablebases {
    /// The `.rtbw` files in `folders`. Each is checked, since Fathom trusts what it reads.
    pub fn open(folders: &[PathBuf]) -> Result<Self> {
        let (mut names, mut absolute) = (BTreeSet::new(), Vec::new());
        for folder in folders {
            add_tables(folder, &mut names)?;
            absolute.push(std::path::absolute(folder).map_err(Error::at(folder))?);
        }
        if names.is_empty() {
            let folders: Vec<_> = folders.iter().map(|it| it.display().to_string()).collect();
            let folders = folders.join(" or ");
            return Err(Error::Tablebases(format!(
                "there is no Syzygy table (.rtbw) in {folders}"
            )));
        }
        let joined = env::join_paths(absolute).ok().and_then(|joined| joined.into_string().ok());
        let folders = joined.ok_or_else(|| {
            Error::Tablebases(
                "the path to tablebases must be Unicode, with no ':' or ';' in it".into(),
            )
        })?;
        // `KQvKR` has four pieces.
        let most_pieces = names.iter().map(|name| name.len() as u32 - 1).max().unwrap_or(0);
        let hash = format!("{:016x}", xxh3_64(Vec::from_iter(names.clone()).join(" ").as_bytes()));
        let tables = Tables { folders, count: names.len(), hash };
        Ok(Self { tables, most_pieces, fifty_moves: true, ends_wins: true, ends_draws: true })
    }

    /// What a run folder stores: which tables there are, but not where.
    pub(crate) fn identity(&self) -> Value {
        json!({"tables": self.tables.count, "names": self.tables.hash})
    }

    /// Checks that this machine has the same tables as the one that opened them.
    pub(crate) fn verify(&self) -> Result<()> {
        if lock().as_ref() == Some(&self.tables) {
            return Ok(());
        }
        let folders = &self.tables.folders;
        if Self::open(&Vec::from_iter(env::split_paths(folders)))?.tables != self.tables {
            return Err(Error::Tablebases(format!(
                "{folders} does not hold the tablebases that this run began with"
            )));
        }
        drop(self.load());
        Ok(())
    }

    /// The result for the side to move, if it ends the game. The tables know nothing of castling
    /// or of the moves since the last capture or pawn move, so they are asked only right after one.
    pub(crate) fn outcome(&self, board: &Board) -> Option<Outcome> {
        let may_castle = Color::ALL.map(|color| *board.castle_rights(color));
        if board.halfmove_clock() > 0
            || board.occupied().len() > self.most_pieces
            || may_castle.iter().any(|rights| rights.short.or(rights.long).is_some())
        {
            return None;
        }
        let outcome = match self.probe(board) {
            fathom::TB_WIN => Outcome::Win,
            fathom::TB_LOSS => Outcome::Loss,
            fathom::TB_CURSED_WIN if !self.fifty_moves => Outcome::Win,
            fathom::TB_BLESSED_LOSS if !self.fifty_moves => Outcome::Loss,
            fathom::TB_RESULT_FAILED => return None,
            _ => Outcome::Draw,
        };
        let ends = if outcome == Outcome::Draw { self.ends_draws } else { self.ends_wins };
        ends.then_some(outcome)
    }

    fn probe(&self, board: &Board) -> u32 {
        let mover = board.side_to_move();
        let [white, black] = Color::ALL.map(|color| board.colors(color).0);
        let [pawns, knights, bishops, rooks, queens, kings] =
            Piece::ALL.map(|it| board.pieces(it).0);
        let target = |file| Square::new(file, Rank::Sixth.relative_to(mover)) as u32;
        let (en_passant, turn) = (board.en_passant().map_or(0, target), mover == Color::White);
        let _loaded = self.load();
        // SAFETY: the board is legal, and the lock keeps the tables loaded.
        unsafe {
            fathom::tb_probe_wdl(
                white,
                black,
                kings,
                queens,
                rooks,
                bishops,
                knights,
                pawns,
                0,
                0,
                en_passant,
                turn.into(),
            )
        }
    }

    fn load(&self) -> MutexGuard<'static, Option<Tables>> {
        let mut loaded = lock();
        if loaded.as_ref() != Some(&self.tables) {
            let folders = CString::new(&*self.tables.folders).unwrap_or_default();
            // SAFETY: Fathom copies the text, and the lock keeps every probe out meanwhile.
            unsafe { fathom::tb_init(folders.as_ptr().cast()) };
            *loaded = Some(self.tables.clone());
        }
        loaded
    }
}

fn lock() -> MutexGuard<'static, Option<Tables>> {
    LOADED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Adds the names of the tables of results in `folder`.
fn add_tables(folder: &Path, names: &mut BTreeSet<String>) -> Result<()> {
    for entry in fs::read_dir(folder).map_err(Error::at(folder))? {
        let path = entry.map_err(Error::at(folder))?.path();
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        // Tables of distances are not used, but Fathom complains of a short one on standard output.
        let Some((name, kind @ ("rtbw" | "rtbz"))) = file.split_once('.') else { continue };
        if !name.starts_with('K') {
            continue;
        }
        if !is_whole(&path, kind == "rtbw").map_err(Error::at(&path))? {
            let path = path.display();
            return Err(Error::Tablebases(format!(
                "{path} is damaged or incomplete; fetch it again"
            )));
        }
        if kind == "rtbw" {
            names.insert(name.into());
        }
    }
    Ok(())
}

/// A table is blocks of 64 bytes, and then a checksum of 16.
fn is_whole(path: &Path, has_results: bool) -> std::io::Result<bool> {
    let (mut file, mut magic) = (fs::File::open(path)?, [0; 4]);
    let length = file.metadata()?.len();
    if length < 64 || length % 64 != 16 {
        return Ok(false);
    }
    file.read_exact(&mut magic)?;
    Ok(magic == MAGIC || !has_results)
}
