//! Makes a move by running its class's instructions, in each way that its choices allow.

use std::ops::ControlFlow::{self, Break, Continue};

use smallvec::SmallVec;

use super::program::{Instruction, LOOPS, Whereabouts};
use crate::board::{Field, Kind, NOWHERE, Piece, Set, SidedKind, Square};
use crate::engine::fast::code::context::Context;
use crate::engine::fast::tables::movements::Tables;
use crate::engine::state::budget::{OPTION, Overrun};
use crate::engine::state::moves::Move;
use crate::engine::state::script::Script;
use crate::rules::code::{Frame, NO_KIND, NO_SIDE, slot};
use crate::source::Span;

/// Is shown each complete move, in the position after it. True means that no more are wanted.
pub type Look<'a, S> = &'a mut dyn FnMut(&mut Context<S>, Move) -> bool;

/// How much of a move is to be done.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It is legal, so its requirements hold.
    Play,
    Test,
    /// Only its choices are wanted, and not the positions after them.
    List,
    /// As `List`, but a last choice of a square is shown once, unmade, with its squares in `Spares::offered`.
    Spread,
    /// Only the victims are wanted, so it stops once those are known, or a choice is lacking.
    Victims,
}

/// A move that is being made.
#[derive(Clone)]
pub struct Making<'a, S> {
    tables: &'a Tables<S>,
    program: &'a [Instruction<S>],
    purpose: Purpose,
    mv: Move,
    pub frame: Frame,
    victims: &'a [i64],
    victim: usize,
    /// Where the victims that effects add begin in the state's list, and where those end that count so far.
    captured: [u32; 2],
    /// `NOWHERE` once the mover has left the board.
    mover_at: Square,
    /// Where a piece has just been put down.
    landed: Square,
    choices_made: usize,
    again: bool,
    /// The squares that each loop has left.
    loops: [S; LOOPS],
}

impl<'a, S: Set> Making<'a, S> {
    #[inline(always)]
    pub fn new(
        cx: &Context<S>,
        tables: &'a Tables<S>,
        program: &'a [Instruction<S>],
        mv: Move,
        victims: &'a [i64],
        purpose: Purpose,
    ) -> Self {
        let frame = cx.state.frame(mv, cx.state.mover(mv, cx.rules), victims, cx.in_trial);
        let loops = [S::EMPTY; LOOPS];
        Making {
            tables,
            program,
            purpose,
            mv,
            frame,
            victims,
            victim: 0,
            captured: [cx.state.captured.len() as u32; 2],
            mover_at: mv.to,
            landed: NOWHERE,
            choices_made: 0,
            again: false,
            loops,
        }
    }

    /// Returns whether `look` wanted no more, and then leaves that move made. The caller rewinds.
    #[inline(always)]
    pub fn make(&mut self, cx: &mut Context<S>, script: Option<&Script>, look: Look<S>) -> bool {
        let (mv, mover) = (self.mv, Piece(self.frame[slot::MOVER] as u32));
        if mv.flags & !(Move::TRAIL | Move::FROM_ORIGIN) == 0 && mv.from != mv.to {
            cx.state.relocate(mv.from, mv.to);
            self.frame[slot::MOVER] = mover.moved().on(mv.to);
        } else {
            self.arrive(cx, mover, script);
        }
        cx.state.note_passing(mv, self.frame.us(), cx.in_trial);
        self.run(cx, 0, look)
    }

    fn arrive(&mut self, cx: &mut Context<S>, mover: Piece, script: Option<&Script>) {
        let (mv, state) = (self.mv, &mut *cx.state);
        if mv.from == NOWHERE && mv.via[0] != NOWHERE {
            state.change_hand(SidedKind::new(mv.via[0] as Kind, state.turn), -1);
        }
        let load =
            (script.is_none() && mv.is(Move::UNLOAD)).then(|| state.lifted(mv).first().copied()).flatten();
        if mv.from != NOWHERE {
            state.set(mv.from, Piece::NONE);
        }
        if let Some(script) = script {
            script.perform(state, cx.rules, mover, mv.to, |_| ());
            (self.mover_at, self.frame[slot::MOVER]) =
                (script.arrival, state.at(script.arrival).on(script.arrival));
            return;
        }
        for &victim in self.victims.iter().chain(&load) {
            state.set(Piece::from_value(victim).1, Piece::NONE);
        }
        if mv.is(Move::CASTLING) {
            let partner = state.at(mv.via[0]);
            state.set(mv.via[0], Piece::NONE);
            state.set(mv.via[1], partner.moved());
        }
        if mv.to != NOWHERE {
            state.set(mv.to, mover.moved());
            self.frame[slot::MOVER] = mover.moved().on(mv.to);
        }
        if let Some(load) = load {
            state.set(mv.choices[0] - Move::CHOSEN_SQUARE, Piece(load as u32).moved());
            self.choices_made = 1;
        }
    }

