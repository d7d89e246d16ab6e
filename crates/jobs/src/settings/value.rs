//! Reading one setting's value, in whichever form a person has written it.
//!
//! A flag is text. TOML and Python may give the same text, or a number, a list or a table in its
//! place. Each type says once how it reads these, so all front ends accept the same.

use std::fmt::{self, Display};
use std::num::{NonZeroU32, NonZeroU64};
use std::path::PathBuf;
use std::str::FromStr;

use serde::de::{self, DeserializeOwned, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// A value as it was written, before it has a type.
#[derive(Clone, Debug, PartialEq)]
pub enum Written {
    /// Text, or a number or a truth value spelt out.
    Text(String),
    /// Several values.
    List(Vec<Written>),
    /// Named values, in the order given.
    Table(Vec<(String, Written)>),
}

impl Written {
    /// The text, with commas between the items of a list.
    pub fn text(&self) -> Result<String, String> {
        match self {
            Self::Text(text) => Ok(text.clone()),
            Self::List(items) => {
                Ok(items.iter().map(Self::text).collect::<Result<Vec<_>, _>>()?.join(","))
            }
            Self::Table(_) => Err("it takes no table".into()),
        }
    }

    /// The items of a list, or else the value itself.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}

/// The type of a setting. Each error says what to write instead.
pub trait Value: Sized {
    /// From the text that its flag takes.
    fn from_text(text: &str) -> Result<Self, String>;

    /// From any form. Only a type that has parts needs more than its text.
    fn from_written(written: &Written) -> Result<Self, String> {
        Self::from_text(&written.text()?)
    }

    /// The values that one item stands for, in a setting that takes several.
    fn several(written: &Written) -> Result<Vec<Self>, String> {
        Ok(vec![Self::from_written(written)?])
    }
}

/// For serde's `deserialize_with`: reads a setting as its [`Value`] does.
pub fn read<'de, D: Deserializer<'de>, T: Value>(deserializer: D) -> Result<T, D::Error> {
    let written = Written::deserialize(deserializer)?;
    T::from_written(&written).map_err(|problem| match written.text() {
        Ok(text) => de::Error::custom(format!("cannot be '{text:.60}': {problem}")),
        Err(_) => de::Error::custom(format!("is wrong: {problem}")),
    })
}

/// One variant of an enum, by the name that serde gives it, in any letter case.
pub fn choice<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    let name = text.trim().to_lowercase();
    T::deserialize(name.into_deserializer()).map_err(|NoSuchChoice(advice)| advice)
}

/// Serde's error for an unknown variant, in a user's words.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct NoSuchChoice(String);

impl de::Error for NoSuchChoice {
    fn custom<T: Display>(problem: T) -> Self {
        Self(problem.to_string())
    }

    fn unknown_variant(_given: &str, choices: &'static [&'static str]) -> Self {
        Self(format!("write one of {}", choices.join(", ")))
    }
}

/// What [`FromStr`] makes of `text`.
pub(crate) fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

/// The items of `a=1,b=2`. Two commas stand for one that belongs to a value.
pub(crate) fn items(text: &str) -> Vec<String> {
    let text = text.replace(",,", "\0");
    let items = text.split(',').map(|item| item.replace('\0', ",").trim().to_owned());
    items.filter(|item| !item.is_empty()).collect()
}

/// The two sides of `key=value`.
pub(crate) fn key_and_value(item: &str) -> Result<(&str, &str), String> {
    let (key, value) = item.split_once('=').ok_or(format!("write '{item}' as KEY=VALUE"))?;
    Ok((key.trim(), value.trim()))
}

macro_rules! read_by_from_str {
    ($($type:ty),*) => {$(
        impl Value for $type {
            fn from_text(text: &str) -> Result<Self, String> {
                parsed(text)
            }
        }
    )*};
}

read_by_from_str!(u8, u16, u32, u64, usize, f64, NonZeroU32, NonZeroU64, String, PathBuf);

impl Value for bool {
    fn from_text(text: &str) -> Result<Self, String> {
        match text {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err("it is true or false".into()),
        }
    }
}

impl<T: Value> Value for Option<T> {
    fn from_text(text: &str) -> Result<Self, String> {
        T::from_text(text).map(Some)
    }

    fn from_written(written: &Written) -> Result<Self, String> {
        T::from_written(written).map(Some)
    }
}

/// A flag that can be given several times. One value needs no list around it.
impl<T: Value> Value for Vec<T> {
    fn from_text(text: &str) -> Result<Self, String> {
        T::several(&Written::Text(text.into()))
    }

    fn from_written(written: &Written) -> Result<Self, String> {
        let mut values = Vec::new();
        for item in written.items() {
            values.extend(T::several(item)?);
        }
        Ok(values)
    }
}

/// So many numbers, as typed or as pasted from another tool: `1,2` or `[1, 2]`.
impl<T: Value, const N: usize> Value for [T; N] {
    fn from_text(text: &str) -> Result<Self, String> {
        let words = text.split([',', ' ', '[', ']']).filter(|word| !word.is_empty());
        let numbers = words.map(T::from_text).collect::<Result<Vec<_>, _>>()?;
        numbers.try_into().map_err(|_| format!("write {N} numbers, with commas between them"))
    }
}

impl<'de> Deserialize<'de> for Written {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AnyValue)
    }
}

struct AnyValue;

impl<'de> Visitor<'de> for AnyValue {
    type Value = Written;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("text, a number, a list or a table")
    }

    fn visit_str<E>(self, text: &str) -> Result<Written, E> {
        Ok(Written::Text(text.into()))
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Written, E> {
        Ok(Written::Text(truth.to_string()))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Written, E> {
        Ok(Written::Text(number.to_string()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Written, E> {
        Ok(Written::Text(number.to_string()))
    }

    /// A whole number is spelt without a point, so `1e4` serves as a count.
    fn visit_f64<E>(self, number: f64) -> Result<Written, E> {
        Ok(Written::Text(number.to_string()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Written, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(item);
        }
        Ok(Written::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Written, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = table.next_entry()? {
            entries.push(entry);
        }
        Ok(Written::Table(entries))
    }
}
