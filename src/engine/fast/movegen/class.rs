//! The compiled rules of each class of moves. A class is compiled when its first move comes up.

use std::sync::{Arc, OnceLock};

use super::program::{self, Instruction, Shape};
use super::risk::RiskTest;
use crate::board::{NOWHERE, Piece, Set, Side};
use crate::engine::fast::analysis::footprint::Footprint;
use crate::engine::fast::analysis::plan::{Man, MoveClass, Plan};
use crate::engine::fast::analysis::risk::{King, Risk};
use crate::engine::fast::code::compiler::{Compiler, Scalar, Selector, Variable};
use crate::engine::game::Compiled;
use crate::engine::state::moves::Move;
use crate::rules::Rules;
use crate::rules::code::{Code, slot};
use crate::source::Span;

/// What the analysis says of a class, in the forms in which it is used. None of it is about the moves that
/// promote, which are made unless `promotes_freely`.
pub struct Findings {
    /// That a move which is safe by its squares may leave our king attacked all the same.
    pub harm: Risk,
    /// That such a move may be vetoed or need a choice.
    pub obstacle: Risk,
    /// That a move may meet the requirements.
    pub chance: Risk,
    /// That a move which is not safe by its squares may be legal.
    pub rescue: Risk,
    /// That the effects may attack the enemy's king or bar its flight.
    pub check: Risk,
    pub takes_royal: Risk,
    pub ignores_arrival: bool,
    pub ignores_board: bool,
    pub promotes_freely: bool,
    pub causes: [Option<Span>; 2],
}

impl Findings {
    pub fn new(rules: &Rules, class: MoveClass, in_trial: bool, lines_are_open: bool) -> Findings {
        let analyse = |promotes| {
            Footprint::new(
                rules,
                class,
                &Plan::new(rules, class, in_trial, promotes),
                in_trial,
                promotes,
                lines_are_open,
            )
        };
        let is_idle = |it: &Footprint| {
            it.harm.iter().chain([&it.obstacle.if_safe(true), &it.writes]).all(|it| *it == Risk::Never)
        };
        let is_simple = class.is_simple();
        let (found, promoting) = (analyse(!is_simple), may_promote(rules, class).then(|| analyse(true)));
        let regardless = |risk: &Risk| {
            risk.map(&|it| if matches!(it, Risk::Attacks(_)) { Risk::Always } else { it.clone() })
        };
        let mut harm = found.harm[King::Ours as usize].if_safe(true);
        if class.mover().is_none_or(|it| it.royal != Some(false)) {
            harm = harm.for_any_king();
        }
        let obstacle = found.obstacle.if_safe(true);
        let (obstacle, ignores_arrival) =
            (if harm == Risk::Always { Risk::Never } else { obstacle }, found.ignores_arrival.is_some());
        let obstacle = if class.mover().is_some_and(|it| it.royal == Some(false)) {
            obstacle
        } else {
            obstacle.for_any_king()
        };
        Findings {
            harm: harm.or(obstacle.clone().and(found.ignores_arrival.unwrap_or(Risk::Never))),
            obstacle,
            chance: found.chance.if_safe(false).for_any_king(),
            rescue: regardless(&found.writes),
            check: regardless(&found.harm[King::Theirs as usize]),
            takes_royal: regardless(
                &promoting.iter().fold(found.takes_royal, |all, it| all.or(it.takes_royal.clone())),
            ),
            ignores_arrival,
            ignores_board: found.ignores_board,
            promotes_freely: promoting.as_ref().is_none_or(is_idle),
            causes: found.causes,
        }
    }
}

pub fn may_promote(rules: &Rules, class: MoveClass) -> bool {
    match class {
        MoveClass::Quiet(man) | MoveClass::Capture(man, ..) => {
            !rules.promotions[usize::from(man.sided.kind())].is_empty()
        }
        MoveClass::Drop(_) | MoveClass::Pass(_) => false,
        _ => true,
    }
}

