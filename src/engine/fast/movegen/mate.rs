//! Looks for a move that mates or stalemates, for a solver's last move.
//!
//! A mate must attack the king, and must take from it every flight that it has now. So the threats are found
//! for the king and for a few flights, and a move is made only if it disturbs them all. A stalemate must
//! likewise take the flights, and stop the enemy's other replies.

use smallvec::SmallVec;

use super::generator::Generator;
use super::groups::{Group, Judge};
use super::making::Purpose;
use super::replies::Replies;
use super::risk::Scene;
use crate::board::{NOWHERE, Piece, Set, Side, SidedKind, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::kind::KindTable;
use crate::engine::fast::tables::threats::{Target, Threats};
use crate::engine::state::moves::Move;
use crate::engine::state::script::Script;
use crate::rules::code::Frame;

/// With so many squares to attack at once, hardly a move is left.
const MAX_TARGETS: usize = 4;

struct Mates<'a, S> {
    generator: &'a Generator<S>,
    targets: &'a [Threats<S>],
    replies: Option<&'a Replies<S>>,
    in_check: bool,
    /// A preference may yet remove them, and then all are wanted.
    found: SmallVec<[Move; 2]>,
    wants_all: bool,
}

impl<S: Set> Generator<S> {
    /// Whether the side to move is mated or, without `in_check`, stalemated, in a game that is not decided.
    #[inline]
    pub fn is_stuck(&self, cx: &mut Context<S>, in_check: bool) -> bool {
        let turn = cx.state.turn;
        let is_stuck = match in_check {
            true => self.is_checked(cx, turn) && !self.finds_move(cx),
            false => !self.finds_move(cx) && !self.is_checked(cx, turn),
        };
        is_stuck && !self.is_decided(cx)
    }

    /// Whether some legal move leaves the enemy so.
    pub fn can_leave_no_move(&self, cx: &mut Context<S>, in_check: bool, scratch: &mut Vec<Move>) -> bool {
        if self.is_decided(cx) {
            return false;
        }
        let (us, before) = (cx.state.turn, cx.state.moment());
        let (mut targets, mut replies) = (SmallVec::<[Threats<S>; MAX_TARGETS]>::new(), None);
        let (royals, side) = (cx.state.protected(us.opponent()), &self.sides[us as usize]);
        // A walk may ask about the sides of the neutral pieces, and a trial lends only one at a time.
        let is_bounded = match cx.rules.setting.neutral {
            None => side.checks_by_attack,
            Some(_) => side.is_tabled && !cx.rules.moves_enemies,
        };
        if is_bounded && !royals.has_several() {
            cx.state.lend(cx.state.neutrals & !royals, us);
            let mut threats = Threats::none(NOWHERE, royals);
            self.find_threats(cx, us.opponent(), &mut threats);
            let is_free = self.sides[us.opponent() as usize].strict_preferences == 0;
            if !in_check && is_free {
                replies = self.replies(cx, &threats, None);
            } else if in_check && !royals.is_empty() && threats.is_informative() {
                targets.push(threats);
            }
            if is_free && !royals.is_empty() {
                self.add_flights(cx, royals.first(), us, &mut targets);
            }
            cx.state.rewind(before);
        }
        let judge = &mut Mates {
            generator: self,
            targets: &targets,
            replies: replies.as_ref(),
            in_check,
            found: SmallVec::new(),
            wants_all: self.selects(us),
        };
        self.try_all(cx, judge);
        if !judge.wants_all || judge.found.is_empty() {
            return !judge.found.is_empty();
        }
        let start = scratch.len();
        self.list(cx, scratch);
        scratch.drain(start..).any(|mv| judge.found.contains(&mv))
    }

    /// A flight is a square that the king leaps to, that is not attacked, and where no rule can stop it.
    fn add_flights(
        &self,
        cx: &mut Context<S>,
        king: Square,
        attacker: Side,
        targets: &mut SmallVec<[Threats<S>; MAX_TARGETS]>,
    ) {
        let sided = cx.state.at(king).sided_kind();
        let (table, summary) = (&self.tables.kinds[sided], &self.summaries[sided]);
        // A king that borrows has its present movement while the pieces that decide it stay.
        let (mover, occupied) = (cx.state.at(king), cx.state.occupied());
        let (kinds, support) = match self.tables.borrowing(mover) {
            None => (SmallVec::from_slice(&[sided.kind()]), S::EMPTY),
            Some(it) => (it.models(cx, mover, &mut Frame::of(mover, king)), it.supports[usize::from(king)]),
        };
        let model = &self.tables.kinds[SidedKind::new(kinds[0], sided.side())];
        let is_alone = |table: &KindTable<S>| {
            table.ignores_passant || (kinds.len() == 1 && (table.tabled & table.simple).has(king))
        };
        let is_plain =
            kinds.iter().all(|&kind| is_alone(&self.tables.kinds[SidedKind::new(kind, sided.side())]));
        if !summary.is_royal || !summary.modes[0].is_legal_if_safe || !is_plain || support == !S::EMPTY {
            return;
        }
        let (reach, borrowers) =
            (&model.reaches[usize::from(king)][0], self.tables.borrowers(cx.state, attacker));
        let captures_here = cx.rules.capture_origins.is_empty();
        // A piece that the king may take may also move away, and then the flight is a quiet move.
        let unguarded = (reach.capture_leaps & cx.state.of_side(attacker))
            .only_if(summary.modes[1].is_legal_if_safe && captures_here);
        for flight in (reach.quiet_leaps & (!occupied | unguarded) & !table.promotions.arrivals).squares() {
            let mut threats = Threats::none(flight, S::of(flight));
            let target =
                Target { king: flight, attacker, attackers: !borrowers, occupied: occupied ^ S::of(king) };
            self.tables.find_lines(cx.state, target, &mut threats);
            if !threats.checked && self.tables.walking_suspects(cx.state, attacker, flight).is_empty() {
                if !self.tables.armies[attacker as usize].borrowers.is_empty() {
                    self.tables.find_other_threats(cx, target, &mut threats);
                }
                threats.sensitive |= S::of(king) | support | S::of(flight) & !occupied;
                threats.fragile |= threats.sensitive | S::of(flight);
                targets.extend(threats.is_informative().then_some(threats));
                if targets.len() == MAX_TARGETS {
                    return;
                }
            }
        }
    }

