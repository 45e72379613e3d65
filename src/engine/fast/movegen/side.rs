//! The compiled rules that are about a side, and the order in which its kinds are taken.

use super::class::Findings;
use super::risk::Outline;
use super::summary::{Mode, Summary};
use crate::board::{BySidedKind, Field, NOWHERE, Piece, Set, Side, SidedKind};
use crate::engine::fast::analysis::plan::{Man, MoveClass, Plan};
use crate::engine::fast::analysis::risk::{King, Risk};
use crate::engine::fast::code::compiler::{Compiler, Scalar, Squares};
use crate::engine::fast::tables::lookup::Lookup;
use crate::engine::fast::tables::movements::Tables;
use crate::engine::fast::tables::shifts::Shifts;
use crate::engine::game::Compiled;
use crate::engine::state::moves::Move;
use crate::rules::code::{Code, Known, slot};
use crate::rules::{Drop, Preference, Question, Rule};

/// As many tables as a queen has on a board of a hundred squares.
const MAX_LOOKUPS: usize = 4;

/// A kind that moves as it captures, by leaps and a few tables. Its loop is the tightest.
pub struct Runner<S> {
    pub sided: SidedKind,
    /// Where that is so, and it does not promote.
    pub squares: S,
    /// How many tables it needs at most.
    pub width: usize,
    pub cells: Vec<(S, [Lookup<S>; MAX_LOOKUPS])>,
}

pub struct DropTable<S> {
    /// The move, without its square.
    pub model: Move,
    pub piece: Piece,
    /// What must be in hand.
    pub source: Option<SidedKind>,
    pub zone: Squares<S>,
    /// Whether no rule bears on which of its drops are legal.
    pub is_free: bool,
}

/// A preference, compiled.
pub struct Score<S> {
    /// For a move that is no castling, and for any.
    pub before: [Scalar<S>; 2],
    pub outcome: Option<Question>,
    pub spans_turn: bool,
    pub sparing: Option<usize>,
}

/// The rules that are about a side and not about one kind, with that side as `us`.
pub struct SideRules<S> {
    /// The kinds that move by shifts, on the squares where they would be in bulk.
    pub shifters: Vec<(SidedKind, Shifts<S>)>,
    pub runners: Vec<Runner<S>>,
    /// The kinds that have movements behind gates.
    pub gated: Vec<SidedKind>,
    /// The kinds that a rule bears on in some positions. Those with the same doubts are together, so that these
    /// are worked out once.
    pub doubted: Vec<Vec<SidedKind>>,
    /// Whether a rule bears on all the captures of some other kind.
    pub doubts_captures: bool,
    /// If only bans can lift its attacks, and those ask only where the royal pieces stand: whether one does.
    pub ban_on_check: Option<Scalar<S>>,
    /// Whether some of its moves are legal unless they give check, in a game without effects or neutral pieces.
    pub shuns_check: bool,
    /// By mode: whether an effect of some such kind may answer a check.
    pub rescues: [bool; 2],
    pub drops: Vec<DropTable<S>>,
    /// Whether it has drops from no hand or by paths, or a pass.
    pub has_other_moves: bool,
    pub pass: Scalar<S>,
    pub checks: Vec<Scalar<S>>,
    pub goals: Vec<Scalar<S>>,
    /// Without those that score all its moves alike.
    pub preferences: Vec<Score<S>>,
    /// How many of them, at the front, may leave no move.
    pub strict_preferences: usize,
    /// Whether no rule bears on which castlings are legal.
    pub castles_freely: bool,
    /// The kinds that may capture en passant.
    pub passant_takers: Vec<SidedKind>,
    /// The kinds whose effects may cost the enemy a royal piece.
    pub royal_takers: Vec<SidedKind>,
    /// Whether it can give check only by taking a royal piece with a piece on the board.
    pub checks_by_attack: bool,
    /// Whether, besides, its lines hold all those attacks.
    pub is_tabled: bool,
    /// Whether, besides, no neutral piece or `check when` adds to them, so that there is no check off its lines.
    pub checks_along_lines: bool,
    /// Whether no attack is check, since a ban forbids each trial that has a royal victim.
    pub spares_royals: bool,
    /// Whether every such attack in the tables is check.
    pub attacks_stand: bool,
    /// Whether the tables say all there is to say about its checks.
    pub is_exact: bool,
}

