//! Gives each kind the figure that suits its moves, and a letter where figures alone would mislead.

use std::collections::BTreeSet;

use super::figures::Figure;
use super::layout::Vector;
use super::looks::Style;
use super::samples::{moves, nearest};
use super::white;
use crate::Variant;
use crate::board::Set;
use crate::survey::Way;

/// The sorts of move that a figure can show.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Straight,
    Diagonal,
    StraightRide,
    DiagonalRide,
    Knight,
    KnightRide,
    /// Two squares straight, or diagonally.
    Dabbaba,
    Alfil,
    LongLeap,
    /// Any other way that must be clear.
    Bent,
    StraightHop,
    OtherHop,
}

/// By kind: its figure, and whether it needs its letter.
pub(super) fn figures(variant: &Variant, style: Style) -> Vec<(Figure, bool)> {
    let fits: Vec<_> =
        (0..variant.rules().setting.kinds.len()).map(|kind| fit(variant, style, kind)).collect();
    let look = |(kind, &(figure, is_exact)): (usize, &(Figure, bool))| {
        let first_exact = fits.iter().position(|&it| it == (figure, true));
        let is_alone = fits.iter().filter(|it| it.0 == figure).count() == 1;
        (figure, if is_exact { first_exact != Some(kind) } else { !is_alone || figure.is_orthodox() })
    };
    fits.iter().enumerate().map(look).collect()
}

/// The nearest figure, and whether the piece moves just as a player would expect of it.
fn fit(variant: &Variant, style: Style, kind: usize) -> (Figure, bool) {
    use Step::*;
    let (board, name) = (variant.rules().board(), &variant.rules().setting.kinds[kind]);
    // Zones in the centre and the edge of the board would both give a wrong idea of the piece.
    let home = variant.rules().setting.starts[white(kind)].squares().next();
    let samples = home.into_iter().chain(nearest(board, board.squares, 0.25));
    let moves = samples.flat_map(|from| {
        moves(variant, white(kind), from).into_iter().map(move |it| (board.vector(from, it.to), it.way))
    });
    let moves: Vec<(Vector, Way)> = moves.filter(|&(vector, _)| vector != (0, 0)).collect();
    let mut steps: BTreeSet<Step> = moves.iter().map(|&(vector, way)| step_of(style, vector, way)).collect();
    if steps.contains(&DiagonalRide) {
        steps.remove(&Alfil);
    }
    let has = |step| steps.contains(&step);
    let only = |these: &[Step]| steps.iter().all(|it| these.contains(it));
    let is_short = |&((right, up), way): &(Vector, Way)| {
        up >= 0 && right.abs().max(up) <= 1 + i64::from(way == Way::Clear)
    };
    let advances = !moves.is_empty() && moves.iter().all(|it| is_short(it) || it.0 == (0, 2));
    match (has(StraightRide), has(DiagonalRide), has(Knight)) {
        _ if name.royal || name.name == "king" => (Figure::King, true),
        _ if advances => (Figure::Pawn, true),
        (false, false, false) if only(&[StraightHop, OtherHop]) && has(StraightHop) && has(OtherHop) => {
            (Figure::Hopper, true)
        }
        _ if has(StraightHop) || has(OtherHop) => (Figure::Cannon, has(StraightHop) && !has(OtherHop)),
        _ if has(Bent) && !has(KnightRide) => (Figure::Bird, false),
        (true, true, true) => (Figure::Amazon, true),
        (true, false, true) => (Figure::Empress, true),
        (false, true, true) => (Figure::Princess, true),
        (true, true, false) => (Figure::Queen, only(&[Straight, Diagonal, StraightRide, DiagonalRide])),
        (true, false, false) => (Figure::Rook, only(&[Straight, StraightRide])),
        (false, true, false) => (Figure::Bishop, only(&[Diagonal, DiagonalRide])),
        _ if has(KnightRide) => (Figure::Rider, only(&[Knight, KnightRide])),
        _ if has(Dabbaba) && has(Alfil) && has(Knight) => (Figure::Lion, true),
        (.., true) => (Figure::Knight, only(&[Knight])),
        _ if has(LongLeap) => (Figure::Camel, false),
        _ if has(Alfil) => (Figure::Elephant, only(&[Diagonal, Alfil])),
        _ => (Figure::Shield, false),
    }
}

fn step_of(style: Style, (right, up): Vector, way: Way) -> Step {
    // The two numbers are how far the move goes along the board's two nearest lines.
    let (short, long) = match style {
        Style::Hexagons { shear } => {
            let mut parts = [right.abs(), up.abs(), (shear * right - up).abs()];
            parts.sort_unstable();
            (parts[0], parts[1])
        }
        _ => (right.abs().min(up.abs()), right.abs().max(up.abs())),
    };
    let is_ride = way == Way::Clear && long > 2;
    match (short, long) {
        (0, _) if way == Way::Hurdle => Step::StraightHop,
        _ if way == Way::Hurdle => Step::OtherHop,
        (0, _) if is_ride => Step::StraightRide,
        _ if short == long && is_ride => Step::DiagonalRide,
        (0, 2) if way == Way::Direct => Step::Dabbaba,
        (0, 1 | 2) => Step::Straight,
        (1, 1) => Step::Diagonal,
        (2, 2) => Step::Alfil,
        (1, 2) => Step::Knight,
        _ if is_ride && long == 2 * short => Step::KnightRide,
        _ if is_ride => Step::Bent,
        _ => Step::LongLeap,
    }
}
