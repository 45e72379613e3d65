//! Reads Fairy-Stockfish's variants.ini. docs/variants-ini.md says what is read, refused and assumed.
//!
//! A section's settings are gathered with those it inherits, and then said in the native language.

mod betza;
mod castling;
mod config;
mod drops;
mod goals;
mod keys;
mod pieces;
mod rules;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use self::config::Config;
use super::library;
use super::link::MAX_DEPTH;
use super::syntax::{self, Place};
use crate::diagnostic::Fault;
use crate::ir::{Item, Name, Unit};
use crate::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/ini.pest"]
struct Grammar;

type Tree<'i> = syntax::Tree<'i, Rule>;

struct Section {
    name: Name,
    parent: Option<Name>,
    /// The place of the parent among the sections, if it is there.
    inherits: Option<usize>,
    settings: Vec<(Name, Name)>,
    faults: Vec<Fault>,
}

pub(super) fn recognises(text: &str) -> bool {
    let is_header = |line: &str| {
        let inside = line.trim().strip_prefix('[').and_then(|rest| rest.split_once(']'));
        inside.is_some_and(|(name, rest)| {
            !name.contains(['"', '=', '/']) && (rest.trim().is_empty() || rest.trim().starts_with(['#', ';']))
        })
    };
    text.lines().any(is_header)
}

/// A unit for each section. Its faults stay with it, so that one bad section spoils no other.
pub(super) fn units(text: &str, source: u32) -> Vec<Unit> {
    let built_in = library::text(Path::new("formats/fairy-stockfish.ini")).unwrap_or_default();
    let mut all = sections(built_in, Place::For(Span::default()));
    let first_own = all.len();
    all.extend(sections(text, Place::At(source, 0)));
    let mut latest = HashMap::new();
    for (index, section) in all.iter_mut().enumerate() {
        section.inherits = section.parent.as_ref().and_then(|parent| latest.get(&parent.text)).copied();
        latest.insert(section.name.text.clone(), index);
    }
    let all: Arc<[Section]> = all.into();
    let unit = |index: usize| {
        let name = Name { text: super::slug(&all[index].name.text, "variant"), span: all[index].name.span };
        let all = all.clone();
        Unit::deferred(name, move |faults| items(&all, index, faults))
    };
    (first_own..all.len()).map(unit).collect()
}

fn items(all: &[Section], index: usize, faults: &mut Vec<Fault>) -> Vec<Item> {
    let line: Vec<usize> = std::iter::successors(Some(index), |&it| all[it].inherits).collect();
    let (own, oldest) = (&all[index], line[line.len() - 1]);
    // What comes from a built-in game, or from a default, points at the section's first line.
    let mut config = Config::at(own.parent.as_ref().unwrap_or(&own.name).span);
    if line.len() > MAX_DEPTH + 1 {
        faults.push(Fault::new(config.header, format!("sections may inherit at most {MAX_DEPTH} deep")));
        return Vec::new();
    }
    if let Some(parent) = &all[oldest].parent {
        let message = format!("there is no section or built-in game named `{parent}` before this");
        let known = all[..oldest].iter().map(|it| it.name.text.as_str());
        config.faults.push(Fault::new(parent.span, message).suggest(&parent.text, known));
    }
    for section in line.iter().rev().map(|&it| &all[it]) {
        config.faults.extend_from_slice(&section.faults);
        config.apply(&section.settings);
    }
    let mut found = std::mem::take(&mut config.faults);
    let items =
        if found.iter().any(Fault::is_error) { Vec::new() } else { rules::items(&config, &mut found) };
    faults.append(&mut found);
    items
}

fn sections(text: &str, place: Place) -> Vec<Section> {
    let file =
        Tree::parse::<Grammar>(Rule::file, text, place, |_| None).expect("any line is at least a stray one");
    let (mut sections, mut early): (Vec<Section>, _) = (Vec::new(), Vec::new());
    for line in file.parts() {
        match (line.rule(), sections.last_mut()) {
            (Rule::header, _) => {
                let parent = line.parts().nth(1).map(|parent| parent.lowercase());
                sections.push(Section {
                    name: line.first().lowercase(),
                    parent,
                    inherits: None,
                    settings: Vec::new(),
                    faults: std::mem::take(&mut early),
                });
            }
            (Rule::setting, Some(section)) => {
                section.settings.push((line.first().verbatim(), line.get(Rule::value).verbatim()))
            }
            (Rule::setting, None) => early.push(line.fault("this setting comes before any `[section]`")),
            (Rule::stray, Some(section)) => {
                section.faults.push(line.fault("expected `key = value` or `[name:parent]`"))
            }
            _ => {}
        }
    }
    sections
}
