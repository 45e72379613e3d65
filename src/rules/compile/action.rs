//! Types the actions of an effect.

use super::expr::described;
use super::scope::{Checked, Removal, Scope};
use super::{players, sides};
use crate::board::{Field, Players};
use crate::diagnostic::Fault;
use crate::ir::{self, Body, Definition, Expr, Noun, Selection, Term};
use crate::rules::action::{Action, KindOption, Operation};
use crate::rules::code::{Code, Op, Type, slot};

impl<'a> Scope<'a> {
    pub fn actions(&mut self, actions: &'a [ir::Action]) -> Checked<Vec<Action>> {
        let mut typed = Vec::new();
        self.depth += 1;
        for action in actions {
            self.spend(1, action.span)?;
            if let ir::Operation::Invoke { name, arguments } = &action.operation {
                typed.extend(match self.names.definitions.get(name.text.as_str()) {
                    Some(it @ Definition { body: Body::Actions(body), .. }) => {
                        self.enter(it, name, arguments)?.actions(body)?
                    }
                    Some(_) => {
                        return Err(Fault::new(name.span, format!("`{name}` is a value, and does nothing")));
                    }
                    None => return Err(self.unknown(name)),
                });
            } else {
                typed.extend(
                    self.operations(action)?
                        .into_iter()
                        .map(|operation| Action { operation, span: action.span }),
                );
            }
        }
        self.depth -= 1;
        Ok(typed)
    }

    /// Some actions are made of several operations.
    fn operations(&mut self, action: &'a ir::Action) -> Checked<Vec<Operation>> {
        if let ir::Operation::Each { selection, body } = &action.operation
            && selection.noun == Noun::Kind
        {
            let round =
                |KindOption { test, body, .. }| Operation::If { test, then: body, otherwise: Vec::new() };
            return Ok(self.kind_options(selection, body)?.into_iter().map(round).collect());
        }
        let operation = self.operation(action)?;
        Ok(match (&operation, &action.operation) {
            (Operation::MoveAgain, _) if self.players().is_some() => {
                players::refuse("several moves in a turn", action.span)?
            }
            (Operation::Hand { .. }, _) if self.players().is_some() => {
                players::refuse("pieces in hand", action.span)?
            }
            (Operation::Change { piece, field: Field::SIDE, value }, _)
                if let Some(players) = self.players() =>
            {
                let change = |field, value| Action {
                    operation: Operation::Change { piece: piece.clone(), field, value },
                    span: action.span,
                };
                // The colour is read off the piece, since the first change may alter what the value says.
                let colour = sides::colour(
                    players,
                    &sides::owner(piece.whereabouts().apply(Op::PieceOn, Type::Piece)),
                );
                let test = sides::by_side(players, value, Code::truth(false), |_| Code::truth(true));
                let then = vec![change(Players::OWNER, value.clone()), change(Field::SIDE, colour)];
                vec![Operation::If { test, then, otherwise: Vec::new() }]
            }
            (Operation::Change { piece, field: Field::ROYAL, .. }, _) if self.players().is_some() => {
                let (piece, field) = (piece.clone(), Players::ROYAL_IN_WAITING);
                vec![operation, Operation::Change { piece, field, value: Code::truth(false) }]
            }
            // A piece that is given to a side is neutral no more.
            (Operation::Change { piece, field: Field::SIDE, .. }, _)
                if let Some(field) = self.setting.neutral =>
            {
                let settle = Operation::Change { piece: piece.clone(), field, value: Code::truth(false) };
                vec![operation, settle]
            }
            (Operation::Remove(squares), ir::Operation::Remove { captures, .. }) => {
                match (self.removal, captures) {
                    (Removal::TooLate, Some(true)) => {
                        let fault =
                            Fault::new(action.span, "a piece can be taken only in the phase `removal`");
                        return Err(fault.help("give it an effect of its own, or write `remove`"));
                    }
                    (Removal::InPath, Some(false)) => {
                        return Err(Fault::new(action.span, "what a path removes is captured")
                            .help("an `after move` can remove without capturing"));
                    }
                    (Removal::Captures, None | Some(true)) | (Removal::Plain, Some(true))
                        if !operation.removes_mover() =>
                    {
                        vec![Operation::Capture(squares.clone()), operation]
                    }
                    _ => vec![operation],
                }
            }
            _ => vec![operation],
        })
    }

    fn kind_options(&mut self, selection: &'a Selection, body: &'a [ir::Action]) -> Checked<Vec<KindOption>> {
        let option = |(kind, [is_listed, test], mut inner): (_, [Code; 2], Scope<'a>)| {
            Ok(KindOption { kind, test: is_listed.and(test), body: inner.actions(body)? })
        };
        self.select_kinds(selection)?.into_iter().map(option).collect()
    }

