//! Games with neutral pieces. These wear the enemy's side, so the generator settles the moves of all other
//! pieces as usual. Each neutral piece then changes sides in turn, for its own moves and its own checks.

use super::generator::Generator;
use super::groups::{Group, Judge};
use super::legal::Legal;
use super::sink::Sink;
use crate::board::{Field, NOWHERE, Set, Side, SidedKind, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::threats::Threats;
use crate::engine::state::moves::Move;
use crate::engine::state::script::Script;
use crate::rules::code::Frame;

/// Judges a neutral piece as one of ours, but for the arrivals from which it may attack our king itself.
struct Lent<'a, 'b, 'c, S> {
    legal: &'a mut Legal<'b, 'c, S>,
    attacking: S,
}

impl<S: Set> Judge<S> for Lent<'_, '_, '_, S> {
    fn group(&mut self, cx: &mut Context<S>, group: &Group<S>, frame: &mut Frame) {
        let made = group.arrivals & (self.attacking | group.promotions);
        self.legal.group(cx, &Group { arrivals: group.arrivals ^ made, ..*group }, frame);
        made.squares().for_each(|to| self.single(cx, Move { to, ..group.model }, None));
    }

    fn single(&mut self, cx: &mut Context<S>, mv: Move, script: Option<&Script>) {
        self.legal.single(cx, mv, script);
    }

    fn is_satisfied(&self) -> bool {
        self.legal.is_satisfied()
    }
}

impl<S: Set> Generator<S> {
    /// Steps 1 to 5.
    #[inline(never)]
    pub(super) fn generate_with_neutrals(&self, cx: &mut Context<S>, sink: &mut Sink) {
        let (us, neutrals) = (cx.state.turn, cx.state.neutrals);
        // The threats to our king do not show a neutral one, nor that the enemy may take a neutral piece on the way
        // or for an effect.
        let in_bulk = neutrals.is_empty()
            || (!neutrals.meets(cx.state.royals) && self.sides[us.opponent() as usize].is_tabled);
        if in_bulk {
            self.generate::<true>(cx, sink);
        }
        if sink.is_satisfied() {
            return;
        }
        let mut ours = Threats::none(NOWHERE, cx.state.royals_of(us));
        match in_bulk && !cx.rules.moves_enemies {
            true => self.find_threats(cx, us, &mut ours),
            false => ours.give_up(),
        }
        let attacks_stand = ours.king != NOWHERE && self.sides[us.opponent() as usize].attacks_stand;
        let legal = &mut Legal { generator: self, ours, theirs: None, attacks_stand, sink };
        if !in_bulk {
            for from in cx.state.of_side(us).squares() {
                self.piece_moves(cx, from, !S::EMPTY, legal);
                if legal.is_satisfied() {
                    return;
                }
            }
            self.special_moves(cx, legal);
        }
        self.neutral_moves(cx, neutrals, legal, |cx, from, legal| {
            let enemy = SidedKind::new(cx.state.at(from).kind(), us.opponent());
            let span = legal.ours.royals.union_of(|king| self.tables.span(enemy, king));
            // The threats count it as an attacker where it stands.
            let attacking = if span.has(from) { !S::EMPTY } else { span };
            self.piece_moves(cx, from, !S::EMPTY, &mut Lent { legal, attacking });
        });
    }

    /// The moves that need a piece which is not our own. `moves` is to judge the ordinary ones of a neutral piece,
    /// which is then lent to us. It is spared those that are not `among` these squares.
    #[inline(always)]
    pub(super) fn neutral_moves<J: Judge<S>>(
        &self,
        cx: &mut Context<S>,
        among: S,
        judge: &mut J,
        moves: impl Fn(&mut Context<S>, Square, &mut J),
    ) {
        let (us, neutrals, before) = (cx.state.turn, cx.state.neutrals, cx.state.moment());
        for from in (if cx.state.passing.passer == NOWHERE { among } else { neutrals }).squares() {
            if judge.is_satisfied() {
                return;
            }
            cx.state.lend(S::of(from), us);
            moves(cx, from, judge);
            if cx.state.passing.passer != NOWHERE {
                self.passant_moves(cx, self.passant_takers(cx) & S::of(from), judge);
            }
            cx.state.rewind(before);
        }
        for from in cx.state.movable_enemies(cx.rules).squares() {
            self.piece_moves(cx, from, !S::EMPTY, judge);
            if cx.state.passing.passer != NOWHERE {
                self.passant_moves(cx, S::of(from), judge);
            }
        }
        for castling in cx.rules.castlings(us) {
            let movers = S::of(castling.king.from) | S::of(castling.partner.from);
            if movers.meets(neutrals) && !movers.meets(!cx.state.unmoved) {
                cx.state.lend(movers & neutrals, us);
                if Self::is_ready(cx, castling) {
                    self.castle(cx, castling, judge);
                }
                cx.state.rewind(before);
            }
        }
    }

    /// Whether a side's own pieces or the neutral ones attack a square by their routes.
    #[inline]
    pub(super) fn is_attacked_with_neutrals(&self, cx: &Context<S>, side: Side, target: Square) -> bool {
        let (state, lines) = (&*cx.state, &self.tables.armies[side as usize].lines);
        self.tables.is_attacked(state, side, !state.neutrals, target, state.occupied())
            || state.neutrals.squares().any(|from| {
                let kind = state.at(from).kind();
                lines.spans.of(kind, target).has(from) && lines.hits(kind, from, target, state.occupied())
            })
    }

    /// Whether a trial by a side finds something: with its own pieces, or with any one neutral piece that may
    /// take on one of the `targets`. The trial is given the pieces to try.
    pub(super) fn try_with_neutrals(
        &self,
        cx: &mut Context<S>,
        side: Side,
        targets: S,
        trial: impl Fn(&mut Context<S>, S) -> bool,
    ) -> bool {
        let (before, neutrals) = (cx.state.moment(), cx.state.neutrals);
        cx.state.lend(neutrals, side.opponent());
        // The spans hold neither what effects take, nor what is taken en passant.
        let by_spans = self.sides[side as usize].checks_by_attack && cx.state.passing.passer == NOWHERE;
        let found = trial(cx, !S::EMPTY)
            || neutrals.squares().any(|from| {
                let lent = cx.state.at(from).with(Field::SIDE, side as u32);
                if by_spans
                    && !targets.squares().any(|target| self.tables.span_of(cx, lent, target).has(from))
                {
                    return false;
                }
                let before = cx.state.moment();
                cx.state.lend(S::of(from), side);
                let found = trial(cx, S::of(from));
                cx.state.rewind(before);
                found
            });
        cx.state.rewind(before);
        found
    }
}
