//! The rules for resigning and drawing by score, in fastchess's words.

use std::num::NonZeroU32;

use plymeter_arena::{DrawRule, ResignRule};

use crate::settings::{Value, Written, key_and_value};

/// A rule's terms, each as a key in lower case and its value.
struct Terms(Vec<(String, String)>);

impl Terms {
    /// From a table, or from `key=value` items with commas or spaces between them. `known` are the
    /// keys that the rule has.
    fn new(written: &Written, known: [&str; 3]) -> Result<Self, String> {
        let mut terms = Vec::new();
        if let Written::Table(entries) = written {
            for (key, value) in entries {
                terms.push((key.to_lowercase(), value.text()?));
            }
        } else {
            for item in
                written.text()?.to_lowercase().split([',', ' ']).filter(|item| !item.is_empty())
            {
                let (key, value) = key_and_value(item)?;
                terms.push((key.into(), value.into()));
            }
        }
        match terms.iter().find(|(key, _)| !known.contains(&key.as_str())) {
            Some((key, _)) => {
                Err(format!("'{key}' is not {}, {} or {}", known[0], known[1], known[2]))
            }
            None => Ok(Self(terms)),
        }
    }

    fn get<T: Value>(&self, key: &str) -> Result<Option<T>, String> {
        let Some((_, value)) = self.0.iter().rfind(|(given, _)| given == key) else {
            return Ok(None);
        };
        T::from_text(value).map(Some).map_err(|problem| format!("{key}={value}: {problem}"))
    }
}

impl Value for ResignRule {
    fn from_text(text: &str) -> Result<Self, String> {
        Self::from_written(&Written::Text(text.into()))
    }

    fn from_written(written: &Written) -> Result<Self, String> {
        let terms = Terms::new(written, ["movecount", "score", "twosided"])?;
        let both = terms.get::<NonZeroU32>("movecount")?.zip(terms.get::<NonZeroU32>("score")?);
        let (movecount, score) = both.ok_or("give both, as in movecount=3,score=600")?;
        let twosided = terms.get("twosided")?.unwrap_or(false);
        Ok(Self { movecount: movecount.get(), score: score.get(), twosided })
    }
}

impl Value for DrawRule {
    fn from_text(text: &str) -> Result<Self, String> {
        Self::from_written(&Written::Text(text.into()))
    }

    fn from_written(written: &Written) -> Result<Self, String> {
        let terms = Terms::new(written, ["movenumber", "movecount", "score"])?;
        let both = terms.get::<NonZeroU32>("movecount")?.zip(terms.get("score")?);
        let (movecount, score) = both.ok_or("give both, as in movecount=8,score=10")?;
        let movenumber = terms.get("movenumber")?.unwrap_or(0);
        Ok(Self { movenumber, movecount: movecount.get(), score })
    }
}
