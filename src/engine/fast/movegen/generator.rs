//! A game, compiled for the fast engine.

use std::sync::Arc;

use super::class::{Classes, Findings};
use super::making::{Look, Making, Purpose};
use super::summary::Summary;
use crate::board::{BySidedKind, NOBODY, NOWHERE, Piece, Set, Side, SidedKind};
use crate::engine::fast::analysis::plan::{Man, MoveClass, Plan};
use crate::engine::fast::analysis::risk::Risk;
use crate::engine::fast::code::compiler::{Compiler, Scalar, Squares};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::movements::Tables;
use crate::engine::game::Compiled;
use crate::engine::state::landing::Victims;
use crate::engine::state::moves::Move;
use crate::engine::state::position::State;
use crate::engine::state::script::Script;
use crate::rules::code::{Code, Known, Reads, slot};
use crate::rules::{Drop, Rule};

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

pub struct Preference<S> {
    /// For a move that is no castling, and for any.
    pub scores: [Scalar<S>; 2],
    /// Whether the first asks only where the move begins and ends.
    pub is_geometric: bool,
}

/// The rules that are about a side and not about one kind, with that side as `us`.
pub struct SideRules<S> {
    pub drops: Vec<DropTable<S>>,
    /// Whether it has drops from no hand or by paths, or a pass.
    pub has_other_moves: bool,
    pub pass: Scalar<S>,
    pub checks: Vec<Scalar<S>>,
    pub goals: Vec<Scalar<S>>,
    /// Without those that score all its moves alike.
    pub preferences: Vec<Preference<S>>,
    /// Whether no rule bears on which castlings are legal.
    pub castles_freely: bool,
    /// The kinds that may capture en passant.
    pub passant_takers: Vec<SidedKind>,
    /// The kinds whose effects may cost the enemy a royal piece.
    pub royal_takers: Vec<SidedKind>,
    /// Whether it can give check only by taking a royal piece with a piece on the board.
    pub checks_by_attack: bool,
    /// Whether every such attack in the tables is check.
    pub attacks_stand: bool,
    /// Whether the tables say all there is to say about its checks.
    pub is_exact: bool,
}

pub struct Generator<S> {
    pub game: Arc<Compiled>,
    pub(super) tables: Tables<S>,
    pub(super) classes: Classes<S>,
    pub(super) summaries: BySidedKind<Summary<S>>,
    pub(super) sides: [SideRules<S>; 2],
    pub(super) observation_bans: Option<Scalar<S>>,
    pub(super) progress: Scalar<S>,
}

impl<S: Set> Generator<S> {
    pub fn new(game: Arc<Compiled>) -> Generator<S> {
        let (rules, compiler) = (&game.rules, Compiler::new(&game.rules.setting));
        let tables = Tables::new(&game, &compiler);
        let summary =
            |sided| Summary::new(rules, sided, &tables.kinds[sided], tables.lines_are_open, &compiler);
        let summaries = BySidedKind::new(rules.setting.kinds.len(), summary);
        let folded = |code: &Code| Known::nothing(&rules.setting).fold(code);
        let bans: Vec<Code> = rules.observation_bans.iter().map(|it| folded(&it.code)).collect();
        Generator {
            sides: Side::BOTH.map(|side| SideRules::new(&game, side, &tables, &summaries, &compiler)),
            observation_bans: (!bans.is_empty()).then(|| compiler.joined(bans.iter(), true)),
            progress: compiler.scalar(&folded(&rules.endings.progress)),
            classes: Classes::new(game.clone(), compiler, tables.lines_are_open),
            summaries,
            tables,
            game,
        }
    }

    /// Whether a legal move does nothing but take a piece from one square to another.
    #[inline(always)]
    pub fn is_plain(&self, state: &State<S>, mv: Move) -> bool {
        if mv.flags & !(Move::TRAIL | Move::FROM_ORIGIN) != 0 || mv.promotion != 0 {
            return false;
        }
        let (sided, captures) = (state.at(mv.from).sided_kind(), state.at(mv.to).exists());
        let promotions = self.tables.kinds[sided].promotions.from[usize::from(mv.from)];
        !(self.summaries[sided].effects[usize::from(captures)] | promotions | state.of_side(sided.side()))
            .meets(S::of(mv.to))
    }

    /// Does something with a move's script, which is found by walking its piece's paths again.
    #[inline(always)]
    pub(super) fn with_script<T>(
        &self,
        cx: &mut Context<S>,
        mv: Move,
        work: impl FnOnce(&mut Context<S>, Option<&Script>) -> T,
    ) -> T {
        let mut paths = (mv.script_number() != 0).then(|| cx.spares.take());
        match &mut paths {
            Some(paths) if mv.from == NOWHERE => self.tables.drop_candidates(cx, mv.via[1] as u8, paths),
            Some(paths) => drop(self.tables.candidates(cx, mv.from, NOWHERE, paths)),
            None => {}
        }
        let done = work(cx, paths.as_ref().and_then(|it| it.candidates.script_of(mv)));
        paths.into_iter().for_each(|it| cx.spares.give_back(it));
        done
    }

