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

use self::config::Config;
use super::library;
use super::syntax::{self, Place};
use crate::diagnostic::Fault;
use crate::ir::{Name, Unit, UnitKind};
use crate::source::Span;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/ini.pest"]
struct Grammar;

type Tree<'i> = syntax::Tree<'i, Rule>;

struct Section {
    name: Name,
    parent: Option<Name>,
    settings: Vec<(Name, Name)>,
    faults: Vec<Fault>,
}

pub(super) fn recognises(text: &str) -> bool {
    let is_header = |line: &str| {
        let inside = line.trim().strip_prefix('[').and_then(|rest| rest.split_once(']'));
        inside.is_some_and(|(name, rest)| {
            !name.contains(['"', '=', '/'])
                && (rest.trim().is_empty() || rest.trim().starts_with(['#', ';', '<']))
        })
    };
    text.lines().any(is_header)
}

/// A unit for each section. Its faults stay with it, so that one bad section spoils no other.
pub(super) fn units(text: &str, source: u32) -> Vec<Unit> {
    let built_in_text = library::text(Path::new("formats/fairy-stockfish.ini")).unwrap_or_default();
    let mut known: HashMap<String, Config> = HashMap::new();
    for section in sections(built_in_text, Place::For(Span::default())) {
        let mut config =
            section.parent.as_ref().and_then(|parent| known.get(&parent.text)).cloned().unwrap_or_default();
        config.apply(&section.settings);
        known.insert(section.name.text, config);
    }
    let mut units = Vec::new();
    for Section { name, parent, settings, faults } in sections(text, Place::At(source, 0)) {
        let mut config = Config::default();
        if let Some(parent) = &parent {
            match known.get(&parent.text) {
                Some(inherited) => config = inherited.clone(),
                None => config.faults.push(
                    Fault::new(
                        parent.span,
                        format!("there is no section or built-in game named `{parent}` before this"),
                    )
                    .suggest(&parent.text, known.keys().map(String::as_str)),
                ),
            }
        }
        // What comes from a built-in game, or from a default, points at the section's first line.
        config.header = parent.as_ref().unwrap_or(&name).span;
        config.faults.extend(faults);
        config.apply(&settings);
        let mut faults = config.faults.clone();
        let items =
            if faults.iter().any(Fault::is_error) { Vec::new() } else { rules::items(&config, &mut faults) };
        known.insert(name.text.clone(), config);
        let name = Name { text: super::slug(&name.text, "variant"), ..name };
        units.push(Unit {
            kind: UnitKind::Game,
            name,
            about: String::new(),
            parent: None,
            uses: Vec::new(),
            items,
            faults,
        });
    }
    units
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
