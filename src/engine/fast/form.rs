//! The tables of one kind of piece for one side.

use std::sync::OnceLock;

use super::care::{Care, Perils};
use super::class::{Class, is_about_piece};
use super::lift::Lift;
use super::promotions::Promotions;
use super::reach::{Pool, Reach};
use super::routes::{Route, Snag, Survey};
use super::stride::{self, Stride};
use super::threats::{self, Line, SideLines};
use crate::board::{Set, SidedKind, Square};
use crate::engine::Compiled;
use crate::rules::code::{Code, Known, Layer, Op};

pub(super) struct FormTable<S> {
    pub stride: Stride<S>,
    /// Where the stride gives the routes, and where that is all there is to its moves.
    pub strided: S,
    pub regular: S,
    /// Whether no rule bears on which of its moves are legal, or on which give check.
    pub is_carefree: bool,
    pub care: Care<S>,
    /// The pieces that a ban stops altogether.
    pub frozen: Option<Code>,
    /// If they are just those that one form bears on: it, how, and whether royal pieces are spared.
    pub freezer: Option<(SidedKind, Layer, bool)>,
    /// Where the tables give all its moves, and elsewhere, by square, the entries that must be walked.
    pub tabled: S,
    pub loose: Vec<Vec<(usize, Snag)>>,
    /// By square, for a piece that has moved and for one that has not.
    pub reaches: Vec<[Reach<S>; 2]>,
    /// By square: where the piece might capture, where by a walk, and where en passant.
    pub ranges: Vec<S>,
    pub uncharted: Vec<S>,
    pub passant: Vec<S>,
    /// By square: from where a piece might capture en passant on it.
    pub passant_sources: Vec<S>,
    /// By square: where the piece goes first in order to capture.
    pub origins: Vec<Square>,
    pub promotions: Promotions<S>,
    /// Made when first needed.
    pub lift: OnceLock<Option<Lift>>,
    /// By victim; made when first needed.
    pub classes: Vec<OnceLock<Box<Class<S>>>>,
}

impl<S: Set> FormTable<S> {
    pub fn new(
        game: &Compiled,
        sided: SidedKind,
        surveys: Vec<Survey<S>>,
        pool: &mut Pool<S>,
        lines: &mut SideLines<S>,
    ) -> FormTable<S> {
        let (setting, board) = (&game.rules.setting, game.rules.board());
        let squares = || 0..board.size() as Square;
        let tabled = S::gather(squares().filter(|&from| surveys[usize::from(from)].loose.is_empty()));
        let passant: Vec<S> = surveys.iter().map(|it| it.passant).collect();
        let uncharted: Vec<S> = surveys.iter().map(|it| it.uncharted).collect();
        let origins = surveys.iter().map(|it| it.origin).collect();
        let (routes, loose): (Vec<_>, Vec<_>) = surveys.into_iter().map(|it| (it.routes, it.loose)).unzip();

        let (mut reaches, mut ranges) = (Vec::new(), Vec::new());
        for (from, routes) in squares().zip(&routes) {
            let later: Vec<Route<S>> = routes.iter().copied().filter(|route| !route.initial).collect();
            let moved = Reach::new(&later, from, board, pool);
            let unmoved = if later.len() == routes.len() {
                moved.clone()
            } else {
                Reach::new(routes, from, board, pool)
            };
            reaches.push([moved, unmoved]);
            let mut own = threats::lines_of(routes);
            own.retain(|&(target, _)| !uncharted[usize::from(from)].has(target));
            own.extend(uncharted[usize::from(from)].squares().map(|target| (target, Line::Unknown)));
            ranges.push(S::gather(own.iter().map(|&(target, _)| target)));
            lines.extend(own.into_iter().map(|(target, line)| ((target, sided.kind(), from), line)));
        }
        let (stride, regular) =
            stride::choose(&routes, &reaches, setting.starts[sided].len(), S::narrowed(&board.squares));
        let mut passant_sources = vec![S::EMPTY; board.size()];
        for (from, targets) in squares().zip(&passant).filter(|&(from, _)| tabled.has(from)) {
            targets.squares().for_each(|to| passant_sources[usize::from(to)] |= S::of(from));
        }
        let promotions = Promotions::new(&game.rules, sided, &routes);

        let known = Known::mover(setting, sided).not_castling();
        let bans = game.plan.bans.iter().map(|ban| known.fold(&ban.code));
        let frozen = bans.filter(is_about_piece).fold(Code::truth(false), Code::or);
        let frozen = (!frozen.is_false()).then(|| known.movers(sided, &frozen));
        FormTable {
            stride,
            strided: regular,
            regular: regular & tabled & !promotions.departures,
            is_carefree: false,
            care: Care::default(),
            freezer: frozen
                .as_ref()
                .and_then(|frozen| freezer(frozen, sided))
                .filter(|_| game.rules.observation_bans.is_empty()),
            frozen,
            tabled,
            loose,
            reaches,
            ranges,
            uncharted,
            passant,
            passant_sources,
            origins,
            promotions,
            lift: OnceLock::new(),
            classes: (0..=2 * setting.kinds.len()).map(|_| OnceLock::new()).collect(),
        }
    }

    /// Care is worked out last, since it asks where the other forms attack.
    pub fn take_care(&mut self, care: Care<S>, perils: &Perils<S>, is_exact: bool) {
        self.is_carefree =
            is_exact && self.frozen.is_none() && care.is_needless() && perils.awaited.is_empty();
        self.care = care;
    }
}

fn freezer(frozen: &Code, sided: SidedKind) -> Option<(SidedKind, Layer, bool)> {
    let (&Op::Watched(layer), [targets, Code { op: Op::OfSidedKind(by), .. }]) = (&frozen.op, &*frozen.args)
    else {
        return None;
    };
    let spares_royals = targets.op == Op::Difference && targets.args[1].op == Op::Royals;
    let pieces = if spares_royals { &targets.args[0] } else { targets };
    (pieces.op == Op::OfSidedKind(sided)).then_some((*by, layer, spares_royals))
}