    /// Writes a square, and keeps `mover` meaning the moving piece as it now is.
    #[inline(always)]
    fn put(&mut self, cx: &mut Context<S>, square: Square, piece: Piece) {
        cx.state.set(square, piece);
        if square == self.mover_at {
            self.frame[slot::MOVER] = piece.on(square);
        }
    }

    #[inline(always)]
    fn land(&mut self, cx: &mut Context<S>, piece: Piece, square: Square) {
        self.landed = square;
        match piece.is_man() {
            true => self.put(cx, square, cx.rules.renewed(piece, square)),
            false => cx.state.set(square, piece),
        }
    }

    /// Where a piece stands now; `None` for one that is off the board.
    #[inline(always)]
    fn locate(&mut self, cx: &mut Context<S>, piece: &Whereabouts<S>) -> Option<Square> {
        let square = match piece {
            Whereabouts::Mover => self.mover_at,
            Whereabouts::Square(square) => square.square(cx, &mut self.frame),
        };
        cx.state.at(square).is_man().then_some(square)
    }

    fn bind(&mut self, cx: &Context<S>, slot: u8, pieces: bool, square: Square) {
        self.frame[slot] = if pieces { cx.state.at(square).on(square) } else { square.into() };
    }

    fn turn_into(&mut self, cx: &mut Context<S>, kind: Kind, square: Square) {
        let piece = cx.state.at(square);
        if kind != piece.kind() {
            self.put(cx, square, cx.rules.setting.promoted(piece.moved(), kind));
        }
    }

    /// Runs the instruction at `place` again with each of some moves, which have the choice that it lacked.
    fn each_option(
        &self,
        cx: &mut Context<S>,
        place: usize,
        mut moves: impl Iterator<Item = Move>,
        look: Look<S>,
    ) -> bool {
        let before = cx.state.moment();
        self.purpose == Purpose::Victims
            || moves.any(|mv| {
                let is_enough =
                    cx.state.budget.afford(OPTION) && Making { mv, ..self.clone() }.run(cx, place, look);
                if !is_enough {
                    cx.state.rewind(before);
                }
                is_enough
            })
    }

    fn choosing(&self, choice: u16) -> Move {
        let mut mv = self.mv;
        mv.choices[self.choices_made % 2] = choice;
        mv
    }

