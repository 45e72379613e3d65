//! Looks for a move that mates or stalemates, for a solver's last move.
//!
//! A mate must attack the king, and must take from it every flight that it has now. So the threats are found
//! for the king and for a few flights, and a move is made only if it disturbs them all. A stalemate must
//! likewise take the flights, and stop the enemy's other replies.

use smallvec::SmallVec;

use super::bulk::tuned;
use super::generator::Generator;
use super::groups::{Group, Judge};
use super::making::Purpose;
use super::movers::{Mover, Movers};
use super::risk::Scene;
use crate::board::{NOWHERE, Set, SidedKind, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::kind::KindTable;
use crate::engine::fast::tables::threats::{Target, Threats};
use crate::engine::state::moves::Move;
use crate::engine::state::script::Script;
use crate::rules::code::Frame;
use crate::rules::{Castler, Castling};

/// With so many squares to attack at once, hardly a move is left.
const MAX_TARGETS: usize = 4;

type Targets<S> = SmallVec<[Threats<S>; MAX_TARGETS]>;

struct Mates<'a, S> {
    generator: &'a Generator<S>,
    targets: &'a [Threats<S>],
    /// The pieces of whose moves the targets say nothing.
    exempt: S,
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
        let (mut targets, mut movers, wants_all) =
            (Targets::new(), Movers::new(), self.selects(cx.state.turn));
        let exempt = tuned::<S, _>(
            #[inline(always)]
            || self.find_targets(cx, in_check, &mut targets, &mut movers),
        );
        let judge = &mut Mates {
            generator: self,
            targets: &targets,
            exempt,
            in_check,
            found: SmallVec::new(),
            wants_all,
        };
        self.try_all(cx, &movers, judge);
        if !judge.wants_all || judge.found.is_empty() {
            return !judge.found.is_empty();
        }
        let start = scratch.len();
        self.list(cx, scratch);
        scratch.drain(start..).any(|mv| judge.found.contains(&mv))
    }

    /// The squares that a move must attack, and the pieces whose moves may. It returns those that are exempt.
    #[inline(always)]
    fn find_targets(
        &self,
        cx: &mut Context<S>,
        in_check: bool,
        targets: &mut Targets<S>,
        movers: &mut Movers<S>,
    ) -> S {
        let (us, before, neutrals) = (cx.state.turn, cx.state.moment(), cx.state.neutrals);
        let (royals, side) = (cx.state.protected(us.opponent()), &self.sides[us as usize]);
        // A walk may ask about the sides of the neutral pieces, and a trial lends only one at a time.
        let is_bounded = match cx.rules.setting.neutral {
            None => side.checks_by_attack,
            Some(_) => side.is_tabled && !cx.rules.moves_enemies,
        };
        if !is_bounded || royals.has_several() {
            movers.extend((cx.state.of_side(us) | neutrals).squares().map(Mover::unknown));
            return S::EMPTY;
        }
        let (enemies, is_free) =
            (cx.state.of_side(us.opponent()), self.sides[us.opponent() as usize].strict_preferences == 0);
        if !neutrals.is_empty() {
            // The threats to a neutral king say nothing of its own moves.
            movers.extend((neutrals & royals).squares().map(Mover::unknown));
            cx.state.lend(neutrals & !royals, us);
        }
        targets.push(Threats::none(NOWHERE, royals));
        self.find_threats(cx, us.opponent(), &mut targets[0]);
        // A reply that is legal unless it checks is sure only while our king stays where it is.
        let ours =
            if self.sides[us.opponent() as usize].shuns_check { self.threats_to_our_king(cx) } else { None };
        let exempt = neutrals & royals | ours.as_ref().map_or(S::EMPTY, |it| it.royals);
        let replies = if !in_check && is_free { self.replies(cx, &targets[0], ours.as_ref()) } else { None };
        if !in_check || royals.is_empty() || !targets[0].is_informative() {
            targets.clear();
        }
        self.find_movers(cx, enemies, (targets.first(), replies.as_ref()), exempt, movers);
        if is_free && !royals.is_empty() && !movers.is_empty() {
            self.add_flights(cx, royals.first(), ours.as_ref(), targets, movers);
        }
        if !neutrals.is_empty() {
            cx.state.rewind(before);
        }
        exempt
    }

    /// A flight is a square that the king leaps to, that is not attacked, and where no rule can stop it.
    #[inline(always)]
    fn add_flights(
        &self,
        cx: &mut Context<S>,
        king: Square,
        ours: Option<&Threats<S>>,
        targets: &mut Targets<S>,
        movers: &mut Movers<S>,
    ) {
        let (sided, attacker) = (cx.state.at(king).sided_kind(), cx.state.turn);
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
        let ours = ours.filter(|it| !it.watched().has(king) && self.tables.borrowing(mover).is_none());
        let is_legal = summary
            .modes
            .each_ref()
            .map(|it| it.is_legal_if_safe || ours.is_some() && it.is_legal_unless_check);
        if !summary.is_royal || !is_legal[0] || !is_plain || support == !S::EMPTY {
            return;
        }
        let (reach, borrowers) =
            (&model.reaches[usize::from(king)][0], self.tables.borrowers(cx.state, attacker));
        let captures_here = cx.rules.capture_origins.is_empty();
        // A piece that the king may take may also move away, and then the flight is a quiet move.
        let unguarded =
            (reach.capture_leaps & cx.state.of_side(attacker)).only_if(is_legal[1] && captures_here);
        let barred = table.promotions.arrivals
            | ours.map_or(S::EMPTY, |it| it.watched() | self.tables.span(sided, it.king));
        for flight in (reach.quiet_leaps & (!occupied | unguarded) & !barred).squares() {
            let target =
                Target { king: flight, attacker, attackers: !borrowers, occupied: occupied ^ S::of(king) };
            let index = targets.len();
            targets.push(Threats::none(flight, S::of(flight)));
            let threats = &mut targets[index];
            self.tables.find_lines(cx.state, target, threats);
            let is_open =
                !threats.checked && self.tables.walking_suspects(cx.state, attacker, flight).is_empty();
            if is_open && !self.tables.armies[attacker as usize].borrowers.is_empty() {
                self.tables.find_other_threats(cx, target, threats);
            }
            threats.sensitive |= S::of(king) | support | S::of(flight) & !occupied;
            threats.fragile |= threats.sensitive | S::of(flight);
            if !is_open || !threats.is_informative() {
                targets.pop();
                continue;
            }
            for index in (0..movers.len()).rev() {
                movers[index].must_disturb(cx, &self.tables, threats);
                if !movers[index].is_left() {
                    movers.swap_remove(index);
                }
            }
            if movers.is_empty() || targets.len() == MAX_TARGETS {
                return;
            }
        }
    }

    fn try_all(&self, cx: &mut Context<S>, movers: &[Mover<S>], judge: &mut Mates<S>) {
        let neutrals = cx.state.neutrals;
        for mover in movers.iter().filter(|it| !neutrals.has(it.from)) {
            self.piece_moves(cx, mover.from, mover.arrivals, judge);
            if judge.is_satisfied() {
                return;
            }
        }
        if cx.rules.setting.neutral.is_some() {
            let among = neutrals & S::gather(movers.iter().map(|it| it.from));
            self.neutral_moves(cx, among, judge, |cx, from, judge| {
                let mover = movers.iter().find(|it| it.from == from);
                mover.inspect(|it| self.piece_moves(cx, from, it.arrivals, judge));
            });
        }
        self.special_moves(cx, judge);
    }
}

impl<S: Set> Judge<S> for Mates<'_, S> {
    fn group(&mut self, cx: &mut Context<S>, group: &Group<S>, frame: &mut Frame) {
        let mut left = group.arrivals & !group.promotions;
        for threats in self.targets.iter().filter(|_| !group.departures.meets(self.exempt)) {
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

    /// Without effects, it disturbs a target only if one of its two pieces does.
    fn heeds(&mut self, cx: &mut Context<S>, castling: &Castling) -> bool {
        let (generator, king) = (self.generator, cx.state.at(castling.king.from));
        let disturbs = |target: &Threats<S>| {
            let watched = target.watched();
            [castling.king, castling.partner].into_iter().any(|Castler { sided, from, to }| {
                let span = generator.tables.span_of(cx, cx.state.at(from), target.king);
                watched.has(from)
                    || (watched | span | generator.tables.kinds[sided].promotions.arrivals).has(to)
            })
        };
        self.targets.iter().all(disturbs)
            || !generator.classes.of_move(Move::castling(castling), king, &[], false, king.side()).is_plain
    }

    fn is_satisfied(&self) -> bool {
        !self.wants_all && !self.found.is_empty()
    }
}
