//! What holds of all the moves of a kind, whatever they take. It decides which of them stay in bulk.

use super::class::Findings;
use super::risk::Outline;
use crate::board::{Set, SidedKind};
use crate::engine::fast::analysis::plan::{Man, MoveClass, Plan};
use crate::engine::fast::analysis::risk::Risk;
use crate::engine::fast::code::compiler::Compiler;
use crate::engine::fast::tables::kind::KindTable;
use crate::rules::code::slot;
use crate::rules::{CheckBy, Rules};
use crate::source::Span;

/// Of its quiet moves, or of its captures. It is about the pieces that are royal just if their kind is.
pub struct Mode<S> {
    /// Whether no rule bears on which are legal, or on which give check.
    pub is_free: bool,
    /// Whether those that are safe by their squares are legal, whatever they remember.
    pub is_legal_if_safe: bool,
    /// Otherwise, which of those that remember nothing may not be.
    pub doubts: Option<Outline<S>>,
    /// Whether an effect may answer a check, and whether one may give it.
    pub rescues: bool,
    pub checks: bool,
    /// A rule for which some are looked at one by one, and one for which all are made.
    pub causes: [Option<Span>; 2],
}

pub struct Summary<S> {
    pub is_royal: bool,
    pub is_free: bool,
    pub modes: [Mode<S>; 2],
    /// From where all its moves are the batch's; and from where they are the routes', each to be spread as it
    /// is or with its promotions. Both hold while any gate is shut.
    pub batched: S,
    pub routed: S,
    /// For a royal kind: from where its moves are the routes' and do not promote; and from where each of its
    /// leaps to a square that is not attacked is legal.
    pub kingly: S,
    pub flees: S,
    /// By mode: all squares if such a move has effects, and else none.
    pub effects: [S; 2],
    /// By mode: whether such a move restarts the move count, if that is the same for all.
    pub progress: [Option<bool>; 2],
    /// The trial moves whose effects may cost the enemy a royal piece.
    pub takes_royal: Option<Outline<S>>,
    /// A rule by which its attack on a royal piece may be no check.
    pub reprieve: Option<Span>,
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
        let mut promotes_freely = table.promotions.fixed.is_some();
        let modes = classes(Some(is_royal)).map(|class| {
            let (plan, found) =
                (Plan::new(rules, class, false, false), Findings::new(rules, class, false, lines_are_open));
            let bans = plan.bans.iter().fold(Risk::Never, |all, ban| all.or(Risk::holds(ban.code.clone())));
            let doubt = bans.or(found.harm).or(found.obstacle).or(Risk::known(plan.continuation.is_some()));
            let (rescues, checks) =
                (found.rescue != Risk::Never, found.check != Risk::Never || plan.continuation.is_some());
            let first_rule = plan.bans.first().map(|it| it.span).or(plan.continuation.map(|it| it.span));
            promotes_freely &= found.promotes_freely;
            Mode {
                is_free: doubt == Risk::Never && !rescues && !checks && found.promotes_freely,
                is_legal_if_safe: doubt == Risk::Never,
                doubts: Outline::new(&doubt, &class.known(rules, false).value(slot::LABELS, 0), compiler),
                rescues,
                checks,
                causes: [first_rule.or(found.causes[0]), found.causes[1]],
            }
        });
        let man = Man { sided, royal: None };
        let trials = classes(None)
            .into_iter()
            .chain([MoveClass::Other(man)])
            .filter(|_| rules.check_by != CheckBy::RoyalCaptures);
        let takes_royal = trials.fold(Risk::Never, |all, class| {
            all.or(Findings::new(rules, class, true, lines_are_open).takes_royal)
        });
        let reprieve = |royal| {
            let plan = Plan::new(
                rules,
                MoveClass::Capture(Man { sided, royal: Some(royal) }, None, Some(true)),
                true,
                true,
            );
            plan.bans.first().map(|it| it.span).or(plan.reprieve(rules, royal))
        };
        let tabled = (table.tabled | table.gated).only_if(table.borrowing[0].is_none());
        let royal = (!table.promoting & table.simple).only_if(is_royal && table.borrowing[1].is_none());
        Summary {
            kingly: royal & table.tabled,
            flees: (royal & table.tabled | royal.only_if(table.ignores_passant))
                .only_if(modes[0].is_legal_if_safe),
            is_royal,
            is_free: modes.iter().all(|it| it.is_free),
            modes,
            batched: tabled & table.batched & !table.promoting,
            routed: tabled & table.simple & !table.promoting.only_if(!promotes_freely),
            effects: classes(None).map(|class| {
                (!S::EMPTY).only_if(
                    rules.has_double_moves
                        || Plan::new(rules, class, false, false).actions().next().is_some(),
                )
            }),
            progress: classes(None).map(|class| {
                class.known(rules, false).fold(&rules.endings.progress).value().map(|it| it != 0)
            }),
            takes_royal: Outline::new(&takes_royal, &MoveClass::Other(man).known(rules, true), compiler),
            reprieve: reprieve(false).or_else(|| reprieve(true)),
        }
    }
}