pub struct Class<S> {
    pub ban: Option<Scalar<S>>,
    /// Whether its effects may add victims, and whether further bans wait for those.
    pub captures: bool,
    pub defers_bans: bool,
    /// The ban, for all the arrivals of a quiet move or a drop.
    pub banned: Option<Selector<S>>,
    /// The piece whose quiet move a capture goes on with, and where that may end.
    pub continuation: Option<(Scalar<S>, Selector<S>)>,
    pub program: Vec<Instruction<S>>,
    /// Whether nothing happens but the move itself and a promotion, and nothing is asked afterwards.
    pub is_plain: bool,
    /// Whether its effects and requirements never bear on which moves are legal or give check.
    pub is_inert: bool,
    /// For the trial capture of a royal piece: whether it is check, if no ban forbids it.
    pub stands: bool,
    // As in `Findings`.
    pub harm: Option<RiskTest<S>>,
    pub obstacle: Option<RiskTest<S>>,
    /// Unlike the others, `None` if it always holds.
    pub chance: Option<RiskTest<S>>,
    pub rescue: Option<RiskTest<S>>,
    pub check: Option<RiskTest<S>>,
    pub takes_royal: Option<RiskTest<S>>,
    pub ignores_arrival: bool,
    pub ignores_board: bool,
    pub promotes_freely: bool,
}

type Slot<S> = OnceLock<Box<Class<S>>>;

pub struct Classes<S> {
    game: Arc<Compiled>,
    pub compiler: Compiler<S>,
    lines_are_open: bool,
    /// By kind and side; then for each of the first three classes and for each victim; by the mover's royalty; by trial.
    of_pieces: Vec<[[Slot<S>; 2]; 2]>,
    per_kind: usize,
    /// Each side's castlings, any move, and each side's pass.
    others: [[Slot<S>; 2]; 5],
}

impl<S: Set> Classes<S> {
    pub fn new(game: Arc<Compiled>, compiler: Compiler<S>, lines_are_open: bool) -> Classes<S> {
        let kinds = game.rules.setting.kinds.len();
        let per_kind = 3 + 2 * kinds;
        let of_pieces = (0..2 * kinds * per_kind).map(|_| Default::default()).collect();
        Classes { game, compiler, lines_are_open, of_pieces, per_kind, others: Default::default() }
    }

    #[inline(always)]
    fn of_piece(
        &self,
        mover: Piece,
        index: usize,
        in_trial: bool,
        class: impl FnOnce(Man) -> MoveClass,
    ) -> &Class<S> {
        self.of_pieces[mover.sided_kind().dense_index() * self.per_kind + index]
            [usize::from(mover.is_royal())][usize::from(in_trial)]
        .get_or_init(|| self.compile(class(Man::of(mover)), in_trial))
    }

    /// `victim` is an enemy, or no piece.
    #[inline(always)]
    pub fn simple(&self, mover: Piece, victim: Piece, in_trial: bool) -> &Class<S> {
        match victim {
            Piece::NONE => self.of_piece(mover, 0, in_trial, MoveClass::Quiet),
            _ => self.of_piece(
                mover,
                3 + 2 * usize::from(victim.kind()) + usize::from(victim.is_royal()),
                in_trial,
                |man| MoveClass::Capture(man, Some(victim.kind()), Some(victim.is_royal())),
            ),
        }
    }

    #[inline(always)]
    pub fn of_drop(&self, mover: Piece) -> &Class<S> {
        self.of_piece(mover, 1, false, MoveClass::Drop)
    }

    pub fn of_pass(&self, side: Side) -> &Class<S> {
        self.others[3 + side as usize][0].get_or_init(|| self.compile(MoveClass::Pass(side), false))
    }

    #[inline(always)]
    pub fn of_move(&self, mv: Move, mover: Piece, victims: &[i64], in_trial: bool, turn: Side) -> &Class<S> {
        let victim = Piece(victims.first().map_or(0, |&it| it as u32));
        let is_simple = mv.flags & !(Move::TRAIL | Move::FROM_ORIGIN | Move::CONTINUED) == 0
            && (!victim.exists() || victim.side() != mover.side())
            && (mv.promotion == 0 || !self.game.rules.promotions[usize::from(mover.kind())].is_empty());
        if is_simple {
            self.simple(mover, victim, in_trial)
        } else {
            self.of_unusual(mv, mover, victims, in_trial, turn)
        }
    }