    #[inline(always)]
    pub(super) fn victims(state: &State<S>, mv: Move, script: Option<&Script>) -> Victims {
        if mv.flags & !(Move::TRAIL | Move::FROM_ORIGIN | Move::DROP) != 0 {
            return state.victims(mv, script);
        }
        let victim = state.at(mv.to).on(mv.to);
        Victims::from_buf_and_len([victim; 4], usize::from(victim != NOBODY && mv.to != mv.from))
    }

    /// Plays a legal move through the journal.
    #[inline(never)]
    pub fn make(&self, cx: &mut Context<S>, mv: Move) {
        self.with_script(cx, mv, |cx, script| {
            let victims = Self::victims(cx.state, mv, script);
            let class = self.classes.of_move(mv, cx.state.mover(mv, cx.rules), &victims, false);
            let is_made = Making::new(cx, &self.tables, &class.program, mv, &victims, Purpose::Play).make(
                cx,
                script,
                &mut |_, _| true,
            );
            debug_assert!(is_made || cx.state.budget.overrun.is_some(), "a legal move is not vetoed: {mv:?}");
        });
    }

    /// Makes a move in each way that its choices allow, until `look` returns true, and takes it back.
    pub(super) fn try_out(
        &self,
        cx: &mut Context<S>,
        mv: Move,
        script: Option<&Script>,
        purpose: Purpose,
        look: Look<S>,
    ) -> bool {
        let (mover, victims) = (cx.state.mover(mv, cx.rules), Self::victims(cx.state, mv, script));
        let class = self.classes.of_move(mv, mover, &victims, cx.in_trial);
        let is_plain = class.is_plain
            && mv.flags & !(Move::TRAIL | Move::FROM_ORIGIN) == 0
            && mv.promotion == 0
            && mv.from != mv.to;
        // A rule that asks if the mover's own side can move must leave that side's trail open.
        if is_plain && !self.tables.kinds[mover.sided_kind()].promotions.arrivals.has(mv.to) && !cx.in_search
        {
            let overwritten = cx.state.make_plain(mv);
            let is_enough = look(cx, mv);
            cx.state.undo_plain(overwritten);
            return is_enough;
        }
        let before = cx.state.moment();
        let is_enough =
            Making::new(cx, &self.tables, &class.program, mv, &victims, purpose).make(cx, script, look);
        cx.state.rewind(before);
        is_enough
    }

    /// Step 2, for one move.
    pub(super) fn is_forbidden(&self, cx: &mut Context<S>, mv: Move, victims: &[i64]) -> bool {
        let mover = cx.state.mover(mv, cx.rules);
        let Some(ban) = &self.classes.of_move(mv, mover, victims, cx.in_trial).ban else { return false };
        let frame = &mut cx.state.frame(mv, mover, victims, cx.in_trial);
        (0..victims.len().max(1)).any(|index| {
            frame[slot::VICTIM] = victims.get(index).copied().unwrap_or(NOBODY);
            ban.holds(cx, frame)
        })
    }
}

impl<S: Set> SideRules<S> {
    fn new(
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
        let preference = |rule: &Rule| {
            let scores = [known.clone().not_castling().fold(&rule.code), known.fold(&rule.code)];
            let is_geometric = scores[0].reads.only(Reads::slots(&[slot::FROM, slot::TO]));
            scores[1]
                .value()
                .is_none()
                .then(|| Preference { scores: scores.each_ref().map(|it| compiler.scalar(it)), is_geometric })
        };
        let kinds = || summaries.iter().filter(|it| it.0.side() == side);
        let royal_takers: Vec<_> = kinds().filter(|it| it.1.takes_royal.is_some()).map(|it| it.0).collect();
        let (checks_by_attack, attacks_stand) =
            (royal_takers.is_empty() && rules.droppers.is_empty(), kinds().all(|it| it.1.reprieve.is_none()));
        let takes_passant =
            |sided: &SidedKind| tables.kinds[*sided].passant_sources.iter().any(|it| !it.is_empty());
        SideRules {
            drops: rules.drops.iter().map(drop).collect(),
            has_other_moves: rules.drops.iter().any(|it| it.source.is_none())
                || !rules.droppers.is_empty()
                || !rules.pass.is_false(),
            pass: compiler.scalar(&known.fold(&rules.pass)),
            checks: rules.checks.iter().map(compiled).collect(),
            goals: rules.endings.goals.iter().map(|it| compiled(&it.1)).collect(),
            preferences: rules.preferences.iter().filter_map(preference).collect(),
            castles_freely: !rules.castlings(side).is_empty() && is_free(MoveClass::Castling(side)),
            passant_takers: kinds().map(|it| it.0).filter(takes_passant).collect(),
            royal_takers,
            checks_by_attack,
            attacks_stand,
            is_exact: checks_by_attack
                && attacks_stand
                && tables.armies[side as usize].is_tabled
                && rules.checks.is_empty(),
        }
    }
}