    fn operation(&mut self, action: &'a ir::Action) -> Checked<Operation> {
        let operation = match &action.operation {
            ir::Operation::Place { piece, square, otherwise }
            | ir::Operation::Send { piece, square, otherwise } => {
                let (piece, square) = (self.typed(piece, Type::Piece)?, self.typed(square, Type::Square)?);
                let otherwise = self.actions(otherwise)?;
                match action.operation {
                    ir::Operation::Place { .. } => Operation::Place { piece, square, otherwise },
                    _ => Operation::Send { piece, square, otherwise },
                }
            }
            ir::Operation::Remove { squares, .. } => Operation::Remove(self.typed(squares, Type::Squares)?),
            ir::Operation::Change { piece, into } => {
                let (piece, value) = (self.typed(piece, Type::Piece)?, self.expr(into)?);
                match value.ty {
                    Type::Kind => Operation::Change { piece, field: Field::KIND, value },
                    Type::Side => Operation::Change { piece, field: Field::SIDE, value },
                    other => {
                        return Err(Fault::new(
                            into.span,
                            format!("expected a kind or a side, but this is {}", described(other)),
                        ));
                    }
                }
            }
            ir::Operation::Set { target, value } => self.assignment(target, value)?,
            ir::Operation::Bury { piece, square, promotes } => Operation::Bury {
                promotes: *promotes,
                piece: self.typed(piece, Type::Piece)?,
                square: self.typed(square, Type::Square)?,
            },
            &ir::Operation::Surface { ref squares, last_first } => {
                Operation::Surface { squares: self.typed(squares, Type::Squares)?, last_first }
            }
            ir::Operation::If { test, then, otherwise } => Operation::If {
                test: self.typed(test, Type::Truth)?,
                then: self.actions(then)?,
                otherwise: self.actions(otherwise)?,
            },
            ir::Operation::Choose { selection, body, optional } if selection.noun == Noun::Kind => {
                Operation::ChooseKind { options: self.kind_options(selection, body)?, optional: *optional }
            }
            ir::Operation::Each { selection, body } | ir::Operation::Choose { selection, body, .. } => {
                let (squares, mut inner) = self.select(selection, false, action.span)?;
                let (slot, pieces, body) =
                    (self.next_slot, selection.noun != Noun::Square, inner.actions(body)?);
                match action.operation {
                    ir::Operation::Choose { optional, .. } => {
                        Operation::Choose { slot, pieces, squares, body, optional }
                    }
                    _ => Operation::Each { slot, pieces, squares, body },
                }
            }
            ir::Operation::Store(piece) => {
                Operation::Hand { piece: self.typed(piece, Type::Piece)?, change: 1 }
            }
            ir::Operation::Spend(piece) => {
                Operation::Hand { piece: self.typed(piece, Type::Piece)?, change: -1 }
            }
            ir::Operation::MoveAgain => Operation::MoveAgain,
            ir::Operation::Veto | ir::Operation::Invoke { .. } => Operation::Veto,
        };
        match &operation {
            Operation::Send { piece, .. } | Operation::Change { piece, .. }
                if piece.is_slot(slot::VICTIM) || piece.is_slot(slot::DEPARTING) =>
            {
                Err(Fault::new(action.span, "this piece is no longer on the board")
                    .help("`place` puts a piece on the board"))
            }
            _ => Ok(operation),
        }
    }

    fn assignment(&mut self, target: &'a Expr, value: &'a Expr) -> Checked<Operation> {
        if let Term::Field(side, name) = &target.term
            && let Some(memories) = self.player_memories(name)
        {
            if name.text == "out" {
                return Err(
                    Fault::new(target.span, "this cannot be set").help("`lose when ...` puts a side out")
                );
            }
            let (side, value) = (self.typed(side, Type::Side)?, self.typed(value, Type::Number)?);
            let action = |operation| vec![Action { operation, span: target.span }];
            let nothing = Operation::If { test: Code::truth(false), then: Vec::new(), otherwise: Vec::new() };
            return Ok(memories.into_iter().enumerate().fold(nothing, |others, (player, memory)| {
                Operation::If {
                    test: side.clone().test(Op::Equal, sides::named(player)),
                    then: action(Operation::Remember { memory, value: value.clone() }),
                    otherwise: action(others),
                }
            }));
        }
        if let Term::Field(side, name) = &target.term
            && let Some(memories) = self.side_memory(name)
        {
            let value = self.typed(value, Type::Number)?;
            let [otherwise, then] = memories.map(|memory| {
                vec![Action {
                    operation: Operation::Remember { memory, value: value.clone() },
                    span: target.span,
                }]
            });
            return Ok(Operation::If { test: self.is_black(side)?, then, otherwise });
        }
        if let Term::Field(_, name) = &target.term
            && name.text == "neutral"
            && self.field(name).is_err()
        {
            self.neutral(name.span)?;
        }
        if let Term::Field(owner, name) = &target.term
            && let (Op::Field(field), ty) = self.field(name)?
            && (self.players().is_none() || field != Players::OWNER)
        {
            return Ok(Operation::Change {
                piece: self.typed(owner, Type::Piece)?,
                field,
                value: self.typed(value, ty)?,
            });
        }
        let code = self.expr(target)?;
        match code.op {
            Op::Memory(memory) if !self.names.memories[memory].name.is_empty() => {
                Ok(Operation::Remember { memory, value: self.typed(value, code.ty)? })
            }
            Op::Note(note) => Ok(Operation::Note { note, value: self.typed(value, code.ty)? }),
            _ => {
                let help = "`set` is for what `remember` declares, and for `royal` and `unmoved`; see also `change` and `send`";
                Err(Fault::new(target.span, "this cannot be set").help(help))
            }
        }
    }
}
