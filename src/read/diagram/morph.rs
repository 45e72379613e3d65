//! `morph=`: what a type becomes on each square.

use super::pieces::{Type, leading_id};
use super::settings::Settings;
use crate::diagnostic::Fault;
use crate::ir::Name;
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cell {
    Same,
    Barred,
    Choice,
    Become(usize),
}

/// The cells by square, from a1.
pub(super) fn read(
    text: &Name,
    owner: usize,
    types: &[Type],
    settings: &Settings,
) -> Result<Vec<(Cell, Span)>, Fault> {
    let blank = vec![(Cell::Same, text.span); settings.files];
    let mut rows: Vec<Vec<(Cell, Span)>> = Vec::new();
    let mut offset = 0;
    for written in text.text.split('/') {
        let span = text.span.part(offset, written.len());
        offset += written.len() + 1;
        let row = match written.trim() {
            "" => blank.clone(),
            _ if rows.len() >= settings.ranks => {
                return Err(Fault::new(
                    span,
                    format!("this is one row too many for {} ranks", settings.ranks),
                ));
            }
            "\"" | "''" => rows
                .last()
                .cloned()
                .ok_or_else(|| Fault::new(span, "there is no row before this to repeat"))?,
            _ => {
                let cells = cells(written, span, owner, types)?;
                if cells.len() > settings.files {
                    return Err(Fault::new(
                        span,
                        format!("this row has {} cells for {} files", cells.len(), settings.files),
                    ));
                }
                cells.into_iter().cycle().take(settings.files).collect()
            }
        };
        rows.push(row);
    }
    rows.resize(settings.ranks, blank);
    Ok(rows.into_iter().rev().flatten().collect())
}

fn cells(row: &str, span: Span, owner: usize, types: &[Type]) -> Result<Vec<(Cell, Span)>, Fault> {
    let (mut cells, mut offset) = (Vec::new(), 0);
    while let Some(symbol) = row[offset..].chars().next() {
        let id = leading_id(&row[offset..], types);
        let length = id.map_or(symbol.len_utf8(), str::len);
        let here = span.part(offset, length);
        offset += length;
        let cell = match (symbol, id) {
            (' ', _) => continue,
            ('.', _) => Cell::Same,
            ('!', _) => Cell::Barred,
            ('*', _) => Cell::Choice,
            // An ID means another type that has it, so that twins can turn into each other.
            (_, Some(id)) => (0..types.len())
                .find(|&it| it != owner && types[it].id.text == id)
                .map_or(Cell::Same, Cell::Become),
            _ if symbol.is_alphabetic() => {
                return Err(Fault::new(here, format!("no piece has the ID `{symbol}`")));
            }
            _ => {
                let fault = Fault::new(here, format!("`{symbol}` in a morph table is not supported"));
                return Err(fault.help("a cell is `.`, `!`, `*` or a piece's ID, and `\"` repeats a row"));
            }
        };
        cells.push((cell, here));
    }
    Ok(cells)
}
