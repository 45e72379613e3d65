//! Steps 4 and 5: makes a move, runs its effects in order, and tests what is required afterwards.

use super::referee::Referee;
use crate::board::{Field, Kind, NOWHERE, Piece, Set, SidedKind, Square};
use crate::engine::state::budget::{ACTION, Overrun};
use crate::engine::state::happening::Happening;
use crate::engine::state::landing::Victims;
use crate::engine::state::moves::Move;
use crate::ir::{Event, Phase};
use crate::rules::action::{Action, Operation};
use crate::rules::code::{Code, Frame, NO_KIND, NO_SIDE, Op, Type, slot};
use crate::rules::{Effect, Promotion};
use crate::source::Span;

/// Why a move could not be carried through. The caller rewinds.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt<'a, S> {
    Veto(Span),
    /// A requirement fails.
    Unmet(Span),
    /// The move must say which of its choices the mover becomes.
    Promotion(&'a Promotion),
    /// The move must say, as its choice of this index, which of these a placed piece becomes.
    Kinds(usize, &'a [Kind]),
    /// Likewise, which of these squares an effect is for.
    Squares(usize, S),
    /// Likewise, which of these kinds (a bit each) or squares the player picks, if any must be.
    Options {
        index: usize,
        kinds: u128,
        squares: S,
        optional: bool,
    },
}

impl<S: Set> Halt<'_, S> {
    /// The move with each way of making the choice that it lacks.
    pub fn options(self, mv: Move) -> impl Iterator<Item = Move> {
        let (index, kinds, squares) = match self {
            Halt::Veto(_) | Halt::Unmet(_) => (None, &[][..], S::EMPTY),
            Halt::Promotion(promotion) => (None, &promotion.choices[..], S::EMPTY),
            Halt::Kinds(index, kinds) => (Some(index), kinds, S::EMPTY),
            Halt::Squares(index, squares) | Halt::Options { index, squares, .. } => {
                (Some(index), &[][..], squares)
            }
        };
        let (picks, declined) = match self {
            Halt::Options { kinds, optional, .. } => (kinds, optional.then_some(Move::DECLINED)),
            _ => (0, None),
        };
        let picks = (0..128).filter(move |kind| picks >> kind & 1 != 0).map(|kind| kind + Move::CHOSEN_KIND);
        let kinds = kinds.iter().map(|&kind| u16::from(kind) + 1).chain(declined).chain(picks);
        kinds.chain(squares.squares().map(|square| square + Move::CHOSEN_SQUARE)).map(move |choice| {
            let mut chosen = mv;
            match index {
                Some(index) => chosen.choices[index] = choice,
                None => chosen.promotion = choice as u8,
            }
            chosen
        })
    }
}

/// A move that is being made.
struct Making {
    mv: Move,
    frame: Frame,
    /// `NOWHERE` once the mover has left the board.
    mover_at: Square,
    choices_made: usize,
    again: bool,
    /// The action that is running.
    span: Span,
}

type Made<'a, S> = Result<(), Halt<'a, S>>;