    fn of_unusual(&self, mv: Move, mover: Piece, victims: &[i64], in_trial: bool, turn: Side) -> &Class<S> {
        let (index, class) = match mv.from {
            NOWHERE
                if mv.flags == Move::DROP
                    && (mv.promotion, mv.labels) == (0, 0)
                    && victims.is_empty()
                    && !in_trial =>
            {
                return self.of_drop(mover);
            }
            NOWHERE if mv.is(Move::PASS) => return self.of_pass(turn),
            NOWHERE => (2, MoveClass::Any),
            _ if mv.is(Move::CASTLING) => {
                (usize::from(mover.side() == Side::Black), MoveClass::Castling(mover.side()))
            }
            _ => return self.of_piece(mover, 2, in_trial, MoveClass::Other),
        };
        self.others[index][usize::from(in_trial)].get_or_init(|| self.compile(class, in_trial))
    }

    #[cold]
    fn compile(&self, class: MoveClass, in_trial: bool) -> Box<Class<S>> {
        let (rules, compiler, arrival) = (&self.game.rules, &self.compiler, Variable::square(slot::TO));
        let plan = Plan::for_any_victims(rules, class, in_trial, may_promote(rules, class));
        let is_simple = class.is_simple();
        let found = is_simple.then(|| Findings::new(rules, class, in_trial, self.lines_are_open));
        let test = |risk: fn(&Findings) -> &Risk, for_trial: bool| {
            RiskTest::new(found.as_ref().map(risk).filter(|_| for_trial == in_trial)?, compiler)
        };
        let (bans, has_bans) = (|| plan.bans.iter().map(|it| &it.code), !plan.bans.is_empty());
        let banned = has_bans && matches!(class, MoveClass::Quiet(_) | MoveClass::Drop(_));
        let shape = Shape {
            in_trial,
            may_promote: may_promote(rules, class) || !plan.early.is_empty(),
            may_take_several: !is_simple,
        };
        let captor_is_royal = class.mover().is_none_or(|it| it.royal != Some(false));
        let is_inert = || {
            let found = matches!(class, MoveClass::Other(_))
                .then(|| Findings::new(rules, class, in_trial, self.lines_are_open));
            found.is_some_and(|it| {
                [it.harm, it.obstacle, it.rescue, it.check].iter().all(|it| *it == Risk::Never)
            })
        };
        Box::new(Class {
            ban: has_bans.then(|| compiler.joined(bans(), true)),
            captures: plan.captures(),
            defers_bans: plan.defers_bans,
            banned: banned
                .then(|| compiler.selector(&bans().cloned().fold(Code::truth(false), Code::or), arrival)),
            continuation: plan
                .continuation
                .as_ref()
                .filter(|_| !in_trial)
                .map(|it| (compiler.scalar(&it.model), compiler.selector(&it.arrival, arrival))),
            program: program::compile(
                &plan,
                shape,
                rules.promotions.iter().any(|it| !it.is_empty()),
                compiler,
            ),
            is_plain: plan.is_plain() && rules.turns_are_plain(),
            is_inert: is_inert(),
            stands: in_trial && is_simple && plan.reprieve(rules, captor_is_royal).is_none(),
            harm: test(|it| &it.harm, false),
            obstacle: test(|it| &it.obstacle, false),
            chance: found
                .as_ref()
                .filter(|it| !in_trial && it.chance != Risk::Always)
                .map(|it| RiskTest::compile(&it.chance, compiler, false)),
            rescue: test(|it| &it.rescue, false),
            check: test(|it| &it.check, false),
            takes_royal: test(|it| &it.takes_royal, true),
            ignores_arrival: found.as_ref().is_some_and(|it| it.ignores_arrival),
            ignores_board: found.as_ref().is_some_and(|it| it.ignores_board),
            promotes_freely: found.is_some_and(|it| it.promotes_freely),
        })
    }
}