    fn try_all(&self, cx: &mut Context<S>, judge: &mut Mates<S>) {
        let us = cx.state.turn;
        for from in cx.state.of_side(us).squares() {
            let mover = cx.state.at(from);
            let wanted = judge.wanted(cx, mover, from);
            if self.may_arrive(cx, &self.tables.kinds[mover.sided_kind()], from, wanted) {
                self.piece_moves(cx, from, wanted, judge);
                if judge.is_satisfied() {
                    return;
                }
            }
        }
        if cx.rules.setting.neutral.is_some() {
            self.neutral_moves(cx, judge, |cx, from, judge| {
                let mover = cx.state.at(from);
                let wanted = if mover.is_royal() { !S::EMPTY } else { judge.wanted(cx, mover, from) };
                self.piece_moves(cx, from, wanted, judge);
            });
        }
        self.special_moves(cx, judge);
    }
}

impl<S: Set> Mates<'_, S> {
    /// The arrivals that are worth a closer look.
    #[inline(always)]
    fn wanted(&self, cx: &mut Context<S>, mover: Piece, from: Square) -> S {
        let (tables, summary) = (&self.generator.tables, &self.generator.summaries[mover.sided_kind()]);
        if mover.is_royal() != summary.is_royal {
            return !S::EMPTY;
        }
        let mut wanted = !S::EMPTY;
        // A piece that opens a line to a target disturbs it wherever it goes.
        for threats in self.targets.iter().filter(|it| !(it.pinned | it.sensitive).has(from)) {
            wanted &= tables.span_of(cx, mover, threats.king) | threats.sensitive;
        }
        let table = &tables.kinds[mover.sided_kind()];
        if let Some(replies) = self.replies {
            let ends = if table.tabled.has(from) { table.ends[usize::from(from)] } else { !S::EMPTY };
            wanted = replies.stopped_from(tables, mover, wanted & ends);
        }
        wanted
            | (!cx.state.occupied()).only_if(summary.modes[0].checks)
            | cx.state.of_side(mover.side().opponent()).only_if(summary.modes[1].checks)
            | table.promotions.arrivals
    }
}

impl<S: Set> Judge<S> for Mates<'_, S> {
    fn group(&mut self, cx: &mut Context<S>, group: &Group<S>, frame: &mut Frame) {
        let mut left = group.arrivals & !group.promotions;
        // The threats to a neutral king say nothing of its own moves.
        let is_target = group.departures.meets(cx.state.neutrals & cx.state.royals);
        for threats in self.targets.iter().filter(|_| !is_target) {
            let scene =
                Scene { tables: &self.generator.tables, threats: [threats; 2], departures: group.departures };
            let direct = scene.may_attack(cx, group.mover, left);
            let by_effects = group.class.and_then(|it| it.check.as_ref());
            left = direct | by_effects.map_or(S::EMPTY, |it| it.select(&scene, cx, frame, left & !direct));
            if left.is_empty() {
                break;
            }
        }
        for to in (left | group.arrivals & group.promotions).squares() {
            self.single(cx, Move { to, ..group.model }, None);
        }
    }

    /// Few moves mate, so that is asked before whether the move is legal.
    fn single(&mut self, cx: &mut Context<S>, mv: Move, script: Option<&Script>) {
        let them = cx.state.turn.opponent();
        let mut is_idle =
            |script| self.targets.iter().any(|it| self.generator.leaves_alone(cx, mv, script, it, them));
        if self.is_satisfied() || script.is_some_and(&mut is_idle) {
            return;
        }
        let (generator, us, to_keep) = (self.generator, cx.state.turn, cx.state.royals_to_keep(cx.rules));
        cx.state.budget.renew();
        generator.try_out(cx, mv, script, Purpose::Test, &mut |cx, mv| {
            if generator.is_stuck(cx, self.in_check) && generator.is_safe(cx, us, to_keep) {
                self.found.push(mv);
            }
            self.is_satisfied()
        });
    }

    fn is_satisfied(&self) -> bool {
        !self.wants_all && !self.found.is_empty()
    }
}
