//! Pieces that go to another square in order to capture. Where that square follows from the kind and the
//! departure, their routes are those from there, with that square empty.

use super::routes::{Route, Survey};
use crate::board::{NOWHERE, Set, SidedKind, Square};
use crate::engine::Compiled;
use crate::ir::Modes;
use crate::rules::code::{Known, slot};

/// `None` if only a walk can tell.
pub(super) fn surveys<S: Set>(
    game: &Compiled,
    sided: SidedKind,
    own: &[Survey<S>],
) -> Option<Vec<Survey<S>>> {
    let known = Known::mover(&game.rules.setting, sided);
    let survey = |from: Square| {
        let (known, here) = (known.clone().square(slot::FROM, from), &own[usize::from(from)]);
        let mut origin = from;
        for (guard, square) in game.capture_origins.iter().filter(|_| game.rules.board().squares.has(from)) {
            if known.fold(guard).value()? != 0 {
                origin = known.fold(square).value()? as Square;
            }
        }
        if origin == from {
            return here.loose.is_empty().then(|| here.clone());
        }
        let there = own.get(usize::from(origin));
        let only = |mode: Modes| {
            move |route: &Route<S>| route.modes.has(mode).then_some(Route { modes: mode, ..*route })
        };
        let captures = there.iter().flat_map(|it| &it.routes).filter_map(only(Modes::CAPTURE));
        let captures = captures.filter(|route| route.to != from && !route.hurdles.has(from));
        let captures = captures.map(|it| Route {
            clear: it.clear & !S::of(from) | S::of(origin),
            trail: [NOWHERE; 2],
            ..it
        });
        let mut routes: Vec<Route<S>> =
            here.routes.iter().filter_map(only(Modes::QUIET)).chain(captures).collect();
        routes.sort_by_key(|route| route.to);
        let passant = there.map_or(S::EMPTY, |it| it.passant);
        let clashes = routes.iter().any(|route| route.modes == Modes::QUIET && passant.has(route.to));
        // Where a quiet move and a capture en passant may meet, the walk tells which it is.
        let loose = if clashes { vec![(0, super::routes::Snag::Rivals)] } else { Vec::new() };
        here.loose.is_empty().then_some(Survey { routes, passant, loose, uncharted: S::EMPTY, origin })
    };
    (0..own.len() as Square).map(survey).collect()
}
