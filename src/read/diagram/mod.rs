//! Reads Interactive Diagram definitions. docs/interactive-diagram.md says what is read, refused and assumed.

mod captures;
mod lines;
mod morph;
mod pieces;
mod promotion;
mod settings;
mod twins;
mod write;

use self::lines::Entry;
use crate::diagnostic::Fault;
use crate::ir::{Name, Unit};

pub(super) use self::lines::recognises;

/// The different definitions on a page.
pub(super) fn units(text: &str, source: u32, stem: &str, faults: &mut Vec<Fault>) -> Vec<Unit> {
    let blocks = lines::blocks(text, source, faults);
    let title = super::slug(stem, "diagram");
    let is_alone = blocks.len() == 1;
    let unit = |(number, entries): (usize, Vec<Entry>)| {
        let text = if is_alone { title.clone() } else { format!("{title}-{number}") };
        let name = Name { text, span: entries[0].span() };
        Unit::deferred(name, move |faults| {
            let mut own = Vec::new();
            let items = game(&entries, &mut own).unwrap_or_default();
            faults.append(&mut own);
            items
        })
    };
    (1..).zip(blocks).map(unit).collect()
}

fn game(entries: &[Entry], faults: &mut Vec<Fault>) -> Option<Vec<crate::ir::Item>> {
    let settings = settings::read(entries, faults);
    let army = pieces::read(entries, &settings, faults);
    if faults.iter().any(Fault::is_error) {
        return None;
    }
    write::items(&settings, army, entries[0].span(), faults).map_err(|fault| faults.push(fault)).ok()
}
