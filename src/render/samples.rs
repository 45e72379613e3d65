//! What a piece does from a square, as far as a picture needs to know.

use crate::board::{Board, Kind, Piece, Set, SidedKind, Square, Wide};
use crate::diagnostic::Fault;
use crate::engine::Compiled;
use crate::ir::Modes;
use crate::notation::fen::{Clocks, plain_setup};
use crate::survey::{Reach, Way, reach};
use crate::{Engine, Variant};

/// For choosing a piece's looks, to which the graph is guide enough if trying it out passes a limit.
pub(super) fn moves(variant: &Variant, sided: SidedKind, from: Square) -> Vec<Reach> {
    try_moves(variant, sided, from).unwrap_or_else(|_| reach(variant.game(), sided, from))
}

/// From the graph, unless its paths work things out on the way, when it would allow far too much.
pub(super) fn try_moves(variant: &Variant, sided: SidedKind, from: Square) -> Result<Vec<Reach>, Fault> {
    let graph = &variant.game().graphs[sided];
    let is_plain = graph.jumps.is_empty()
        && graph.glossary.blocks.is_empty()
        && graph.glossary.tests.iter().all(|test| test.is_unmoved_test());
    let surveyed = reach(variant.game(), sided, from);
    let found = if is_plain { Vec::new() } else { tried(variant, sided, from, &surveyed)? };
    // A goal may have decided a position with so few pieces.
    Ok(if found.is_empty() { surveyed } else { found })
}

/// Sets the piece up alone or with a victim, on an empty board and on a full one.
fn tried(variant: &Variant, sided: SidedKind, from: Square, surveyed: &[Reach]) -> Result<Vec<Reach>, Fault> {
    let (variant, rules) = (variant.on(Engine::Plain), variant.rules());
    let board = rules.board();
    let commoner = rules.setting.kinds.iter().position(|kind| !kind.royal).unwrap_or(0) as Kind;
    let piece = |sided| Piece(Piece::new(sided, false).0 | rules.setting.blank_attributes);
    let [friend, enemy] =
        [sided.side(), sided.side().opponent()].map(|side| piece(SidedKind::new(commoner, side)));
    let arrives = |to: Square, victim: Piece, crowd: Wide| {
        let mut pieces = vec![Piece::NONE; board.size()];
        crowd.squares().for_each(|square| pieces[usize::from(square)] = friend);
        (pieces[usize::from(to)], pieces[usize::from(from)]) = (victim, piece(sided));
        let (setup, mut moves) = (plain_setup(pieces, sided.side(), rules), Vec::new());
        let position = variant.set_up(&setup, Clocks { idle_plies: 0, move_number: 1 });
        position.ask(|core| core.moves_from(from, &mut moves)).map(|()| moves.iter().any(|mv| mv.to == to))
    };
    let mut found = Vec::new();
    for to in (Wide::gather(surveyed.iter().map(|it| it.to)) & !Wide::of(from)).squares() {
        for (victim, modes) in [(Piece::NONE, Modes::QUIET), (enemy, Modes::CAPTURE)] {
            let hurdle = Wide::gather(board.line(from, to).filter(|&it| it != to).last());
            let way = match arrives(to, victim, Wide::EMPTY)? {
                true if arrives(to, victim, board.squares)? => Some(Way::Direct),
                true => Some(Way::Clear),
                false => arrives(to, victim, hurdle & board.squares)?.then_some(Way::Hurdle),
            };
            found.extend(way.map(|way| Reach { to, modes, way }));
        }
    }
    Ok(found)
}

/// The square of a set that is nearest to a point, given in fractions of the board's width and height.
pub(super) fn nearest(board: &Board, squares: Wide, fraction: f64) -> Option<Square> {
    let distance = |&square: &Square| {
        let (file, rank) = board.coordinates(square).unwrap_or_default();
        let off = |line: i64, lines: usize| line as f64 - fraction * (lines - 1) as f64;
        (1000.0 * off(file, board.files).hypot(off(rank, board.ranks))) as i64
    };
    squares.squares().min_by_key(distance)
}

/// The squares that a piece can walk to from where it starts.
pub(super) fn territory(game: &Compiled, sided: SidedKind) -> Wide {
    let mut squares = game.rules.setting.starts[sided];
    let mut open: Vec<Square> = squares.squares().collect();
    while let Some(from) = open.pop().filter(|_| squares != game.rules.board().squares) {
        for found in reach(game, sided, from) {
            if found.modes.has(Modes::QUIET) && !squares.has(found.to) {
                squares |= Wide::of(found.to);
                open.push(found.to);
            }
        }
    }
    squares
}
