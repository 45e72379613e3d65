//! What shields a king. It is found once a position, and then most moves are known to be safe by their
//! squares alone. Only the enemy's movements are asked: a ban can lift an attack, but never make one.

use super::lines::{Line, Way};
use super::movements::Tables;
use super::walker::Walk;
use crate::board::{Kind, NOWHERE, Piece, Set, Side, SidedKind, Square};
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
    /// The further squares on which a piece that appears or changes may make a threat: all, or none.
    pub unforeseen: S,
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
            unforeseen: none,
            is_tabled: true,
        }
    }

    pub fn give_up(&mut self) {
        (self.sensitive, self.fragile, self.is_tabled) = (!S::EMPTY, !S::EMPTY, false);
    }

    /// Notes what stands in the way of attacks that are not along one open line. True if nothing does.
    #[inline(always)]
    pub fn add_ways(&mut self, ways: &[Way<S>], occupied: S) -> bool {
        ways.iter().any(|&(squares, hurdles)| {
            let wrong = (occupied ^ hurdles) & squares;
            let (blockers, gaps) = (wrong & occupied, wrong & hurdles);
            // A move empties one square and fills one. Effects, and captures that go on, may do more.
            self.sensitive |= wrong.only_if(!blockers.has_several() && !gaps.has_several());
            (self.screens, self.fragile) = (self.screens | blockers, self.fragile | gaps);
            wrong.is_empty()
        })
    }

    /// The squares on which any change may let an attack through.
    #[inline(always)]
    pub fn watched(&self) -> S {
        self.screens | self.sensitive | self.fragile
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
                Line::Hopping(start, end) => {
                    if threats.add_ways(lines.ways(start, end), occupied) {
                        (threats.checked, threats.sensitive, threats.fragile) = (true, !S::EMPTY, !S::EMPTY);
                    }
                }
            }
        }
    }

    /// The threats to a side's royal pieces as they stand. They hold through a move of either side.
    #[inline(always)]
    pub fn find_threats(&self, cx: &mut Context<S>, side: Side, threats: &mut Threats<S>) {
        if threats.royals.has_several() {
            self.find_threats_to_several(cx, side, threats);
        } else if !threats.royals.is_empty() {
            threats.king = threats.royals.first();
            self.find_threats_to_one(cx, side.opponent(), threats);
        }
    }

    #[inline(always)]
    fn find_threats_to_one(&self, cx: &mut Context<S>, attacker: Side, threats: &mut Threats<S>) {
        let mut target =
            Target { king: threats.king, attacker, attackers: !S::EMPTY, occupied: cx.state.occupied() };
        if self.armies[attacker as usize].is_tabled {
            self.find_lines(cx.state, target, threats);
        } else {
            target.attackers = !self.borrowers(cx.state, attacker);
            self.find_lines(cx.state, target, threats);
            self.find_other_threats(cx, target, threats);
        }
    }

    /// With several royal pieces nothing is pinned, but what is not sensitive keeps enough of them safe.
    #[inline(never)]
    fn find_threats_to_several(&self, cx: &mut Context<S>, side: Side, all: &mut Threats<S>) {
        let protection = cx.rules.protection;
        all.sensitive = (!S::EMPTY).only_if(protection == Protection::One);
        for king in all.royals.squares().filter(|_| protection != Protection::Last) {
            let mut threats = Threats::none(king, S::of(king));
            self.find_threats_to_one(cx, side.opponent(), &mut threats);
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
    pub fn find_other_threats(&self, cx: &mut Context<S>, target: Target<S>, threats: &mut Threats<S>) {
        let Target { king, attacker, attackers, .. } = target;
        let (walkers, borrowers) = (
            self.walking_suspects(cx.state, attacker, king) & attackers,
            self.borrowing_suspects(cx, !attackers, king),
        );
        threats.is_tabled = (walkers | borrowers).is_empty();
        for from in walkers.squares() {
            let mover = cx.state.at(from);
            if self.walk_may_strike(cx, mover, mover.kind(), [from; 2], target, threats) {
                return threats.give_up();
            }
        }
        for from in borrowers.squares() {
            if self.borrower_may_strike(cx, from, target, threats) {
                return threats.give_up();
            }
        }
        // A local test may ask about the walker or about the king, and any effect may change who borrows what.
        let any_effect = (!S::EMPTY).only_if(!self.armies[attacker as usize].borrowers.is_empty());
        threats.fragile |= threats.sensitive | walkers | S::of(king) | any_effect;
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
            is_own: false,
        };
        let mut entries = table.extras[usize::from(origin)].walked.iter();
        // Its tests would ask about the king where it is, and not where it is supposed to be.
        let is_supposed = target.occupied != cx.state.occupied();
        let strikes = entries.any(|(entry, _)| match is_supposed {
            true => entry.strikes().has(target.king),
            false => walker.may_strike(cx, entry, &walk, &mut paths, &mut threats.sensitive),
        });
        cx.spares.give_back(paths);
        strikes
    }

    /// Its movement is the present one while the pieces that decide it stay. If anything may decide it, or the
    /// king is supposed to have moved among them, it is taken to have all that it can.
    fn borrower_may_strike(
        &self,
        cx: &mut Context<S>,
        from: Square,
        target: Target<S>,
        threats: &mut Threats<S>,
    ) -> bool {
        let (mover, army, king) = (cx.state.at(from), &self.armies[target.attacker as usize], target.king);
        let Some(borrowing) = self.borrowing(mover).filter(|it| it.has_fixed_origin) else { return true };
        let (frame, occupied) = (&mut Frame::of(mover, from), target.occupied & !S::of(from));
        let (origin, support) = (borrowing.origin(cx, from, frame), borrowing.supports[usize::from(from)]);
        let supposed = cx.state.occupied() ^ target.occupied;
        let kinds = if support == !S::EMPTY || (!supposed.is_empty() && support.meets(supposed | S::of(king)))
        {
            borrowing.possible_models(mover, cx.rules.setting.kinds.len())
        } else {
            threats.sensitive |= support;
            borrowing.models(cx, mover, frame)
        };
        kinds.iter().any(|&kind| {
            let strikes = army.lines.spans.of(kind, king).has(origin)
                && match army.lines.line(kind, origin, king) {
                    Line::Open(between) => threats.add_ways(&[(between | S::of(origin), S::EMPTY)], occupied),
                    Line::Hopping(start, end) => threats.add_ways(army.lines.ways(start, end), occupied),
                };
            strikes
                || army.walked.is_some()
                    && [origin, from].into_iter().any(|it| {
                        it != NOWHERE && self.walk_may_strike(cx, mover, kind, [from, it], target, threats)
                    })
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
