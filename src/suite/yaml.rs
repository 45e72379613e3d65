//! YAML as people type it, and within limits that serde_yaml does not set.

use std::cell::Cell;
use std::fmt;

use serde::de::{self, DeserializeOwned, DeserializeSeed, MapAccess, SeqAccess, Visitor};

use crate::source::{lines, oversize, tidy};

const MAX_WORDS: usize = 2_000_000;
/// The parser's time grows with the square of it.
const MAX_NESTING: usize = 48;
/// What a file may come to in memory, once its aliases are written out.
const MAX_BYTES: usize = 64 << 20;

/// A message about an offset.
type Refusal = (usize, String);

/// The text as it was understood, and its value.
pub(super) fn read<T: DeserializeOwned>(text: &str, keys: &[&str]) -> (String, Result<T, Refusal>) {
    let text = tidy(text);
    if let Some(refusal) = oversize(&text, MAX_WORDS).or_else(|| too_deep(&text)) {
        return (text, Err(refusal));
    }
    let text = without_title(&with_small_keys(text, keys), keys);
    let attempt = |width| {
        let text = without_tabs(&text, width);
        let value = parse(&text);
        (text, value)
    };
    // YAML has no tabs, so their width is whichever makes sense of the file.
    let (first, has_tabs) = (attempt(2), text.contains('\t'));
    let others = [4, 8].into_iter().filter(|_| has_tabs && first.1.is_err());
    others.map(attempt).find(|it| it.1.is_ok()).unwrap_or(first)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    let refusal = |why: serde_yaml::Error| (why.location().map_or(0, |it| it.index()), why.to_string());
    let has_alias = || text.split('*').skip(1).any(|rest| rest.starts_with(|c| !" \"'\n".contains(c)));
    if text.contains('&') && has_alias() {
        let document = serde_yaml::Deserializer::from_str(text);
        Meter(&Cell::new(0)).deserialize(document).map_err(refusal)?;
    }
    serde_yaml::from_str(text).map_err(refusal)
}

fn too_deep(text: &str) -> Option<Refusal> {
    let mut depth = 0usize;
    let at = text.bytes().position(|byte| {
        depth = (depth + usize::from(b"[{".contains(&byte))).saturating_sub(b"]}".contains(&byte).into());
        depth > MAX_NESTING
    });
    at.map(|at| (at, format!("this is nested more than {MAX_NESTING} deep")))
}

fn with_small_keys(mut text: String, keys: &[&str]) -> String {
    let key_before = |(colon, _): (usize, &str)| {
        let start = text[..colon].trim_end_matches(|c: char| c.is_ascii_alphabetic()).len();
        let before = text[..start].trim_end_matches([' ', '\t', '-']);
        let is_key = keys.iter().any(|key| key.eq_ignore_ascii_case(&text[start..colon]));
        (is_key && (before.is_empty() || before.ends_with(['\n', '{', ',']))).then_some(start..colon)
    };
    let found: Vec<_> = text.match_indices(':').filter_map(key_before).collect();
    found.into_iter().for_each(|key| text[key].make_ascii_lowercase());
    text
}

/// Makes comments of the first lines, for as long as they are prose. A key without its colon is not.
fn without_title(text: &str, keys: &[&str]) -> String {
    let is_yaml = |line: &str| {
        let first = line.split_whitespace().next().unwrap_or("");
        let is_key = keys.contains(&first) || first.ends_with(':');
        is_key || first.starts_with(['{', '[', '"', '\'', '%']) || first == "---"
    };
    let start = lines(text).find(|(_, line)| is_yaml(line)).map_or(0, |(start, _)| start);
    let comment = |line: &str| match line.trim_start().chars().next() {
        None | Some('#') => line.to_owned(),
        _ => format!("# {line}"),
    };
    text[..start].split_inclusive('\n').map(comment).collect::<String>() + &text[start..]
}

fn without_tabs(text: &str, width: usize) -> String {
    let indented = |line: &str| {
        let (indent, rest) = line.split_at(line.len() - line.trim_start_matches([' ', '\t']).len());
        indent.replace('\t', &" ".repeat(width)) + &rest.replace('\t', " ")
    };
    text.split_inclusive('\n').map(indented).collect()
}

/// Adds up what a value would take, following its aliases, and keeps none of it.
#[derive(Clone, Copy)]
struct Meter<'a>(&'a Cell<usize>);

impl Meter<'_> {
    fn count<E: de::Error>(self, bytes: usize) -> Result<(), E> {
        self.0.set(self.0.get() + size_of::<String>() * 2 + bytes);
        let message = || format!("with its aliases written out, this is larger than {} MB", MAX_BYTES >> 20);
        if self.0.get() > MAX_BYTES { Err(E::custom(message())) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for Meter<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        value.deserialize_any(self)
    }
}

#[rustfmt::skip]
impl<'de> Visitor<'de> for Meter<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result { f.write_str("a value without a tag") }
    fn visit_unit<E: de::Error>(self) -> Result<(), E> { self.count(0) }
    fn visit_bool<E: de::Error>(self, _: bool) -> Result<(), E> { self.count(0) }
    fn visit_i64<E: de::Error>(self, _: i64) -> Result<(), E> { self.count(0) }
    fn visit_u64<E: de::Error>(self, _: u64) -> Result<(), E> { self.count(0) }
    fn visit_f64<E: de::Error>(self, _: f64) -> Result<(), E> { self.count(0) }
    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> { self.count(text.len()) }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        while items.next_element_seed(self)?.is_some() {}
        self.count(0)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while entries.next_entry_seed(self, self)?.is_some() {}
        self.count(0)
    }
}
