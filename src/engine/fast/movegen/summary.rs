//! What holds of all the moves of a kind, whatever they take. It decides which of them stay in bulk.

use super::class::Findings;
use super::risk::{Outline, RiskTest};
use crate::board::{Set, Side, SidedKind};
use crate::engine::fast::analysis::plan::{Man, MoveClass, Plan};
use crate::engine::fast::analysis::risk::{King, Risk};
use crate::engine::fast::code::compiler::{Compiler, Selector, Variable};
use crate::engine::fast::tables::kind::KindTable;
use crate::rules::action::Operation;
use crate::rules::code::{Code, Op, Reads, about_mover, slot};
use crate::rules::{CheckBy, Question, Rule, Rules};
use crate::source::Span;

/// Of its quiet moves, or of its captures. It is about the pieces that are royal just if their kind is.
pub struct Mode<S> {
    /// Whether no rule bears on which are legal, or on which give check.
    pub is_free: bool,
    /// Whether those that are safe by their squares are legal, whatever they remember.
    pub is_legal_if_safe: bool,
    /// Whether they are, unless they give check.
    pub is_legal_unless_check: bool,
    /// Otherwise, which of those that remember nothing may not be, if their piece is not stopped.
    pub doubts: Option<Outline<S>>,
    /// What that is compiled from.
    pub doubt: Risk,
    /// For captures: whether that is the same as for quiet moves.
    pub repeats_quiet: bool,
    /// Whether an effect may answer a check, and whether one may give it.
    pub rescues: bool,
    pub checks: bool,
    /// A rule for which some are looked at one by one, and one for which all are made.
    pub causes: [Option<Span>; 2],
}

pub struct Summary<S> {
    pub is_royal: bool,
    pub modes: [Mode<S>; 2],
    /// From where all its moves are the shifts'; and from where they are the routes', each to be spread as it
    /// is or with its promotions. Both hold while any gate is shut.
    pub shifted: S,
    pub routed: S,
    /// For a royal kind: from where its moves are the routes' and do not promote.
    pub kingly: S,
    /// By mode: all squares if such a move has effects, and else none.
    pub effects: [S; 2],
    /// By mode: whether such a move restarts the move count, if that is the same for all that do not promote.
    pub progress: [Option<bool>; 2],
    pub drop_progress: Option<bool>,
    /// The bans that stop a piece whatever its move, and the pieces that they hold for.
    pub stopped: (Code, Option<Selector<S>>),
    /// The trial moves whose effects may cost the enemy a royal piece.
    pub takes_royal: Option<Outline<S>>,
    /// The same for one piece, whatever the enemy has moved but a royal piece.
    pub may_take_royal: Option<RiskTest<S>>,
    /// A rule by which its attack on a royal piece may be no check.
    pub reprieve: Option<Span>,
    /// The bans on such an attack, if nothing else can lift it and they ask only where the royal pieces stand, or
    /// about what a move of their side cannot change.
    pub bans_on_check: Option<Vec<Code>>,
    /// Whether a piece that is royal though its kind is not, or the reverse, may take a royal piece by effects.
    pub exception_takes_royal: bool,
}

