//! A game, compiled for the fast engine.

use std::sync::{Arc, OnceLock};

use super::class::Classes;
use super::making::{Look, Making, Purpose};
use super::side::SideRules;
use super::summary::Summary;
use crate::board::{BySidedKind, NOBODY, NOWHERE, Piece, Set, Side, SidedKind, Square};
use crate::engine::fast::code::compiler::{Compiler, Scalar};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::lookup::Reach;
use crate::engine::fast::tables::movements::Tables;
use crate::engine::game::Compiled;
use crate::engine::state::landing::Victims;
use crate::engine::state::moves::Move;
use crate::engine::state::position::State;
use crate::engine::state::script::Script;
use crate::rules::Question;
use crate::rules::code::{Code, Frame, Known, Type, slot};

/// All that the loop over pieces needs to know of one kind on one square.
pub struct Cell<S> {
    pub reach: Reach<S>,
    /// Where it may promote.
    pub promotions: S,
    /// By mode: the arrivals for which more happens than the move itself.
    eventful: [S; 2],
    /// As in the summary.
    pub progress: [Option<bool>; 2],
    /// Whether it is of a common kind, and its moves are the routes' while any gate is shut.
    pub is_in_bulk: bool,
}

pub struct Generator<S> {
    pub game: Arc<Compiled>,
    pub tables: Tables<S>,
    pub(super) classes: Classes<S>,
    pub(super) summaries: BySidedKind<Summary<S>>,
    /// By kind and side, then by square.
    cells: Vec<Cell<S>>,
    size: usize,
    pub(super) sides: [SideRules<S>; 2],
    pub(super) observation_bans: Option<Scalar<S>>,
    /// Those on observation and on moves, if some class defers them.
    all_bans: Option<Scalar<S>>,
    pub(super) progress: Scalar<S>,
    questions: Vec<[OnceLock<Scalar<S>>; 2]>,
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
        let (size, mut cells) = (rules.board().size(), Vec::new());
        for sided in (0..rules.setting.kinds.len())
            .flat_map(|kind| Side::BOTH.map(|side| SidedKind::new(kind as u8, side)))
        {
            let (table, summary): (_, &Summary<S>) = (&tables.kinds[sided], &summaries[sided]);
            cells.extend((0..size as Square).zip(&table.reaches).zip(&table.promotions.from).map(
                |((from, [reach, _]), &promotions)| Cell {
                    reach: reach.clone(),
                    promotions,
                    progress: summary.progress,
                    eventful: summary.effects.map(|it| it | promotions),
                    is_in_bulk: !summary.is_royal && (summary.routed & table.alike_if_unmoved).has(from),
                },
            ));
        }
        Generator {
            cells,
            size,
            sides: Side::BOTH.map(|side| SideRules::new(&game, side, &tables, &summaries, &compiler)),
            observation_bans: (!bans.is_empty()).then(|| compiler.joined(bans.iter(), true)),
            all_bans: rules.bans_ask_victims.then(|| {
                let on_capture = Code::slot(slot::VICTIM, Type::Piece)
                    .exists()
                    .and(bans.iter().cloned().fold(Code::truth(false), Code::or));
                compiler
                    .scalar(&rules.move_bans.iter().fold(on_capture, |all, ban| all.or(folded(&ban.code))))
            }),
            progress: compiler.scalar(&folded(&rules.endings.progress)),
            questions: rules.questions.iter().map(|_| Default::default()).collect(),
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
        let (mover, victim) = (state.at(mv.from), state.at(mv.to));
        !(self.cell(mover, mv.from).eventful[usize::from(victim.exists())] | state.of_side(mover.side()))
            .meets(S::of(mv.to))
    }

    #[inline(always)]
    pub(super) fn cell(&self, piece: Piece, square: Square) -> &Cell<S> {
        &self.cells[piece.sided_kind().dense_index() * self.size + usize::from(square)]
    }

