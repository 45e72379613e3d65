//! The specialiser: turns a game's graphs and rules into the tables of a hand-written engine.
//!
//! Everything here follows from analysing the rules. Where the analysis proves nothing, the
//! referee's long way is used, for that piece, that class of moves or that position.

mod blast;
mod care;
mod checks;
mod class;
mod delicate;
mod drops;
mod forecast;
mod form;
mod generate;
mod lift;
mod promotions;
mod range;
mod reach;
mod remote;
mod report;
mod routes;
mod stride;
mod threats;

use self::care::{Care, Perils};
use self::class::{Class, Forecast};
use self::drops::DropTable;
use self::form::FormTable;
use self::reach::Pool;
use self::threats::{Lines, SideLines};
use super::plan::Plan;
use super::state::State;
use super::walk::{Landing, Landings, Spoils, Walk};
use super::{Compiled, Move};
use crate::board::{BySidedKind, Field, NOBODY, Piece, Set, Side, SidedKind, Square};
use crate::ir::Modes;
use crate::rules::action::{Operation, flatten};
use crate::rules::code::{Known, Layer, Op, slot};
use crate::rules::{CheckBy, Promotion};
use crate::source::Span;

pub(super) struct Tables<S> {
    sided_kinds: BySidedKind<FormTable<S>>,
    pool: Vec<S>,
    /// By attacking side.
    lines: [Lines<S>; 2],
    /// By moving side.
    perils: [Perils<S>; 2],
    pub castling: [Plan; 2],
    /// By side: no rule bears on whether a castling is legal.
    castles_freely: [bool; 2],
    /// By side and drop.
    drops: [Vec<DropTable<S>>; 2],
    /// The tables say where each piece reaches.
    pub direct: bool,
    /// That is not always by its own movement from its own square.
    remote: bool,
    /// And only an attack on a royal piece can be check.
    pub geometric: bool,
    /// And every attack in the tables is.
    pub exact: bool,
    /// A rule that may keep an attack from being check.
    doubt: Option<Span>,
    /// It is exact, no effect can harm a king, and no lone king can ever be taken.
    is_calm: bool,
    /// There are drops or a pass.
    has_strays: bool,
    /// By side: the forms that capture en passant.
    passant_takers: [Vec<SidedKind>; 2],
    /// Some captures are known only to a walk.
    has_uncharted: bool,
    /// No piece hops, so a piece that appears can only block lines.
    all_open: bool,
}