impl<S: Set> Summary<S> {
    pub fn new(
        rules: &Rules,
        sided: SidedKind,
        table: &KindTable<S>,
        lines_are_open: bool,
        compiler: &Compiler<S>,
    ) -> Summary<S> {
        let is_royal = rules.setting.kinds[usize::from(sided.kind())].royal;
        let classes = |royal| {
            [MoveClass::Quiet(Man { sided, royal }), MoveClass::Capture(Man { sided, royal }, None, None)]
        };
        let about_piece = Reads::slots(&[slot::MOVER, slot::DEPARTING, slot::FROM]).and(Reads::POSITION);
        let all_bans =
            Plan::new(rules, MoveClass::Other(Man { sided, royal: Some(is_royal) }), false, true).bans;
        // Several bans may come of one statement, and they are told apart by it.
        let is_alone = |ban: &&Rule| all_bans.iter().filter(|it| it.span == ban.span).count() == 1;
        let stopping: Vec<&Rule> =
            all_bans.iter().filter(|it| it.code.reads.only(about_piece)).filter(is_alone).collect();
        let stopped =
            about_mover(&stopping.iter().fold(Code::truth(false), |all, it| all.or(it.code.clone())));
        let mut promotes_freely = table.promotions.fixed.is_some();
        let mut modes = classes(Some(is_royal)).map(|class| {
            let (plan, found) =
                (Plan::new(rules, class, false, false), Findings::new(rules, class, false, lines_are_open));
            let bans = plan.bans.iter().filter(|ban| !stopping.iter().any(|it| it.span == ban.span));
            let bans = bans.fold(Risk::Never, |all, ban| all.or(Risk::holds(ban.code.clone())));
            let doubt = bans.or(found.harm).or(found.obstacle).or(Risk::known(plan.continuation.is_some()));
            let (rescues, checks) =
                (found.rescue != Risk::Never, found.check != Risk::Never || plan.continuation.is_some());
            let first_rule = plan.bans.first().map(|it| it.span).or(plan.continuation.map(|it| it.span));
            promotes_freely &= found.promotes_freely;
            Mode {
                is_free: doubt == Risk::Never
                    && stopping.is_empty()
                    && !rescues
                    && !checks
                    && found.promotes_freely,
                is_legal_if_safe: doubt == Risk::Never && stopping.is_empty(),
                is_legal_unless_check: doubt == Risk::Attacks(King::Theirs) && stopping.is_empty(),
                doubts: Outline::new(&doubt, &class.known(rules, false).value(slot::LABELS, 0), compiler),
                doubt,
                repeats_quiet: false,
                rescues,
                checks,
                causes: [first_rule.or(found.causes[0]), found.causes[1]],
            }
        });
        modes[1].repeats_quiet = modes[0].doubt == modes[1].doubt;
        let has_others = table.walker.is_some()
            || !table.ignores_passant
            || !rules.borrowings.is_empty()
            || table.simple != compiler.squares;
        let [takes_royal, by_exception] = [is_royal, !is_royal].map(|royal| {
            let other = has_others.then_some(MoveClass::Other(Man { sided, royal: Some(royal) }));
            let trials = classes(Some(royal))
                .into_iter()
                .chain(other)
                .filter(|_| rules.check_by != CheckBy::RoyalCaptures);
            trials.fold(Risk::Never, |all, class| {
                all.or(Findings::new(rules, class, true, lines_are_open).takes_royal)
            })
        });
        let (man, mut bans) = (Man { sided, royal: Some(is_royal) }, Some(Vec::new()));
        let [as_common, as_royal] = [false, true].map(|royal| {
            let plan = Plan::new(
                rules,
                MoveClass::Capture(Man { sided, royal: Some(royal) }, None, Some(true)),
                true,
                true,
            );
            let reprieve = plan.reprieve(rules, royal);
            let is_about_kings = plan.bans.iter().all(|it| {
                asks_only_about_royals(
                    &without_own_hand(&it.code, sided.side(), rules),
                    Reads::slots(&[slot::TO, slot::VICTIM]),
                )
            });
            bans = bans.take().filter(|_| reprieve.is_none() && is_about_kings);
            bans.iter_mut().for_each(|bans| bans.extend(plan.bans.iter().map(|it| it.code.clone())));
            plan.bans.first().map(|it| it.span).or(reprieve)
        });
        let tabled = (table.tabled | table.gated).only_if(table.borrowing[0].is_none());
        let royal = (!table.promoting & table.simple).only_if(is_royal && table.borrowing[1].is_none());
        let selector = (!stopped.is_false())
            .then(|| compiler.selector(&stopped, Variable { slot: slot::MOVER, pieces: true }));
        let progress = |class: MoveClass| {
            let (known, plan) = (class.known(rules, false), || Plan::new(rules, class, false, false));
            let is_open = rules.setting.neutral.is_some() || (rules.effects_capture && plan().captures());
            let before = known.fold(&rules.endings.progress).value().filter(|_| !is_open).map(|it| it != 0);
            // Without effects, a mover that does not promote is afterwards what it was.
            let after = |it: Question| {
                let is_plain = plan().actions().next().is_none();
                known.fold(&rules.questions[it.0].code).value().filter(|_| is_plain).map(|it| it != 0)
            };
            match (before, rules.endings.progress_after) {
                (Some(false), Some(question)) => after(question),
                _ => before,
            }
        };
        Summary {
            stopped: (stopped, selector),
            drop_progress: progress(MoveClass::Drop(man)),
            kingly: royal & table.tabled & table.alike_if_unmoved,
            is_royal,
            modes,
            shifted: tabled & table.shifts.as_ref().map_or(S::EMPTY, |it| it.squares) & !table.promoting,
            routed: tabled & table.simple & !table.promoting.only_if(!promotes_freely),
            effects: classes(None).map(|class| {
                (!S::EMPTY).only_if(
                    !rules.turns_are_plain()
                        || Plan::new(rules, class, false, false).actions().next().is_some(),
                )
            }),
            progress: classes(None).map(progress),
            takes_royal: Outline::new(&takes_royal, &MoveClass::Other(man).known(rules, true), compiler),
            may_take_royal: RiskTest::new(&about_royals_alone(&takes_royal), compiler),
            reprieve: as_common.or(as_royal),
            bans_on_check: bans,
            exception_takes_royal: by_exception != Risk::Never,
        }
    }
}

