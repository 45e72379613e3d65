//! Reads Interactive Diagram definitions. docs/interactive-diagram.md says what is read, refused and assumed.

mod lines;
mod morph;
mod pieces;
mod settings;
mod twins;
mod write;

use self::lines::Entry;
use crate::diagnostic::Fault;
use crate::ir::{Name, Unit, UnitKind};

pub(super) use self::lines::recognises;

/// The different definitions on a page.
pub(super) fn units(text: &str, source: u32, stem: &str, faults: &mut Vec<Fault>) -> Vec<Unit> {
    let blocks = lines::blocks(text, source, faults);
    let title = Some(slug(stem)).filter(|title| !title.is_empty()).unwrap_or_else(|| "diagram".to_owned());
    let mut units = Vec::new();
    for (index, entries) in blocks.iter().enumerate() {
        let text = if blocks.len() == 1 { title.clone() } else { format!("{title}-{}", index + 1) };
        let name = Name { text, span: entries[0].span() };
        let items = game(entries, faults).unwrap_or_default();
        units.push(Unit {
            kind: UnitKind::Game,
            name,
            about: String::new(),
            parent: None,
            uses: Vec::new(),
            items,
        });
    }
    units
}

fn game(entries: &[Entry], faults: &mut Vec<Fault>) -> Option<Vec<crate::ir::Item>> {
    let known = faults.len();
    let settings = settings::read(entries, faults);
    let army = pieces::read(entries, &settings, faults);
    if faults[known..].iter().any(Fault::is_error) {
        return None;
    }
    write::items(&settings, army, entries[0].span(), faults).map_err(|fault| faults.push(fault)).ok()
}

/// Free text as a name: `Pawn (eye)` gives `pawn-eye`.
fn slug(text: &str) -> String {
    let text = text.to_lowercase().replace('\'', "");
    text.split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}
