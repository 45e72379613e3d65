//! Where each piece can ever stand, by following the movement graphs from the start position.

use crate::board::{ByForm, Field, Form, Kind, Piece, Set, Side, Square, Wide};
use crate::engine::{Compiled, Setup};
use crate::ir::Mark;
use crate::rules::Rules;
use crate::rules::action::Deed;
use crate::rules::code::{Known, Op, slot};
use crate::survey::{marks, reach, setting_out};

/// The terms that the search may look at. Past this it gives up, so that no definition makes it slow.
const MOST_WORK: usize = 30_000_000;

/// It may say more than can happen, but never less.
pub(super) struct Range {
    pub squares: ByForm<Wide>,
    pub moves: ByForm<bool>,
    /// By kind: whether each of its promotions can apply.
    pub promotes: Vec<Vec<bool>>,
    /// The squares that a royal piece can stand on.
    pub royals: Wide,
    open: Vec<(Form, Square)>,
}

impl Range {
    /// `None` if pieces can come to squares in other ways than along their paths, or if the game is
    /// too large.
    pub fn of(game: &Compiled, start: &Setup) -> Option<Range> {
        let rules = &game.rules;
        if !follows_paths(game) {
            return None;
        }
        let kinds = rules.setting.kinds.len();
        let mut range = Range {
            squares: ByForm::new(kinds, |_| Wide::EMPTY),
            moves: ByForm::new(kinds, |_| false),
            promotes: rules.promotions.iter().map(|lines| vec![false; lines.len()]).collect(),
            royals: Wide::EMPTY,
            open: Vec::new(),
        };
        range.set_up(rules, start);
        let mut work = MOST_WORK;
        while let Some((form, from)) = range.open.pop() {
            // The cost is taken before the walk, which at worst sees all of its graph.
            let graph = &game.graphs[form];
            let walk = graph.graph.node_count() + graph.graph.edge_count();
            work = work.checked_sub(walk / 16)?;
            let (known, cost) = (setting_out(rules, form, from), cost_of_arrival(rules, form.kind()));
            for found in reach(game, form, from) {
                work = work.checked_sub(cost)?;
                range.moves[form] = true;
                range.arrive(rules, form, found.to, &known);
            }
        }
        range.royals = range.royal_squares(rules, start);
        Some(range)
    }

    fn set_up(&mut self, rules: &Rules, start: &Setup) {
        for (square, piece) in (0..).zip(&start.pieces).filter(|(_, piece)| piece.is_man()) {
            self.stand(piece.form(), square);
        }
        for side in Side::BOTH {
            let known = Known::nothing(&rules.setting).value(slot::US, side as i64);
            for drop in &rules.drops {
                let zone = match known.fold(&drop.zone).op {
                    Op::Squares(zone) => *zone,
                    _ => rules.board().squares,
                };
                zone.squares().for_each(|to| self.come(rules, Form::new(drop.face, side), to, &known));
            }
            for castler in rules.castlings(side).iter().flat_map(|it| [it.king, it.partner]) {
                self.moves[castler.form] = true;
                self.come(rules, castler.form, castler.to, &known);
            }
        }
    }

    fn stand(&mut self, form: Form, square: Square) {
        if !self.squares[form].has(square) {
            self.squares[form] |= Wide::of(square);
            self.open.push((form, square));
        }
    }

    /// By a drop or a castling, with or without a promotion.
    fn come(&mut self, rules: &Rules, form: Form, to: Square, known: &Known) {
        self.stand(form, to);
        self.arrive(rules, form, to, known);
    }

    fn arrive(&mut self, rules: &Rules, form: Form, to: Square, known: &Known) {
        let (kind, known) = (usize::from(form.kind()), known.clone().square(slot::TO, to));
        for (index, promotion) in rules.promotions[kind].iter().enumerate() {
            let guard = known.fold(&promotion.guard);
            if !guard.is_false() {
                self.promotes[kind][index] = true;
                promotion.choices.iter().for_each(|&kind| self.stand(Form::new(kind, form.side()), to));
            }
            if guard.is_true() {
                return;
            }
        }
        self.stand(form, to);
    }

    fn royal_squares(&self, rules: &Rules, start: &Setup) -> Wide {
        let is_royal = |kind: Kind| rules.setting.kinds[usize::from(kind)].royal;
        let crowns = rules
            .actions()
            .chain(rules.errands())
            .any(|it| matches!(it.deed, Deed::Change { field: Field::ROYAL, .. }))
            || start.pieces.iter().any(|piece| piece.is_royal() && !is_royal(piece.kind()));
        self.squares_where(|form| crowns || is_royal(form.kind()))
    }

    pub fn squares_where(&self, test: impl Fn(Form) -> bool) -> Wide {
        self.squares
            .iter()
            .filter(|&(form, _)| test(form))
            .fold(Wide::EMPTY, |all, (_, &squares)| all | squares)
    }
}

/// The terms that are folded for each arrival of a piece.
fn cost_of_arrival(rules: &Rules, kind: Kind) -> usize {
    let bans = rules.move_bans.iter().chain(&rules.observation_bans).map(|ban| &ban.code);
    let gaits = rules.gaits[usize::from(kind)].iter().map(|gait| &gait.guard);
    let promotions = rules.promotions[usize::from(kind)].iter().map(|promotion| &promotion.guard);
    1 + bans.chain(gaits).chain(promotions).map(|code| code.size()).sum::<usize>()
}

/// Lists what is known to be harmless, so that a new mechanism never gives a false warning.
fn follows_paths(game: &Compiled) -> bool {
    let rules = &game.rules;
    let is_harmless = |deed: &Deed| match deed {
        Deed::Place { piece, .. } => piece.value().is_some_and(|it| Piece(it as u32) == Piece::WALL),
        Deed::Change { field, .. } => ![Field::KIND, Field::SIDE].contains(field),
        Deed::If { .. }
        | Deed::Each { .. }
        | Deed::Choose { .. }
        | Deed::Remember { .. }
        | Deed::Note { .. } => true,
        _ => matches!(deed, Deed::Remove(_) | Deed::Hand { .. } | Deed::MoveAgain | Deed::Veto),
    };
    let known =
        [Mark::Empty, Mark::Occupied, Mark::Enemy, Mark::Friend, Mark::Take, Mark::Trail, Mark::Forget];
    rules.borrowings.is_empty()
        && rules.remote_captures.is_empty()
        && rules.continuation.is_none()
        && rules.droppers.is_empty()
        && rules.actions().chain(rules.errands()).all(|action| is_harmless(&action.deed))
        && !game.graphs.iter().any(|(_, graph)| marks(graph, |mark| !known.contains(&mark)))
}