impl<S: Set> Tables<S> {
    pub fn new(game: &Compiled) -> Tables<S> {
        let rules = &game.rules;
        let (kinds, squares) = (rules.setting.kinds.len(), rules.board().size());
        let own = |sided: SidedKind| {
            let survey = |from| routes::survey::<S>(&game.graphs[sided], from, &rules.setting);
            (0..squares as Square).map(survey).collect::<Vec<_>>()
        };
        let mut remote = None;
        if rules.borrowings.is_empty() && !rules.capture_origins.is_empty() {
            remote =
                BySidedKind::try_new(kinds, |sided| remote::surveys(game, sided, &own(sided)).ok_or(())).ok();
        }
        let (mut pool, mut lines): (_, [SideLines<S>; 2]) = (Pool::new(), Default::default());
        let sided_kinds = BySidedKind::new(kinds, |sided| {
            let surveys = remote.as_mut().map_or_else(|| own(sided), |it| std::mem::take(&mut it[sided]));
            FormTable::new(game, sided, surveys, &mut pool, &mut lines[sided.side() as usize])
        });
        let lines = lines.map(|all| Lines::new(all, kinds, squares));
        let direct = rules.borrowings.is_empty() && (rules.capture_origins.is_empty() || remote.is_some());
        let geometric = direct
            && rules.check_by == CheckBy::RoyalCaptures
            && rules.checks.is_empty()
            && rules.droppers.is_empty();
        let castling = |side: Side| {
            let known =
                Known::nothing(&rules.setting).value(slot::US, side as i64).value(slot::VICTIM, NOBODY);
            let known = known.field(slot::PARTNER, Field::SIDE, side as u32);
            game.plan.specialised(known.field(slot::DEPARTING, Field::SIDE, side as u32), true)
        };
        let castling = Side::BOTH.map(castling);
        let is_harmless = |plan: &Plan, side| {
            let is_idle = |it: Forecast| it.hazards.is_empty() && it.homecoming.is_none();
            plan.bans.is_empty()
                && plan.requirements.is_empty()
                && Forecast::new(plan, side).is_ok_and(is_idle)
        };
        let doubt = doubt_about_check(game, false).or_else(|| doubt_about_check(game, true));
        let has_uncharted = sided_kinds.iter().any(|(_, it)| it.uncharted.iter().any(|it| !it.is_empty()));
        let mut tables = Tables {
            perils: [Perils::new(), Perils::new()],
            castles_freely: Side::BOTH.map(|side| is_harmless(&castling[side as usize], side)),
            castling,
            drops: Side::BOTH
                .map(|side| rules.drops.iter().map(|drop| DropTable::new(game, drop, side)).collect()),
            direct,
            remote: remote.is_some(),
            geometric,
            exact: geometric && doubt.is_none() && !has_uncharted,
            has_uncharted,
            doubt,
            is_calm: false,
            has_strays: !rules.drops.is_empty() || !rules.pass.is_false(),
            passant_takers: Side::BOTH.map(|side| {
                let takers = sided_kinds.iter().filter(|(sided, it)| {
                    sided.side() == side && it.passant_sources.iter().any(|it| !it.is_empty())
                });
                takers.map(|(sided, _)| sided).collect()
            }),
            all_open: lines.iter().all(Lines::are_all_open),
            sided_kinds,
            pool: pool.sets,
            lines,
        };
        for side in Side::BOTH {
            let (sided_kinds, mut perils) =
                ((0..kinds).map(|kind| SidedKind::new(kind as u8, side)), Perils::new());
            let cares: Vec<_> =
                sided_kinds.map(|sided| (sided, Care::new(game, &tables, sided, &mut perils))).collect();
            cares.into_iter().for_each(|(sided, care)| {
                tables.sided_kinds[sided].take_care(care, &perils, doubt.is_none())
            });
            tables.perils[side as usize] = perils;
        }
        tables.is_calm =
            tables.exact && !rules.has_double_moves && tables.perils.iter().all(Perils::is_empty);
        tables
    }

    /// Whether the tables say which pieces bear on a square in this way, bans aside.
    #[inline(always)]
    pub fn show(&self, layer: Layer) -> bool {
        if layer == Layer::Sees { !self.remote } else { self.direct }
    }

    /// `victim` is an enemy, or no piece.
    #[inline(always)]
    pub fn class(&self, game: &Compiled, mover: SidedKind, victim: Piece) -> &Class<S> {
        let index = if victim.exists() {
            1 + 2 * usize::from(victim.kind()) + usize::from(victim.is_royal())
        } else {
            0
        };
        self.sided_kinds[mover].classes[index]
            .get_or_init(|| Box::new(Class::new(game, mover, victim, self.all_open)))
    }

    /// The promotions that may apply on arriving here.
    #[inline(always)]
    pub fn promotions(&self, sided: SidedKind, to: Square) -> &[Promotion] {
        let promotions = &self.sided_kinds[sided].promotions;
        if promotions.arrivals.has(to) { &promotions.rules } else { &[] }
    }