    /// Does something with a move's script, which is found by walking its piece's paths again. A neutral mover
    /// is lent to the side to move, and stays so.
    #[inline(always)]
    pub fn with_script<T>(
        &self,
        cx: &mut Context<S>,
        mv: Move,
        work: impl FnOnce(&mut Context<S>, Option<&Script>) -> T,
    ) -> T {
        cx.state.lend_movers(mv, cx.rules);
        let mut paths = (mv.script_number() != 0).then(|| cx.spares.take());
        match &mut paths {
            Some(paths) if mv.from == NOWHERE => {
                self.tables.drop_candidates(cx, mv.via[1] as u8, NOWHERE, paths)
            }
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
        self.with_script(cx, mv, |cx, script| self.make_and_ask(cx, mv, script, |_, _| ()));
    }

    #[inline(always)]
    pub(super) fn make_and_ask<T>(
        &self,
        cx: &mut Context<S>,
        mv: Move,
        script: Option<&Script>,
        ask: impl FnOnce(&mut Context<S>, &mut Frame) -> T,
    ) -> T {
        let victims = Self::victims(cx.state, mv, script);
        let class = self.classes.of_move(mv, cx.state.mover(mv, cx.rules), &victims, false, cx.state.turn);
        let mut making = Making::new(cx, &self.tables, &class.program, mv, &victims, Purpose::Play);
        let is_made = making.make(cx, script, &mut |_, _| true);
        debug_assert!(is_made || cx.state.budget.overrun.is_some(), "a legal move is not vetoed: {mv:?}");
        ask(cx, &mut making.frame)
    }

    /// With this side as `us`. It is compiled when it is first asked.
    pub fn question(&self, Question(index): Question, side: Side) -> &Scalar<S> {
        let rules = &self.game.rules;
        self.questions[index][side as usize].get_or_init(|| {
            let known = Known::nothing(&rules.setting).value(slot::US, side as i64).value(slot::TRIAL, 0);
            self.classes.compiler.scalar(&known.fold(&rules.questions[index].code))
        })
    }

    /// The value of a question about a legal move, once it is made.
    pub fn answer_after(
        &self,
        cx: &mut Context<S>,
        question: Question,
        mv: Move,
        script: Option<&Script>,
    ) -> i64 {
        let (before, question) = (cx.state.moment(), self.question(question, cx.state.turn));
        let answer = self.make_and_ask(cx, mv, script, |cx, frame| question.get(cx, frame));
        cx.state.rewind(before);
        answer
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
        let class = self.classes.of_move(mv, mover, &victims, cx.in_trial, cx.state.turn);
        if class.defers_bans && self.is_forbidden_by_victims(cx, mv, script) {
            return false;
        }
        let is_plain = class.is_plain
            && mv.flags & !(Move::TRAIL | Move::FROM_ORIGIN) == 0
            && mv.promotion == 0
            && mv.from != mv.to;
        // A rule that asks if the mover's own side can move must leave that side's trail open.
        if is_plain
            && !self.tables.kinds[mover.sided_kind()].promotions.arrivals.has(mv.to)
            && cx.searches == 0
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

    /// All the victims of a move that has not been made yet, with those that its effects take before it lacks a choice.
    #[inline(always)]
    pub(super) fn all_victims(&self, cx: &mut Context<S>, mv: Move, script: Option<&Script>) -> Victims {
        let mut victims = Self::victims(cx.state, mv, script);
        if cx.rules.effects_capture {
            self.add_victims(cx, mv, script, &mut victims);
        }
        victims
    }

    fn add_victims(&self, cx: &mut Context<S>, mv: Move, script: Option<&Script>, victims: &mut Victims) {
        let class =
            self.classes.of_move(mv, cx.state.mover(mv, cx.rules), victims, cx.in_trial, cx.state.turn);
        if class.captures {
            let (before, first) = (cx.state.moment(), cx.state.captured.len());
            Making::new(cx, &self.tables, &class.program, mv, victims, Purpose::Victims).make(
                cx,
                script,
                &mut |_, _| true,
            );
            victims.extend_from_slice(&cx.state.captured[first..]);
            cx.state.rewind(before);
        }
    }

    /// Step 2, for one move.
    pub(super) fn is_forbidden(&self, cx: &mut Context<S>, mv: Move, victims: &[i64]) -> bool {
        let class =
            self.classes.of_move(mv, cx.state.mover(mv, cx.rules), victims, cx.in_trial, cx.state.turn);
        match &class.ban {
            _ if class.defers_bans => {
                self.with_script(cx, mv, |cx, script| self.is_forbidden_by_victims(cx, mv, script))
            }
            Some(ban) => Self::holds_for_a_victim(cx, ban, mv, victims),
            None => false,
        }
    }

    #[cold]
    fn is_forbidden_by_victims(&self, cx: &mut Context<S>, mv: Move, script: Option<&Script>) -> bool {
        // A ban's `to` is where the first leg ends.
        let first_leg = match mv.is(Move::CONTINUED) {
            true => {
                Move { to: mv.via[0], via: [NOWHERE, mv.via[1]], flags: mv.flags & !Move::CONTINUED, ..mv }
            }
            false => mv,
        };
        let victims = self.all_victims(cx, first_leg, script);
        self.all_bans.as_ref().is_some_and(|bans| Self::holds_for_a_victim(cx, bans, first_leg, &victims))
    }

    #[inline(always)]
    fn holds_for_a_victim(cx: &mut Context<S>, ban: &Scalar<S>, mv: Move, victims: &[i64]) -> bool {
        let frame = &mut cx.state.frame(mv, cx.state.mover(mv, cx.rules), victims, cx.in_trial);
        (0..victims.len().max(1)).any(|index| {
            frame[slot::VICTIM] = victims.get(index).copied().unwrap_or(NOBODY);
            ban.holds(cx, frame)
        })
    }
}