/// Whether an expression asks nothing of the position but where the royal pieces stand, and of the move only
/// about these slots.
fn asks_only_about_royals(code: &Code, slots: Reads) -> bool {
    let is_so = |code: &Code| asks_only_about_royals(code, slots);
    fn is_pointwise(set: &Code, slots: Reads) -> bool {
        match set.op {
            Op::Union | Op::Intersection | Op::Difference => {
                set.args.iter().all(|it| is_pointwise(it, slots))
            }
            Op::OfSide | Op::OfKind | Op::OfSidedKind(_) => {
                set.args.iter().all(|it| asks_only_about_royals(it, slots))
            }
            _ => asks_only_about_royals(set, slots),
        }
    }
    let parts = code.parts(&Op::Intersection);
    match code.op {
        Op::Intersection if parts.iter().any(|it| it.op == Op::Royals) => {
            parts.iter().all(|it| is_pointwise(it, slots))
        }
        Op::Royals => true,
        Op::Field(_) => false,
        _ => code.op.reads().only(slots.and(Reads::LOCALS)) && code.args.iter().all(is_so),
    }
}

/// With a constant for what a side holds, if only its own drops can change that.
fn without_own_hand(code: &Code, side: Side, rules: &Rules) -> Code {
    let is_own = |it: &Code| it.value() == Some(side as i64);
    let is_kept = || !rules.actions().any(|it| matches!(it.operation, Operation::Hand { .. }));
    match code.op {
        Op::HandSize if is_own(&code.args[0]) && is_kept() => Code::constant(code.ty, 0),
        Op::InHand if is_own(&code.args[1]) && code.args[0].value().is_some() && is_kept() => {
            Code::constant(code.ty, 0)
        }
        _ => Code::new(
            code.op.clone(),
            code.ty,
            code.args.iter().map(|it| without_own_hand(it, side, rules)).collect::<Vec<_>>(),
        ),
    }
}

/// Leaves out the tests that ask about a victim or about anything on the board but the royal pieces.
fn about_royals_alone(risk: &Risk) -> Risk {
    let slots = Reads::slots(&[slot::MOVER, slot::DEPARTING, slot::FROM, slot::TO]);
    risk.map(&|part| {
        if matches!(part, Risk::Holds(test) if asks_only_about_royals(test, slots)) {
            part.clone()
        } else {
            Risk::Always
        }
    })
}
