//! What a suite's file says.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::yaml;
use crate::Error;

const MAX_DEPTH: usize = 64;
/// Those of a file, and then those that only a case has.
const KEYS: [&str; 12] = [
    "source", "variant", "with", "cases", "name", "fen", "play", "moves", "after", "perft", "check", "result",
];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "source")]
    _source: Option<String>,
    pub variant: Option<String>,
    #[serde(default)]
    pub with: Vec<String>,
    pub cases: Vec<Case>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Case {
    pub name: Option<String>,
    pub variant: Option<String>,
    pub with: Option<Vec<String>>,
    pub fen: Option<String>,
    #[serde(default)]
    pub play: Vec<String>,
    pub moves: Option<Vec<String>>,
    #[serde(default)]
    pub after: BTreeMap<String, String>,
    #[serde(default)]
    pub perft: Vec<u64>,
    pub check: Option<bool>,
    pub result: Option<Score>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
pub(super) enum Score {
    #[serde(rename = "1-0")]
    White,
    #[serde(rename = "0-1")]
    Black,
    #[serde(rename = "1/2-1/2")]
    Draw,
    #[serde(rename = "*")]
    Open,
}

impl Case {
    pub fn label(&self, index: usize) -> String {
        self.name.clone().unwrap_or_else(|| format!("#{}", index + 1))
    }
}

pub(super) fn read(name: &str, text: &str) -> Result<File, Error> {
    let (text, file) = yaml::read::<File>(text, &KEYS);
    let error = |at: usize, message: String| {
        let at = text.floor_char_boundary(at);
        Error::within(name, &text, at..at + text[at..].find([':', '\n', ',']).unwrap_or(0), message)
    };
    let file = file.map_err(|(at, message)| error(at, message))?;
    let cases = text.find("cases").unwrap_or(0);
    if file.cases.is_empty() {
        return Err(error(cases, "this suite has no cases".to_owned()));
    }
    for (index, case) in file.cases.iter().enumerate() {
        let expects = case.moves.is_some() || case.check.is_some() || case.result.is_some();
        let flaw = if !expects && case.after.is_empty() && case.perft.is_empty() {
            "expects nothing; give it `moves`, `after`, `perft`, `check` or `result`".to_owned()
        } else if case.variant.is_none() && file.variant.is_none() {
            "has no `variant`, and nor has the suite".to_owned()
        } else if case.perft.len() > MAX_DEPTH {
            format!("goes deeper than the limit of {MAX_DEPTH}")
        } else {
            continue;
        };
        let named_before = file.cases[..index].iter().filter(|it| it.name.is_some()).count();
        let at = case.name.as_ref().and(text.match_indices("name:").nth(named_before));
        return Err(error(at.map_or(cases, |it| it.0), format!("the case `{}` {flaw}", case.label(index))));
    }
    Ok(file)
}