    fn run(&mut self, cx: &mut Context<S>, mut place: usize, look: Look<S>) -> bool {
        while let Some(instruction) = self.program.get(place) {
            let frame = &mut self.frame;
            place += 1;
            match instruction {
                Instruction::Unless(test, _) if test.holds(cx, frame) => {}
                Instruction::Unless(_, to) | Instruction::Jump(to) => place = *to,
                Instruction::Place(piece, square, [blocked, end]) => match Piece(piece.get(cx, frame) as u32)
                {
                    Piece::NONE => place = *end,
                    piece => match square.square(cx, frame) {
                        square if square == NOWHERE || cx.state.at(square).exists() => place = *blocked,
                        square => self.land(cx, piece, square),
                    },
                },
                Instruction::Send(piece, square, [blocked, end]) => {
                    let Some(from) = self.locate(cx, piece) else {
                        place = *end;
                        continue;
                    };
                    let (piece, to) = (cx.state.at(from), square.square(cx, &mut self.frame));
                    if to == NOWHERE || (to != from && cx.state.at(to).exists()) {
                        place = *blocked;
                        continue;
                    }
                    cx.state.lift_to_send(from, to);
                    self.mover_at = if from == self.mover_at { to } else { self.mover_at };
                    self.land(cx, piece, to);
                }
                Instruction::PromoteLanded(span) => {
                    let (square, piece) = (self.landed, cx.state.at(self.landed));
                    if piece.is_man() && self.tables.kinds[piece.sided_kind()].promotions.arrivals.has(square)
                    {
                        match self.promotion_on(cx, (piece, square), place - 1, *span, look) {
                            Continue(kind) => self.turn_into(cx, kind, square),
                            Break(done) => return done,
                        }
                    }
                }
                Instruction::Capture(_)
                    if self.purpose != Purpose::Victims && !cx.rules.effects_ask_victims => {}
                Instruction::Capture(squares) => {
                    let squares = squares.get(cx, frame);
                    cx.state.capture(squares, frame.us());
                }
                Instruction::EndRemoval if self.purpose == Purpose::Victims => return true,
                Instruction::EndRemoval => {
                    self.captured[1] = cx.state.captured.len() as u32;
                    if self.captured[1] > self.captured[0] {
                        frame[slot::VICTIM] = cx.state.captured[self.captured[1] as usize - 1];
                    }
                }
                Instruction::ChooseKind(options, span) => match self.mv.choices.get(self.choices_made) {
                    Some(0) => {
                        let offered = options.iter().filter(|it| it.1.holds(cx, frame)).map(|it| it.0);
                        let offered: SmallVec<[u16; 8]> = offered.collect();
                        return self.each_option(
                            cx,
                            place - 1,
                            offered.into_iter().map(|it| self.choosing(it)),
                            look,
                        );
                    }
                    Some(chosen) if let Some(option) = options.iter().find(|it| it.0 == *chosen) => {
                        (self.choices_made, place) = (self.choices_made + 1, option.2)
                    }
                    _ => return one_choice_too_many(cx, *span),
                },
                Instruction::Remove(squares) => {
                    let squares = squares.get(cx, frame) & cx.state.occupied();
                    squares.squares().for_each(|square| cx.state.set(square, Piece::NONE));
                    self.mover_at = if squares.has(self.mover_at) { NOWHERE } else { self.mover_at };
                }
                Instruction::Change(piece, field, value) => {
                    let value = value.get(cx, frame);
                    let is_void = (*field, value) == (Field::KIND, NO_KIND)
                        || (*field, value) == (Field::SIDE, NO_SIDE);
                    if let Some(square) = self.locate(cx, piece).filter(|_| !is_void) {
                        // Changing is not moving, so an unmoved piece stays so where that is kept track of.
                        let (old, new) =
                            (cx.state.at(square), cx.state.at(square).with(*field, value as u32));
                        let new = if new.is_unmoved() { cx.rules.renewed(new, square) } else { new };
                        if new != old {
                            self.put(cx, square, new);
                        }
                    }
                }
                Instruction::Remember(memory, value, kept) => {
                    let value = value.get(cx, frame) & kept;
                    if value != cx.state.memory[*memory] {
                        cx.state.remember(*memory, value);
                    }
                }
                Instruction::Bury(piece, square, promoting) => {
                    let (mut piece, square) = (Piece(piece.get(cx, frame) as u32), square.square(cx, frame));
                    if piece.is_man() && square != NOWHERE {
                        match promoting
                            .map(|span| self.promotion_on(cx, (piece, square), place - 1, span, look))
                        {
                            Some(Break(done)) => return done,
                            Some(Continue(kind)) if kind != piece.kind() => {
                                piece = cx.rules.setting.promoted(piece, kind)
                            }
                            _ => {}
                        }
                        cx.state.bury(square, piece.moved());
                    }
                }
                Instruction::Loop(index, squares, cost) => {
                    let squares = squares.get(cx, frame);
                    self.loops[*index] = squares
                        .only_if(squares.is_empty() || cx.state.budget.afford(cost * squares.len() as usize));
                }
                &Instruction::Next { slot, pieces, end } => match self.next((slot - slot::LOCALS).into()) {
                    Some(square) => self.bind(cx, slot, pieces, square),
                    None => place = end,
                },
                Instruction::Surface { end, last_first } => {
                    match self.next(LOOPS - 1).map(|square| (cx.state.dig(square, *last_first), square)) {
                        Some((Some(piece), square)) => self.land(cx, piece, square),
                        Some(_) => place -= 1,
                        None => place = *end,
                    }
                }
                &Instruction::Choose { slot, pieces, ref squares, span, is_last, declined } => {
                    match self.mv.choices.get(self.choices_made) {
                        Some(0) => {
                            let squares = squares.get(cx, frame);
                            if is_last && self.purpose == Purpose::Spread && declined.is_none() {
                                let is_afforded = cx.state.budget.afford(OPTION * squares.len() as usize);
                                cx.spares.offered = Some((self.choices_made, squares.only_if(is_afforded)));
                                return look(cx, self.mv);
                            }
                            let choices = squares.squares().map(|square| square + Move::CHOSEN_SQUARE);
                            let mut moves =
                                choices.chain(declined.map(|_| Move::DECLINED)).map(|it| self.choosing(it));
                            return match is_last && matches!(self.purpose, Purpose::List | Purpose::Spread) {
                                true => moves.any(|mv| cx.state.budget.afford(OPTION) && look(cx, mv)),
                                false => self.each_option(cx, place - 1, moves, look),
                            };
                        }
                        Some(&Move::DECLINED) if let Some(end) = declined => {
                            (self.choices_made, place) = (self.choices_made + 1, end)
                        }
                        Some(&chosen) if chosen >= Move::CHOSEN_SQUARE => {
                            self.choices_made += 1;
                            self.bind(cx, slot, pieces, chosen - Move::CHOSEN_SQUARE);
                        }
                        _ => return one_choice_too_many(cx, span),
                    }
                }
                Instruction::Hand(piece, change) => {
                    let piece = Piece(piece.get(cx, frame) as u32);
                    if piece.is_man() && !cx.state.change_hand(piece.sided_kind(), *change) && !cx.in_trial {
                        return false;
                    }
                }
                Instruction::MoveAgain => self.again = true,
                Instruction::Veto => return false,
                Instruction::FirstVictim => {
                    self.victim = 0;
                    self.frame[slot::VICTIM] = self.victim(cx, 0).unwrap_or(self.frame[slot::VICTIM]);
                }
                Instruction::NextVictim(start) => {
                    if let Some(victim) = self.victim(cx, self.victim + 1) {
                        (self.frame[slot::VICTIM], self.victim, place) = (victim, self.victim + 1, *start);
                    }
                }
                Instruction::Promote => {
                    if let Some(done) = self.promote(cx, place - 1, look) {
                        return done;
                    }
                }
                Instruction::EndTurn => {
                    cx.state.turn = if self.again { cx.state.turn } else { cx.state.turn.opponent() };
                    // A trial counts the royal pieces that are left to the enemy, the neutral ones among them.
                    if !cx.in_trial {
                        cx.state.give_turn(cx.state.turn, cx.rules);
                    }
                    cx.state.last = [self.mv.from, self.mv.to];
                    if self.purpose == Purpose::Play {
                        return true;
                    }
                }
                Instruction::Require(test) if test.holds(cx, frame) => {}
                Instruction::Require(_) => return false,
            }
        }
        look(cx, self.mv)
    }

