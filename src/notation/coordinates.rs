//! Moves in coordinates, as in UCI: `e2e4`, `e7e8q`, `g3d6f6`, `e1e2/q`.

use crate::board::{Kind, NOWHERE, Piece, Side, Square};
use crate::engine::{Compiled, Move};

/// The squares on which a move captures before its last.
pub(super) fn waypoints(mv: Move) -> impl Iterator<Item = Square> {
    let count = if mv.is(Move::TAKES) { 2 } else { usize::from(mv.is(Move::CONTINUED)) };
    mv.via.into_iter().take(count).filter(|&square| square != NOWHERE)
}

pub(crate) fn write(mv: Move, mover: Piece, game: &Compiled) -> String {
    let (board, letters) = (game.rules.board(), game.rules.setting.letters());
    // A castling that could be mistaken for a move of the king alone names the partner's square.
    let confusable = mv.is_castling()
        && (mv.from.abs_diff(mv.to) <= 1 || game.graphs[mover.form()].connects(mv.from, mv.to));
    let last = if confusable { mv.via[0] } else { mv.to };
    let mut text: String =
        [mv.from].into_iter().chain(waypoints(mv)).chain([last]).map(|square| board.name(square)).collect();
    if let Some(kind) = mv.promoted_kind().filter(|&kind| kind != mover.kind()) {
        let letter = letters.of(kind, Side::Black);
        text += if letter.strip_prefix('+') == Some(&letters.of(mover.kind(), Side::Black)) {
            "+"
        } else {
            &letter
        };
    }
    for choice in mv.choices.into_iter().take_while(|&choice| choice != 0) {
        text = format!("{text}/{}", letters.of((choice - 1) as Kind, Side::Black));
    }
    text
}
