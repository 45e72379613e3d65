//! What shields a king. It is found once a position, and then most moves are known to be safe by their
//! squares alone. Only the enemy's movements are asked: a ban can lift an attack, but never make one.

use super::borrowing::Dependence;
use super::lines::Line;
use super::movements::Tables;
use super::walker::Walk;
use crate::board::{Kind, Piece, Set, Side, SidedKind, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::state::position::State;
use crate::ir::{Modes, Protection};
use crate::rules::code::Frame;

pub struct Threats<S> {
    /// `NOWHERE` unless the side has just one royal piece.
    pub king: Square,
    pub royals: S,
    /// Whether the tables show an attack on the king.
    pub checked: bool,
    /// Where a move must end to answer every attack along an open line.
    pub evasions: S,
    /// The pieces, of either side, that stand alone on an open line.
    pub pinned: S,
    /// How many lines have one piece on them, and the last of those.
    pins: u32,
    pin: S,
    /// Every piece on an open line.
    pub screens: S,
    /// A move that leaves or enters one of these must be looked at by itself. If nothing is known, all are.
    pub sensitive: S,
    /// The squares on which an effect may change something that a hop or a walk depends on.
    pub fragile: S,
    /// Whether the tables alone can then tell if the king is attacked.
    pub is_tabled: bool,
}

/// A king whose threats are wanted. It may be supposed to stand where it does not.
#[derive(Clone, Copy)]
pub struct Target<S> {
    pub king: Square,
    pub attacker: Side,
    pub attackers: S,
    pub occupied: S,
}

impl<S: Set> Threats<S> {
    #[inline(always)]
    pub fn none(king: Square, royals: S) -> Threats<S> {
        let none = S::EMPTY;
        Threats {
            king,
            royals,
            checked: false,
            evasions: !none,
            pinned: none,
            pins: 0,
            pin: none,
            screens: none,
            sensitive: none,
            fragile: none,
            is_tabled: true,
        }
    }

    pub fn give_up(&mut self) {
        (self.sensitive, self.fragile, self.is_tabled) = (!S::EMPTY, !S::EMPTY, false);
    }

    /// Whether a move that touches none of its squares surely leaves the king unattacked.
    pub fn is_informative(&self) -> bool {
        !self.checked && self.sensitive != !S::EMPTY
    }
}

impl<S: Set> Tables<S> {
    /// The threats of a side's routes. They are filled in where they lie, since to copy what has just been
    /// written stalls the processor.
    #[inline(always)]
    pub fn find_lines(&self, state: &State<S>, target: Target<S>, threats: &mut Threats<S>) {
        let Target { king, attacker, attackers, occupied } = target;
        let lines = &self.armies[attacker as usize].lines;
        for from in (lines.spans.suspects(state.kinds(attacker), king) & attackers).squares() {
            let sided = state.at(from).sided_kind();
            match lines.line(sided.kind(), from, king) {
                Line::Open(between) if !between.meets(occupied) => {
                    threats.checked = true;
                    threats.evasions &= between | S::of(from);
                }
                Line::Open(between) => {
                    let blockers = between & occupied;
                    threats.screens |= blockers;
                    if !blockers.has_several() {
                        (threats.pinned, threats.pin) = (threats.pinned | blockers, between | S::of(from));
                        threats.pins += 1;
                    }
                }
                Line::Hopping(squares) => {
                    let hits = self.hops_to(sided, from, king, occupied);
                    threats.checked |= hits;
                    threats.sensitive |= if hits { !S::EMPTY } else { squares };
                    threats.fragile = threats.sensitive;
                }
            }
        }
    }

    /// The threats to a side's royal pieces as they stand. `attacker_moves` if they must hold through a move
    /// of the enemy, and not of that side.
    #[inline(always)]
    pub fn find_threats(
        &self,
        cx: &mut Context<S>,
        side: Side,
        attacker_moves: bool,
        threats: &mut Threats<S>,
    ) {
        if threats.royals.has_several() {
            self.find_threats_to_several(cx, side, attacker_moves, threats);
        } else if !threats.royals.is_empty() {
            threats.king = threats.royals.first();
            self.find_threats_to_one(cx, side.opponent(), attacker_moves, threats);
        }
    }

    #[inline(always)]
    fn find_threats_to_one(
        &self,
        cx: &mut Context<S>,
        attacker: Side,
        attacker_moves: bool,
        threats: &mut Threats<S>,
    ) {
        let mut target =
            Target { king: threats.king, attacker, attackers: !S::EMPTY, occupied: cx.state.occupied() };
        if self.armies[attacker as usize].is_tabled {
            self.find_lines(cx.state, target, threats);
        } else {
            target.attackers = !self.borrowers(cx.state, attacker);
            self.find_lines(cx.state, target, threats);
            self.find_other_threats(cx, target, attacker_moves, threats);
        }
    }

    /// With several royal pieces nothing is pinned, but what is not sensitive keeps enough of them safe.
    #[inline(never)]
    fn find_threats_to_several(
        &self,
        cx: &mut Context<S>,
        side: Side,
        attacker_moves: bool,
        all: &mut Threats<S>,
    ) {
        let protection = cx.rules.protection;
        all.sensitive = (!S::EMPTY).only_if(protection == Protection::One);
        for king in all.royals.squares().filter(|_| protection != Protection::Last) {
            let mut threats = Threats::none(king, S::of(king));
            self.find_threats_to_one(cx, side.opponent(), attacker_moves, &mut threats);
            let guards = if threats.checked { !S::EMPTY } else { S::of(king) | threats.pinned };
            if protection == Protection::Each {
                all.sensitive |= guards | threats.sensitive;
            } else if threats.sensitive.is_empty() {
                // A move empties one square, so a king that does not depend on that square stays safe.
                all.sensitive &= guards;
            }
            (all.screens, all.fragile) = (all.screens | threats.screens, all.fragile | threats.fragile);
        }
        all.is_tabled = false;
    }

    /// Those of walked movements and of borrowers. None is known to attack, so they only add sensitive squares.
    #[inline(never)]
    fn find_other_threats(
        &self,
        cx: &mut Context<S>,
        target: Target<S>,
        attacker_moves: bool,
        threats: &mut Threats<S>,
    ) {
        let Target { king, attacker, attackers, .. } = target;
        let (walkers, borrowers) = (self.walking_suspects(cx.state, attacker, king) & attackers, !attackers);
        threats.is_tabled = (walkers | borrowers).is_empty();
        for from in walkers.squares() {
            let mover = cx.state.at(from);
            if self.walk_may_strike(cx, mover, mover.kind(), [from; 2], target, threats) {
                return threats.give_up();
            }
        }
        for from in borrowers.squares() {
            if self.borrower_may_strike(cx, from, target, attacker_moves, threats) {
                return threats.give_up();
            }
        }
        // A local test may ask about the walker or about the king, and any effect may change who borrows what.
        let any_effect = (!S::EMPTY).only_if(!self.armies[attacker as usize].borrowers.is_empty());
        threats.fragile = threats.sensitive | walkers | S::of(king) | any_effect;
    }

    fn walk_may_strike(
        &self,
        cx: &mut Context<S>,
        mover: Piece,
        kind: Kind,
        [from, origin]: [Square; 2],
        target: Target<S>,
        threats: &mut Threats<S>,
    ) -> bool {
        let table = &self.kinds[SidedKind::new(kind, target.attacker)];
        let Some(walker) = &table.walker else { return false };
        let (occupied, mut paths) = (target.occupied & !S::of(from), cx.spares.take());
        let walk = Walk {
            mover,
            from,
            origin,
            occupied,
            passant: S::EMPTY,
            wanted: Modes::ALL,
            target: target.king,
        };
        let mut entries = table.extras[usize::from(origin)].walked.iter();
        let strikes =
            entries.any(|it| walker.may_strike(cx, &it.0, &walk, &mut paths, &mut threats.sensitive));
        cx.spares.give_back(paths);
        strikes
    }

    /// It is taken to have every kind's movement, unless no move that is left in bulk can change its own.
    fn borrower_may_strike(
        &self,
        cx: &mut Context<S>,
        from: Square,
        target: Target<S>,
        attacker_moves: bool,
        threats: &mut Threats<S>,
    ) -> bool {
        let (mover, army, king) = (cx.state.at(from), &self.armies[target.attacker as usize], target.king);
        let Some(borrowing) = self.borrowing(mover).filter(|it| it.depends[1] == Dependence::Piece) else {
            return true;
        };
        let (frame, occupied) = (&mut Frame::of(mover, from), target.occupied & !S::of(from));
        let origin = borrowing.origin(cx, from, frame);
        if !army.any_kind[usize::from(king)].has(origin) {
            return false;
        }
        let kinds = match borrowing.depends[0] {
            Dependence::Piece => borrowing.models(cx, mover, frame),
            Dependence::Friends if !attacker_moves => {
                threats.sensitive |= cx.state.of_side(target.attacker);
                borrowing.models(cx, mover, frame)
            }
            _ => (0..cx.rules.setting.kinds.len() as Kind).collect(),
        };
        kinds.iter().any(|&kind| {
            let strikes = army.lines.spans.of(kind, king).has(origin)
                && match army.lines.line(kind, origin, king) {
                    Line::Open(between) => {
                        let blockers = (between | S::of(origin)) & occupied;
                        threats.screens |= blockers;
                        threats.sensitive |= blockers.only_if(!blockers.has_several());
                        blockers.is_empty()
                    }
                    Line::Hopping(squares) => {
                        threats.sensitive |= squares;
                        self.hops_to(SidedKind::new(kind, target.attacker), origin, king, occupied)
                    }
                };
            strikes || self.walk_may_strike(cx, mover, kind, [from, origin], target, threats)
        })
    }

    /// Where a pinned piece may go.
    #[inline(always)]
    pub fn pin(&self, state: &State<S>, pinned: Square, threats: &Threats<S>) -> S {
        if threats.pins == 1 { threats.pin } else { self.one_of_several_pins(state, pinned, threats.king) }
    }

    fn one_of_several_pins(&self, state: &State<S>, pinned: Square, king: Square) -> S {
        let them = state.at(pinned).side().opponent();
        let (lines, mut allowed) = (&self.armies[them as usize].lines, !S::EMPTY);
        for from in (lines.spans.suspects(state.kinds(them), king) & !self.borrowers(state, them)).squares() {
            if let Line::Open(between) = lines.line(state.at(from).kind(), from, king)
                && between & state.occupied() == S::of(pinned)
            {
                allowed &= between | S::of(from);
            }
        }
        allowed
    }
}