impl<S: Set> SideRules<S> {
    pub fn new(
        game: &Compiled,
        side: Side,
        tables: &Tables<S>,
        summaries: &BySidedKind<Summary<S>>,
        compiler: &Compiler<S>,
    ) -> SideRules<S> {
        let rules = &game.rules;
        let known = Known::nothing(&rules.setting).value(slot::US, side as i64);
        let compiled = |rule: &Rule| compiler.scalar(&known.fold(&rule.code));
        let is_free = |class| {
            let found = Findings::new(rules, class, false, tables.lines_are_open);
            Plan::new(rules, class, false, false).bans.is_empty()
                && [found.harm, found.obstacle, found.rescue].iter().all(|it| *it == Risk::Never)
        };
        let drop = |drop: &Drop| {
            let piece = rules.setting.new_piece(SidedKind::new(drop.face, side));
            let class = MoveClass::Drop(Man::of(piece));
            DropTable {
                model: Move::dropping(drop, NOWHERE),
                piece,
                source: drop.source.map(|kind| SidedKind::new(kind, side)),
                zone: compiler
                    .set(&class.known(rules, false).value(slot::MOVER, piece.on(NOWHERE)).fold(&drop.zone)),
                is_free: !piece.is_royal() && is_free(class),
            }
        };
        let preference = |rule: &Preference| {
            let scores = [known.clone().not_castling().fold(&rule.code), known.fold(&rule.code)];
            let is_idle =
                if rule.outcome.is_some() { scores[1].is_false() } else { scores[1].value().is_some() };
            (!is_idle || rule.sparing.is_some()).then(|| Score {
                before: scores.each_ref().map(|it| compiler.scalar(it)),
                outcome: rule.outcome,
                spans_turn: rule.spans_turn,
                sparing: rule.sparing,
            })
        };
        let kinds = || summaries.iter().filter(|it| it.0.side() == side);
        let royal_takers: Vec<_> = kinds()
            .filter(|it| it.1.takes_royal.is_some() || it.1.exception_takes_royal)
            .map(|it| it.0)
            .collect();
        let (checks_by_attack, attacks_stand) =
            (royal_takers.is_empty() && rules.droppers.is_empty(), kinds().all(|it| it.1.reprieve.is_none()));
        let takes_passant =
            |sided: &SidedKind| tables.kinds[*sided].passant_sources.iter().any(|it| !it.is_empty());
        let in_bulk = || kinds().filter(|it| !it.1.is_royal);
        let shifter = |(sided, summary): (SidedKind, &Summary<S>)| {
            let table = &tables.kinds[sided];
            Some((sided, Shifts { squares: summary.shifted, ..table.shifts.clone()? }))
        };
        let runner = |(sided, summary): (SidedKind, &Summary<S>)| {
            let table = &tables.kinds[sided];
            let cells: Vec<_> = table.reaches.iter().map(|it| it[0].uniform::<MAX_LOOKUPS>()).collect();
            let squares = (summary.routed & table.alike_if_unmoved & !table.promoting)
                .such_that(|it| cells[usize::from(it)].is_some());
            let filler = cells.iter().flatten().next().map(|it| (it.0, it.1))?;
            let width = squares.squares().filter_map(|it| cells[usize::from(it)]).map(|it| it.2).max()?;
            Some(Runner {
                sided,
                squares,
                width,
                cells: cells.iter().map(|it| it.map_or(filler, |it| (it.0, it.1))).collect(),
            })
        };
        let (mut doubted, mut doubts_captures) = (Vec::<Vec<SidedKind>>::new(), false);
        for (sided, Summary { modes: [quiet, capture], stopped, .. }) in in_bulk() {
            if stopped.1.is_none()
                && quiet.doubts.is_none()
                && capture.doubts.as_ref().is_none_or(Outline::is_total)
            {
                doubts_captures |= capture.doubts.is_some();
                continue;
            }
            // What a move attacks depends on its kind, though the risk does not name that.
            let is_alike = |[one, other]: &[Mode<S>; 2]| {
                (&one.doubt, &other.doubt) == (&quiet.doubt, &capture.doubt)
                    && ![one, other].iter().any(|it| it.doubt.has(&Risk::Attacks(King::Theirs)))
            };
            match doubted
                .iter_mut()
                .find(|it| is_alike(&summaries[it[0]].modes) && summaries[it[0]].stopped.0 == stopped.0)
            {
                Some(kinds) => kinds.push(sided),
                None => doubted.push(vec![sided]),
            }
        }
        let bans = kinds().try_fold(Vec::new(), |mut all: Vec<&Code>, it| {
            it.1.bans_on_check
                .as_ref()?
                .iter()
                .for_each(|ban| all.extend((!all.contains(&ban)).then_some(ban)));
            Some(all)
        });
        let on_royal = known.clone().value(slot::TRIAL, 1).field(slot::VICTIM, Field::ROYAL, 1);
        let is_tabled = checks_by_attack && tables.armies[side as usize].is_tabled;
        SideRules {
            shifters: in_bulk().filter_map(shifter).collect(),
            runners: in_bulk().filter(|it| tables.kinds[it.0].shifts.is_none()).filter_map(runner).collect(),
            gated: in_bulk().map(|it| it.0).filter(|&it| !tables.kinds[it].gated.is_empty()).collect(),
            doubted,
            doubts_captures,
            ban_on_check: bans.filter(|_| !attacks_stand).map(|bans| compiler.joined(bans.into_iter(), true)),
            shuns_check: rules.effects.is_empty()
                && rules.setting.neutral.is_none()
                && kinds().any(|it| it.1.modes[0].is_legal_unless_check),
            rescues: [0, 1].map(|mode| in_bulk().any(|it| it.1.modes[mode].rescues)),
            drops: rules.drops.iter().map(drop).collect(),
            has_other_moves: rules.drops.iter().any(|it| it.source.is_none())
                || !rules.droppers.is_empty()
                || !rules.pass.is_false(),
            pass: compiler.scalar(&known.fold(&rules.pass)),
            checks: rules.checks.iter().map(compiled).collect(),
            goals: rules.endings.goals.iter().map(|it| compiled(&it.1)).collect(),
            strict_preferences: rules.preferences.iter().filter(|it| it.sparing.is_some()).count(),
            preferences: rules.preferences.iter().filter_map(preference).collect(),
            castles_freely: !rules.castlings(side).is_empty() && is_free(MoveClass::Castling(side)),
            passant_takers: kinds().map(|it| it.0).filter(takes_passant).collect(),
            royal_takers,
            checks_by_attack,
            is_tabled,
            checks_along_lines: is_tabled && rules.checks.is_empty() && rules.setting.neutral.is_none(),
            // A path's actions may cost a royal piece that is no victim.
            spares_royals: rules.path_actions().next().is_none()
                && rules.move_bans.iter().any(|ban| on_royal.fold(&ban.code).is_true()),
            attacks_stand,
            is_exact: is_tabled && attacks_stand && rules.checks.is_empty(),
        }
    }
}