    fn victim(&self, cx: &Context<S>, index: usize) -> Option<i64> {
        let captured = &cx.state.captured[self.captured[0] as usize..self.captured[1] as usize];
        self.victims.iter().chain(captured).nth(index).copied()
    }

    #[inline(always)]
    fn next(&mut self, index: usize) -> Option<Square> {
        let square = self.loops[index].squares().next()?;
        self.loops[index] = self.loops[index].without_first();
        Some(square)
    }

    /// If it had to try the choices, the rest of the move is done, and this is the result.
    #[inline]
    fn promote(&mut self, cx: &mut Context<S>, place: usize, look: Look<S>) -> Option<bool> {
        let (square, mv) = (self.mover_at, self.mv);
        let piece = Some(cx.state.at(square)).filter(|it| it.is_man())?;
        let promotions = &self.tables.kinds[piece.sided_kind()].promotions;
        let may_apply = mv.from != NOWHERE
            && (promotions.arrivals.has(mv.to) || piece.side() as i64 != self.frame[slot::US]);
        let line = may_apply.then(|| promotions.line(cx, &mut self.frame)).flatten();
        let kind = match (line.map(|it| (&it.choices[..], it.forced)), mv.promoted_kind()) {
            (Some((&[only], true)), _) => only,
            // Its path may have changed it.
            (_, Some(kind)) => kind,
            (None, None) => return None,
            // A piece with nothing to promote to cannot move there, but it still gives check.
            (Some(([], _)), None) if cx.in_trial => return None,
            (Some((kinds, _)), None) => {
                return Some(self.each_option(cx, place, kinds.iter().map(|&it| mv.promoting(it)), look));
            }
        };
        self.turn_into(cx, kind, square);
        None
    }

    /// The kind that a piece has once an effect has put it on a square; or, likewise, the result.
    fn promotion_on(
        &mut self,
        cx: &mut Context<S>,
        (piece, square): (Piece, Square),
        place: usize,
        span: Span,
        look: Look<S>,
    ) -> ControlFlow<bool, Kind> {
        let mut frame = Frame::of(piece, square);
        frame[slot::TO] = square.into();
        let line = self.tables.kinds[piece.sided_kind()].promotions.line(cx, &mut frame);
        match (line.map_or(&[][..], |it| &it.choices), self.mv.choices.get(self.choices_made)) {
            ([], _) => Continue(piece.kind()),
            (&[only], _) => Continue(only),
            (kinds, Some(0)) => Break(self.each_option(
                cx,
                place,
                kinds.iter().map(|&it| self.choosing(u16::from(it) + 1)),
                look,
            )),
            (_, Some(&chosen)) if chosen < Move::CHOSEN_KIND => {
                self.choices_made += 1;
                Continue((chosen - 1) as Kind)
            }
            _ => Break(one_choice_too_many(cx, span)),
        }
    }
}

fn one_choice_too_many<S: Set>(cx: &mut Context<S>, span: Span) -> bool {
    cx.state.budget.run_over(Overrun::Choices(span));
    false
}