impl<'a, S: Set> Referee<'a, S> {
    pub fn apply(&mut self, mv: Move) -> Made<'a, S> {
        self.apply_for_frame(mv).map(drop)
    }

    /// It returns what the names of the move mean by its end.
    pub fn apply_for_frame(&mut self, mv: Move) -> Result<Frame, Halt<'a, S>> {
        let (us, mut victims) = (self.state.turn, Victims::new());
        let mut making = self.arrive(mv, &mut victims)?;
        let late = self.rules.effects.partition_point(|it| it.phase == Phase::Removal);
        self.promote(&mut making)?;
        self.run_effects(&self.rules.effects[late..], &victims, &mut making)?;
        self.state.turn = if making.again { us } else { us.opponent() };
        // A trial counts the royal pieces that are left to the enemy, the neutral ones among them.
        if !self.in_trial {
            self.state.give_turn(self.state.turn, self.rules);
        }
        self.state.last = [mv.from, mv.to];
        for requirement in &self.rules.requirements {
            if !requirement.code.holds(self, &mut making.frame) {
                return Err(Halt::Unmet(requirement.span));
            }
        }
        Ok(making.frame)
    }

    /// Runs actions that belong to no move. A piece that they place stays as it is if it could choose a promotion.
    pub fn perform(&mut self, actions: &'a [Action]) {
        let (mv, frame, span) = (Move::pass(), Frame::new(self.state.turn), Span::default());
        let mut making = Making { mv, frame, mover_at: NOWHERE, choices_made: 0, again: false, span };
        for action in actions {
            self.run(std::slice::from_ref(action), &mut making).ok();
        }
    }

    /// All the victims of a move that has not been made yet, with those that its effects take before it lacks a choice.
    pub fn all_victims(&mut self, mv: Move) -> Victims {
        if !self.rules.effects_capture {
            return self.victims(mv);
        }
        let (before, trace, mut victims) = (self.state.moment(), self.trace.take(), Victims::new());
        self.arrive(mv, &mut victims).ok();
        self.state.rewind(before);
        self.trace = trace;
        victims
    }

    /// Makes the move up to the end of the phase `removal`, and lists its victims even if it halts.
    fn arrive(&mut self, mv: Move, all_victims: &mut Victims) -> Result<Making, Halt<'a, S>> {
        self.state.lend_movers(mv, self.rules);
        let script = self.script(mv);
        let victims = &self.state.victims(mv, script.as_ref());
        let (mover, us, span) = (self.mover(mv), self.state.turn, Span::default());
        let mut making = Making {
            mv,
            frame: self.frame(mv, victims),
            mover_at: mv.to,
            choices_made: 0,
            again: false,
            span,
        };

        if mv.from == NOWHERE && mv.via[0] != NOWHERE {
            self.state.change_hand(SidedKind::new(mv.via[0] as Kind, us), -1);
        }
        match &script {
            None => self.shift(mover, victims, &mut making),
            Some(script) => {
                if mv.from != NOWHERE {
                    self.state.set(mv.from, Piece::NONE);
                }
                let trace = &mut self.trace;
                let report = |happening| trace.iter_mut().for_each(|it| it.push((happening, script.span)));
                script.perform(self.state, self.rules, mover, mv.to, report);
                making.mover_at = script.arrival;
                making.frame[slot::MOVER] = self.state.at(script.arrival).on(script.arrival);
            }
        }
        self.state.note_passing(mv, making.frame.us(), self.in_trial);

        let effects = &self.rules.effects;
        let (early, first) =
            (effects.partition_point(|it| it.phase == Phase::Removal), self.state.captured.len());
        let made = self.run_effects(&effects[..early], victims, &mut making);
        all_victims.extend(victims.iter().chain(&self.state.captured[first..]).copied());
        if let Some(&last) = self.state.captured[first..].last() {
            making.frame[slot::VICTIM] = last;
        }
        made.map(|()| making)
    }

    /// Takes the victims off, and carries the mover and any partner or load.
    fn shift(&mut self, mover: Piece, victims: &[i64], making: &mut Making) {
        let mv = making.mv;
        let load = mv.is(Move::UNLOAD).then(|| self.state.lifted(mv).first().copied()).flatten();
        for &victim in victims.iter().chain(&load).filter(|&&victim| Piece::from_value(victim).1 != mv.to) {
            self.state.set(Piece::from_value(victim).1, Piece::NONE);
        }
        if mv.from != NOWHERE {
            self.state.set(mv.from, Piece::NONE);
        }
        if mv.is(Move::CASTLING) {
            let partner = self.state.at(mv.via[0]);
            self.state.set(mv.via[0], Piece::NONE);
            self.state.set(mv.via[1], partner.moved());
        }
        if mv.to != NOWHERE {
            self.put(mv.to, mover.moved(), making);
        }
        if let Some(load) = load {
            self.state.set(mv.choices[0] - Move::CHOSEN_SQUARE, Piece(load as u32).moved());
            making.choices_made = 1;
        }
    }

    /// Writes a square, and keeps `mover` meaning the moving piece as it now is.
    fn put(&mut self, square: Square, piece: Piece, making: &mut Making) {
        self.state.set(square, piece);
        if square == making.mover_at {
            making.frame[slot::MOVER] = piece.on(square);
        }
    }

    pub fn report(&mut self, happening: Happening, span: Span) {
        if let Some(trace) = &mut self.trace {
            trace.push((happening, span));
        }
    }

    fn run_effects(&mut self, effects: &'a [Effect], victims: &[i64], making: &mut Making) -> Made<'a, S> {
        for effect in effects {
            if effect.event == Event::Capture && victims.len() > 1 {
                for &victim in victims {
                    making.frame[slot::VICTIM] = victim;
                    self.run(&effect.actions, making)?;
                }
            } else {
                self.run(&effect.actions, making)?;
            }
        }
        Ok(())
    }

    /// The promotion that applies to the frame's mover, which has come to the frame's `to`.
    pub fn promotion(&mut self, frame: &mut Frame) -> Option<&'a Promotion> {
        let piece = Piece(frame[slot::MOVER] as u32);
        let promotions = &self.rules.promotions[usize::from(piece.kind())];
        promotions.iter().find(|promotion| promotion.guard.holds(self, frame))
    }

    fn promote(&mut self, making: &mut Making) -> Made<'a, S> {
        let square = making.mover_at;
        if !self.state.at(square).is_man() {
            return Ok(());
        }
        let Some(promotion) =
            (making.mv.from != NOWHERE).then(|| self.promotion(&mut making.frame)).flatten()
        else {
            // Its path may have changed it.
            making.span = Span::default();
            making.mv.promoted_kind().into_iter().for_each(|kind| self.turn_into(kind, square, making));
            return Ok(());
        };
        making.span = promotion.span;
        let kind = match (making.mv.promoted_kind(), &promotion.choices[..]) {
            (_, &[only]) if promotion.forced => only,
            (Some(kind), _) => kind,
            // A piece with nothing to promote to cannot move there, but it still gives check.
            (None, []) if self.in_trial => return Ok(()),
            (None, _) => return Err(Halt::Promotion(promotion)),
        };
        self.turn_into(kind, square, making);
        Ok(())
    }

    fn turn_into(&mut self, kind: Kind, square: Square, making: &mut Making) {
        let piece = self.state.at(square);
        if kind != piece.kind() {
            let promoted = self.rules.setting.promoted(piece.moved(), kind);
            self.put(square, promoted, making);
            self.report(Happening::Promoted(promoted), making.span);
        }
    }

    /// Puts a piece on an empty square: as unmoved, and promoted if it would be on moving there.
    fn land(&mut self, piece: Piece, square: Square, making: &mut Making) -> Made<'a, S> {
        if !piece.is_man() {
            self.state.set(square, piece);
            return Ok(());
        }
        let piece = self.rules.renewed(piece, square);
        self.put(square, piece, making);
        if let Some(kind) = self.promotion_on(piece, square, making)? {
            self.turn_into(kind, square, making);
        }
        Ok(())
    }

    /// What a piece becomes that an effect puts on this square.
    fn promotion_on(
        &mut self,
        piece: Piece,
        square: Square,
        making: &mut Making,
    ) -> Result<Option<Kind>, Halt<'a, S>> {
        let mut frame = Frame::of(piece, square);
        frame[slot::TO] = square.into();
        let Some(promotion) = self.promotion(&mut frame) else { return Ok(None) };
        match (&promotion.choices[..], making.mv.choices.get(making.choices_made)) {
            ([], _) => Ok(None),
            (&[only], _) => Ok(Some(only)),
            (choices, Some(0)) => Err(Halt::Kinds(making.choices_made, choices)),
            (_, Some(&chosen)) if chosen < Move::CHOSEN_KIND => {
                making.choices_made += 1;
                Ok(Some((chosen - 1) as Kind))
            }
            _ => Err(self.one_choice_too_many(making.span)),
        }
    }

    fn one_choice_too_many(&mut self, span: Span) -> Halt<'a, S> {
        self.state.budget.run_over(Overrun::Choices(span));
        Halt::Veto(span)
    }

    /// The squares that a loop goes through, if that is not too much work.
    pub fn rounds(&mut self, squares: &Code, body: &[Action], frame: &mut Frame) -> S {
        let squares = squares.set(self, frame);
        if self.state.budget.afford(ACTION * body.len() * squares.len() as usize) {
            squares
        } else {
            S::EMPTY
        }
    }

    fn run(&mut self, actions: &'a [Action], making: &mut Making) -> Made<'a, S> {
        for action in actions {
            making.span = action.span;
            let frame = &mut making.frame;
            match &action.operation {
                Operation::Place { piece, square, otherwise } => {
                    let piece = Piece(piece.eval(self, frame) as u32);
                    if !piece.exists() {
                        continue;
                    }
                    let square = square.square(self, frame);
                    if square == NOWHERE || self.state.at(square).exists() {
                        self.run(otherwise, making)?;
                    } else {
                        if piece.is_man() {
                            self.report(Happening::Placed(piece, square), action.span);
                        }
                        self.land(piece, square, making)?;
                    }
                }
                Operation::Send { piece, square, otherwise } => {
                    let Some(from) = self.locate(piece, making) else { continue };
                    let (piece, to) = (self.state.at(from), square.square(self, &mut making.frame));
                    if to == NOWHERE || (to != from && self.state.at(to).exists()) {
                        self.run(otherwise, making)?;
                        continue;
                    }
                    self.state.lift_to_send(from, to);
                    if from == making.mover_at {
                        making.mover_at = to;
                    }
                    self.report(Happening::Sent { piece, from, to }, action.span);
                    self.land(piece, to, making)?;
                }
                Operation::Capture(squares) => {
                    let squares = squares.set(self, frame);
                    self.state.capture(squares, frame.us());
                }
                Operation::Remove(squares) => {
                    for square in (squares.set(self, frame) & self.state.occupied()).squares() {
                        if self.state.at(square).is_man() {
                            self.report(Happening::Removed(self.state.at(square), square), action.span);
                        }
                        self.state.set(square, Piece::NONE);
                        if square == making.mover_at {
                            making.mover_at = NOWHERE;
                        }
                    }
                }
                Operation::Change { piece, field, value } => {
                    let value = value.eval(self, frame);
                    if let Some(square) = self.locate(piece, making) {
                        self.change(square, *field, value, making);
                    }
                }
                Operation::Remember { memory, value } => {
                    let is_piece = value.ty == Type::Piece;
                    let value = value.eval(self, frame);
                    if value != self.state.memory[*memory] {
                        self.report(Happening::Remembered(*memory), action.span);
                    }
                    // Off the board, having moved means nothing.
                    self.state.remember(
                        *memory,
                        if is_piece { value & !i64::from(Field::UNMOVED.mask()) } else { value },
                    );
                }
                Operation::Bury { piece, square, promotes } => {
                    let (piece, square) = (Piece(piece.eval(self, frame) as u32), square.square(self, frame));
                    if piece.is_man() && square != NOWHERE {
                        let kind = if *promotes { self.promotion_on(piece, square, making)? } else { None };
                        let promoted = kind
                            .filter(|&it| it != piece.kind())
                            .map(|it| self.rules.setting.promoted(piece, it));
                        self.state.bury(square, promoted.unwrap_or(piece).moved());
                        self.report(Happening::Buried(piece, square), action.span);
                        promoted.into_iter().for_each(|it| self.report(Happening::Promoted(it), action.span));
                    }
                }
                Operation::Surface { squares, last_first } => {
                    for square in (squares.set(self, frame) & !self.state.occupied()).squares() {
                        if let Some(piece) = self.state.dig(square, *last_first) {
                            self.report(Happening::Surfaced(piece, square), action.span);
                            self.land(piece, square, making)?;
                        }
                    }
                }
                Operation::If { test, then, otherwise } => {
                    let chosen = if test.holds(self, frame) { then } else { otherwise };
                    self.run(chosen, making)?;
                }
                Operation::Each { slot, pieces, squares, body } => {
                    for square in self.rounds(squares, body, frame).squares() {
                        making.frame[*slot] =
                            if *pieces { self.state.at(square).on(square) } else { square.into() };
                        self.run(body, making)?;
                    }
                }
                // Like a further leg, a choice of square is not needed to give check.
                Operation::Choose { .. } | Operation::ChooseKind { .. } if self.in_trial => {}
                &Operation::ChooseKind { ref options, optional } => {
                    let index = making.choices_made;
                    let Some(&chosen) = making.mv.choices.get(index) else {
                        return Err(self.one_choice_too_many(action.span));
                    };
                    if chosen == 0 {
                        let offered = options.iter().filter(|it| it.test.holds(self, &mut making.frame));
                        let kinds = offered.fold(0, |all, it| all | 1 << it.kind);
                        return Err(Halt::Options { index, kinds, squares: S::EMPTY, optional });
                    }
                    making.choices_made += 1;
                    if let Some(option) =
                        options.iter().find(|it| u16::from(it.kind) + Move::CHOSEN_KIND == chosen)
                    {
                        self.run(&option.body, making)?;
                    }
                }
                &Operation::Choose { ref slot, ref pieces, ref squares, ref body, optional } => {
                    let square = match making.mv.choices.get(making.choices_made) {
                        Some(0) if optional => {
                            let (index, squares) =
                                (making.choices_made, squares.set(self, &mut making.frame));
                            return Err(Halt::Options { index, kinds: 0, squares, optional });
                        }
                        Some(&Move::DECLINED) => {
                            making.choices_made += 1;
                            continue;
                        }
                        Some(0) => {
                            return Err(Halt::Squares(
                                making.choices_made,
                                squares.set(self, &mut making.frame),
                            ));
                        }
                        Some(&chosen) if chosen >= Move::CHOSEN_SQUARE => chosen - Move::CHOSEN_SQUARE,
                        _ => return Err(self.one_choice_too_many(action.span)),
                    };
                    making.choices_made += 1;
                    making.frame[*slot] =
                        if *pieces { self.state.at(square).on(square) } else { square.into() };
                    self.run(body, making)?;
                }
                Operation::Hand { piece, change } => {
                    let piece = Piece(piece.eval(self, frame) as u32);
                    if piece.is_man()
                        && !self.state.change_hand(piece.sided_kind(), *change)
                        && !self.in_trial
                    {
                        return Err(Halt::Veto(action.span));
                    }
                    self.report(Happening::Held(piece, *change), action.span);
                }
                Operation::MoveAgain => making.again = true,
                Operation::Note { .. } => {}
                Operation::Veto => return Err(Halt::Veto(action.span)),
            }
        }
        Ok(())
    }

    /// Where a piece stands now; `None` for one that is off the board, such as the victim.
    fn locate(&mut self, piece: &Code, making: &mut Making) -> Option<Square> {
        let square = match piece.op {
            Op::Slot(slot::MOVER) => making.mover_at,
            Op::Slot(slot::PARTNER) => making.frame[slot::PARTNER_TO] as Square,
            Op::Slot(slot::VICTIM | slot::DEPARTING) => NOWHERE,
            _ => Piece::from_value(piece.eval(self, &mut making.frame)).1,
        };
        self.state.at(square).is_man().then_some(square)
    }

    /// Changing is not moving, so an unmoved piece stays so where that is kept track of.
    fn change(&mut self, square: Square, field: Field, value: i64, making: &mut Making) {
        let old = self.state.at(square);
        if (field, value) == (Field::KIND, NO_KIND) || (field, value) == (Field::SIDE, NO_SIDE) {
            return;
        }
        let mut new = old.with(field, value as u32);
        if new.is_unmoved() {
            new = self.rules.renewed(new, square);
        }
        if new != old {
            self.put(square, new, making);
            self.report(
                Happening::Changed {
                    old,
                    new,
                    square,
                    is_mover: square == making.mover_at
                        || making.frame[slot::PARTNER_TO] == i64::from(square),
                },
                making.span,
            );
        }
    }
}
