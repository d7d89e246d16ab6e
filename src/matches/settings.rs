//! Values written as `key=value,key=value`.

use std::fmt::Display;
use std::str::FromStr;

/// For a path that TOML has read as escapes.
pub const BACKSLASHES: &str = "in a TOML file, a path with backslashes needs 'single quotes'";

/// The items of `text`. Two commas stand for one that belongs to a value.
pub fn items(text: &str) -> Vec<String> {
    let text = text.replace(",,", "\0");
    let items = text.split(',').map(|item| item.replace('\0', ",").trim().to_owned());
    items.filter(|item| !item.is_empty()).collect()
}

/// The inverse of [`items`].
pub fn join(items: impl IntoIterator<Item = String>) -> String {
    items.into_iter().map(|item| item.replace(',', ",,")).collect::<Vec<_>>().join(",")
}

pub fn split(item: &str) -> Result<(&str, &str), String> {
    let (key, value) = item.split_once('=').ok_or(format!("write '{item}' as KEY=VALUE"))?;
    Ok((key.trim(), value.trim()))
}

pub fn value<T: FromStr<Err: Display>>(key: &str, value: &str) -> Result<T, String> {
    value.parse().map_err(|error| format!("{key}={value}: {error}"))
}
