//! Blocks as terminal text and as Markdown. Users' text stays text in both.

use std::borrow::Cow;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::{Align, Block, Table};

/// A longer cell pushes its own row to the right, rather than every row of the table.
const WIDEST_COLUMN: usize = 64;

/// `text` with the characters that steer a terminal, or reverse a line, spelled out.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return text.into();
    }
    text.chars()
        .map(|c| if steers(c) { c.escape_default().collect() } else { String::from(c) })
        .collect()
}

fn markdown_escaped(text: &str) -> Cow<'_, str> {
    let mut escaped = String::with_capacity(text.len());
    for c in printable(text).chars() {
        if "\\`*_[]<>|&~$#@".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped.into()
}

pub(crate) fn terminal(blocks: &[Block], out: &mut dyn Write) -> io::Result<()> {
    for (number, block) in blocks.iter().enumerate() {
        if number > 0 && !matches!(blocks[number - 1], Block::Heading(_)) {
            writeln!(out)?;
        }
        match block {
            Block::Heading(title) => writeln!(out, "{}", printable(title))?,
            Block::Text(lines) | Block::Verbatim(lines) => {
                lines.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?
            }
            Block::Table(table) => {
                let rule = |width, _| "─".repeat(width);
                for row in padded(table, printable, rule) {
                    writeln!(out, "{}", row.join("  ").trim_end())?;
                }
            }
        }
    }
    Ok(())
}

pub(crate) fn markdown(blocks: &[Block], out: &mut dyn Write) -> io::Result<()> {
    for (number, block) in blocks.iter().enumerate() {
        if number > 0 {
            writeln!(out)?;
        }
        match block {
            Block::Heading(title) => writeln!(out, "### {}", markdown_escaped(title))?,
            Block::Text(lines) => {
                lines.iter().try_for_each(|line| writeln!(out, "{}", markdown_escaped(line)))?
            }
            // Unlike a fence, an indented block cannot be ended by a name in it.
            Block::Verbatim(lines) => {
                lines.iter().try_for_each(|line| writeln!(out, "    {}", printable(line)))?
            }
            Block::Table(table) => {
                let rule = |width: usize, align| match align {
                    Align::Left => "-".repeat(width.max(1)),
                    Align::Right => "-".repeat(width.max(2) - 1) + ":",
                };
                for row in padded(table, markdown_escaped, rule) {
                    writeln!(out, "| {} |", row.join(" | "))?;
                }
            }
        }
    }
    Ok(())
}

/// The header, a rule and the rows, with each cell escaped and padded to its column's width.
fn padded(
    table: &Table,
    escape: fn(&str) -> Cow<'_, str>,
    rule: fn(usize, Align) -> String,
) -> impl Iterator<Item = Vec<Cow<'_, str>>> {
    let header = table.columns.iter().map(|(title, _)| escape(title)).collect();
    let mut rows: Vec<Vec<Cow<str>>> = vec![header];
    rows.extend(table.rows.iter().map(|row| row.iter().map(|cell| escape(cell)).collect()));
    let mut columns: Vec<_> = table.columns.iter().map(|&(_, align)| (0, align)).collect();
    for row in &rows {
        for ((width, _), cell) in columns.iter_mut().zip(row) {
            *width = cell.width().min(WIDEST_COLUMN).max(*width);
        }
    }
    rows.insert(1, columns.iter().map(|&(width, align)| rule(width, align).into()).collect());
    rows.into_iter().map(move |row| {
        let pad = |(cell, &(width, align)): (Cow<str>, &(usize, Align))| {
            let space = " ".repeat(width.saturating_sub(cell.width()));
            Cow::Owned(match align {
                Align::Left => cell.into_owned() + &space,
                Align::Right => space + &cell,
            })
        };
        row.into_iter().zip(&columns).map(pad).collect()
    })
}

/// `blocks` as a terminal shows them.
pub fn to_text(blocks: &[Block]) -> String {
    let mut bytes = Vec::new();
    terminal(blocks, &mut bytes).expect("writing to memory succeeds");
    String::from_utf8_lossy_owned(bytes)
}

/// A word that a shell takes as it is.
pub fn shell_word(word: &str) -> String {
    let is_plain = word.chars().all(|c| c.is_alphanumeric() || "-_./,:=+@".contains(c));
    match is_plain && !word.is_empty() {
        true => word.into(),
        false => format!("'{}'", word.replace('\'', r"'\''")),
    }
}
