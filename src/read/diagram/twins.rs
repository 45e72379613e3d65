//! Twins: two types with one ID that turn into each other at the edge of a zone.
//!
//! The square alone tells which of them a piece is, so they are one kind that moves differently in
//! the zone. Read like that, a FEN's letter is never ambiguous and conditions see one kind.

use super::morph::Cell;
use super::pieces::{Army, Occupant};
use super::settings::Settings;

pub(super) struct Twins {
    pub outside: usize,
    pub inside: usize,
    /// From White's side.
    pub zone: Vec<usize>,
}

pub(super) fn find(army: &Army, settings: &Settings) -> Vec<Twins> {
    (0..army.types.len()).filter_map(|outside| twins_of(outside, army, settings)).collect()
}

fn twins_of(outside: usize, army: &Army, settings: &Settings) -> Option<Twins> {
    let types = &army.types;
    let sharing: Vec<usize> =
        (0..types.len()).filter(|&it| types[it].id.text == types[outside].id.text).collect();
    let &[first, inside] = &sharing[..] else { return None };
    let (a, b) = (&types[outside], &types[inside]);
    let alike = a.royal == b.royal && !a.is_named && !b.is_named && !a.promotes && !b.promotes;
    if first != outside || !alike || a.morph.is_empty() || b.morph.is_empty() {
        return None;
    }
    let squares = 0..a.morph.len();
    let zone: Vec<usize> =
        squares.clone().filter(|&square| a.morph[square].0 == Cell::Become(inside)).collect();
    let keeps_to_its_side = |square: usize| {
        if !zone.contains(&square) {
            return b.morph[square].0 != Cell::Same;
        }
        // Nothing may put the outer twin inside, which a promotion there could.
        let promotion_zone = square / settings.files + settings.promo_zone >= settings.ranks;
        types.iter().all(|it| {
            let cell = it.morph.get(square).map(|(cell, _)| *cell);
            cell != Some(Cell::Become(outside))
                && cell != Some(Cell::Choice)
                && !(it.promotes && promotion_zone)
        })
    };
    let starts_on_its_side = |square: usize| match army.board[square] {
        Some(Occupant::Piece { index, black }) if sharing.contains(&index) => {
            zone.contains(&if black { settings.image(square) } else { square }) == (index == inside)
        }
        _ => true,
    };
    let sound = !zone.is_empty()
        && squares.into_iter().all(|square| keeps_to_its_side(square) && starts_on_its_side(square));
    sound.then_some(Twins { outside, inside, zone })
}
