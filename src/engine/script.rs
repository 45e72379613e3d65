//! Moves whose paths do more than carry the mover. A move has no room for all that, so it holds only its
//! place among the piece's moves to that square, and the path is walked again when it is needed.

use smallvec::SmallVec;

use super::Move;
use super::effects::Happening;
use super::overrun::Overrun;
use super::referee::{Referee, Victims};
use crate::board::{Field, Kind, NOWHERE, Piece, Set, Square};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Edit {
    /// Carries a second piece. All pieces that move are lifted before any is put down.
    Carry(Square, Square),
    Take(Square),
    Put(Square, Piece),
    /// Changes the piece that stands there by then; for `NOWHERE`, the mover.
    Write(Square, Field, u32),
    Remember(usize, i64),
}

#[derive(Clone, Debug)]
pub(super) struct Script {
    /// Where the mover ends up.
    pub arrival: Square,
    pub edits: Vec<Edit>,
    pub becomes: Option<Kind>,
    pub labels: u8,
    pub span: Span,
}

impl Script {
    pub fn lifts(&self, square: Square) -> bool {
        self.edits.iter().any(|edit| matches!(*edit, Edit::Carry(from, _) if from == square))
    }

    /// The squares that lose whatever stands on them, unless it has been lifted.
    pub fn overwritten(&self) -> impl Iterator<Item = Square> {
        let squares = self.edits.iter().filter_map(|edit| match *edit {
            Edit::Carry(_, square) | Edit::Take(square) | Edit::Put(square, _) => Some(square),
            _ => None,
        });
        squares.chain([self.arrival])
    }

    /// A move is named by its arrival or, if the mover stays, by the first square where something happens.
    pub fn namesake(&self, from: Square) -> Square {
        if self.arrival == from {
            self.overwritten().find(|&it| it != from).unwrap_or(from)
        } else {
            self.arrival
        }
    }

    fn result(&self) -> (Square, &[Edit]) {
        (self.arrival, &self.edits)
    }
}

impl<S: Set> Referee<'_, S> {
    /// Gives each move the number of its script, and merges those that are alike. `plain` are the moves
    /// without one, which come first.
    pub fn number_scripts(&self, moves: &mut Vec<(Move, Script)>, plain: &[Move]) {
        moves.sort_by(|(a, one), (b, other)| (a.to, one.result(), a).cmp(&(b.to, other.result(), b)));
        let mut number = 0;
        for index in 0..moves.len() {
            let (mv, script) = &moves[index];
            number = match index.checked_sub(1).map(|before| &moves[before]).filter(|it| it.0.to == mv.to) {
                Some((_, before)) => number + u16::from(before.result() != script.result()),
                None => 1 + u16::from(plain.iter().any(|other| other.to == mv.to)),
            };
            if number > Move::MAX_SCRIPTS {
                self.run_over(Overrun::Walk(script.span));
                number = Move::MAX_SCRIPTS;
            }
            moves[index].0 = moves[index].0.with_script_number(number);
        }
        let mut distinct: Vec<(Move, Script)> = Vec::new();
        for (mv, script) in moves.drain(..) {
            let is_twin = |it: &Move| {
                (it.to, it.script_number(), it.promotion) == (mv.to, mv.script_number(), mv.promotion)
            };
            match distinct.iter_mut().rev().find(|it| is_twin(&it.0)) {
                Some((twin, _)) => twin.labels |= mv.labels,
                None => distinct.push((mv, script)),
            }
        }
        *moves = distinct;
    }

    /// The script of a move that has one, before the move is made.
    #[cold]
    pub fn script(&mut self, mv: Move) -> Option<Script> {
        let landings = match mv.from {
            NOWHERE => self.drop_landings(mv.via[1] as Kind),
            from => self.landings(from, crate::ir::Modes::ALL, !S::EMPTY),
        };
        let scripted = self.moves_of(mv, &landings, &mut SmallVec::new());
        scripted
            .into_iter()
            .find(|(it, _)| (it.to, it.script_number()) == (mv.to, mv.script_number()))
            .map(|it| it.1)
    }

    pub fn victims_of(&self, script: &Script, from: Square) -> Victims {
        let mut victims = Victims::new();
        for square in script.overwritten().filter(|&square| square != from && !script.lifts(square)) {
            let victim = self.state.at(square);
            if victim.exists() && !victims.contains(&victim.on(square)) {
                victims.push(victim.on(square));
            }
        }
        victims
    }

    /// Makes a script's changes, once the mover is lifted. The kind that it becomes is the move's affair.
    pub fn perform(&mut self, script: &Script, mover: Piece, named: Square) {
        let mut carried: SmallVec<[(Piece, Square, Square); 2]> = SmallVec::new();
        for &edit in &script.edits {
            match edit {
                Edit::Carry(from, to) => {
                    carried.push((self.state.at(from), from, to));
                    self.state.set(from, Piece::NONE);
                }
                Edit::Take(square) => {
                    if square != named {
                        self.report(Happening::Removed(self.state.at(square), square), script.span);
                    }
                    self.state.set(square, Piece::NONE);
                }
                _ => {}
            }
        }
        self.state.set(script.arrival, mover.moved());
        for (piece, from, to) in carried {
            self.state.set(to, piece.moved());
            self.report(Happening::Sent { piece, from, to }, script.span);
        }
        for &edit in &script.edits {
            match edit {
                Edit::Put(square, piece) => {
                    self.state.set(square, piece);
                    if piece.is_man() {
                        self.report(Happening::Placed(piece, square), script.span);
                    }
                }
                Edit::Write(square, field, value) if self.state.at(square).is_man() => {
                    let old = self.state.at(square);
                    let new = match field {
                        Field::KIND => self.rules.setting.promoted(old.moved(), value as Kind),
                        _ => old.with(field, value),
                    };
                    let new = if new.is_unmoved() { self.renewed(new, square) } else { new };
                    self.state.set(square, new);
                    let is_mover = square == script.arrival;
                    self.report(Happening::Changed { old, new, square, is_mover }, script.span);
                }
                Edit::Remember(memory, value) => self.state.remember(memory, value),
                _ => {}
            }
        }
    }
}