    /// Answers what it can of a walk, and returns the modes that the graph must still be asked for.
    #[inline]
    pub fn look_up(&self, sided: SidedKind, walk: &Walk<S>, passant: S, out: &mut Landings) -> Modes {
        let table = &self.sided_kinds[sided];
        if self.remote || !table.tabled.has(walk.origin) {
            return walk.wanted;
        }
        let reach = &table.reaches[usize::from(walk.origin)][usize::from(walk.mover.is_unmoved())];
        let (quiet, capture) = reach.get(&self.pool, walk.occupied);
        let wanted = |mode, squares: S| if walk.wanted.has(mode) { squares & walk.targets } else { S::EMPTY };
        let origin = walk.origin;
        for to in wanted(Modes::QUIET, quiet & !walk.occupied).squares() {
            out.push(Landing {
                to,
                modes: Modes::QUIET,
                origin,
                spoils: Spoils { trail: reach.trail(to), ..Spoils::NONE },
            });
        }
        for to in wanted(Modes::CAPTURE, capture & walk.occupied).squares() {
            out.push(Landing { to, modes: Modes::CAPTURE, origin, spoils: Spoils::NONE });
        }
        if table.passant[usize::from(origin)].meets(passant) {
            walk.wanted.and(Modes::EN_PASSANT)
        } else {
            Modes::NONE
        }
    }

    /// False only if the piece can surely take nothing on `targets`.
    #[inline(always)]
    pub fn may_reach(&self, piece: Piece, from: Square, targets: S) -> bool {
        let table = &self.sided_kinds[piece.sided_kind()];
        !self.direct
            || table.ranges[usize::from(from)].meets(targets)
            || !(table.passant[usize::from(from)] | table.uncharted[usize::from(from)]).is_empty()
            || targets == !S::EMPTY
    }

    /// Whether a legal move does nothing but take a piece from one square to another.
    #[inline(always)]
    pub fn is_slide(&self, state: &State<S>, mv: Move) -> bool {
        if mv.flags & !Move::TRAIL != 0 || mv.promotion != 0 {
            return false;
        }
        let (mover, victim) = (state.at(mv.from), state.at(mv.to));
        let table = &self.sided_kinds[mover.sided_kind()];
        let eventful =
            table.care.eventful[usize::from(victim.exists())] | table.promotions.from[usize::from(mv.from)];
        !(eventful | state.of_side(mover.side())).meets(S::of(mv.to))
    }
}

/// A rule that can stop the capture of a royal piece, or make up for it.
fn doubt_about_check(game: &Compiled, by_royal: bool) -> Option<Span> {
    let known = Known::nothing(&game.rules.setting)
        .not_castling()
        .field(slot::VICTIM, Field::ROYAL, 1)
        .field(slot::DEPARTING, Field::ROYAL, by_royal.into())
        .field(slot::MOVER, Field::ROYAL, by_royal.into())
        .value(slot::TRIAL, 1);
    // A promotion may crown the captor, or uncrown it.
    let promotions = || game.rules.promotions.iter().flatten().flat_map(|it| &it.choices);
    let is_royal = |kind: usize| game.rules.setting.kinds[kind].royal;
    let crowns = promotions().any(|&kind| is_royal(kind.into()));
    let uncrowns =
        game.rules.promotions.iter().enumerate().any(|(kind, lines)| is_royal(kind) && !lines.is_empty());
    let known = if crowns || uncrowns { known.forget(slot::MOVER, Field::ROYAL) } else { known };
    let plan = game.plan.specialised(known, true);
    let is_idle = |operation: &Operation| match operation {
        Operation::Place { piece, .. } => {
            piece.op == Op::NewPiece
                && piece.args[0].value().is_some_and(|kind| {
                    game.rules.setting.kinds.get(kind as usize).is_some_and(|it| !it.royal)
                })
                && !crowns
        }
        Operation::Change { piece, field: Field::SIDE, .. } => {
            piece.is_slot(slot::MOVER) && !by_royal && !crowns
        }
        Operation::Change { field, .. } => *field != Field::ROYAL,
        Operation::Veto | Operation::Surface(_) => false,
        _ => true,
    };
    let actions = plan.effects().flat_map(|effect| flatten(&effect.actions));
    let busy = actions.filter(|action| !is_idle(&action.operation)).map(|action| action.span);
    plan.bans.iter().chain(&plan.requirements).map(|rule| rule.span).chain(busy).next()
}
