//! Types the actions of an effect.

use super::expr::described;
use super::scope::{Checked, Scope};
use crate::board::Field;
use crate::diagnostic::Fault;
use crate::ir::{self, Body, Definition, Expr, Noun, Term};
use crate::rules::action::{Action, Deed};
use crate::rules::code::{Op, Type, slot};

impl<'a> Scope<'a> {
    pub fn actions(&mut self, actions: &'a [ir::Action]) -> Checked<Vec<Action>> {
        let mut typed = Vec::new();
        self.depth += 1;
        for action in actions {
            self.spend(1, action.span)?;
            if let ir::Deed::Invoke { name, arguments } = &action.deed {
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
                typed.push(Action { deed: self.deed(action)?, span: action.span });
            }
        }
        self.depth -= 1;
        Ok(typed)
    }

    fn deed(&mut self, action: &'a ir::Action) -> Checked<Deed> {
        let deed = match &action.deed {
            ir::Deed::Place { piece, square, otherwise } | ir::Deed::Send { piece, square, otherwise } => {
                let (piece, square) = (self.typed(piece, Type::Piece)?, self.typed(square, Type::Square)?);
                let otherwise = self.actions(otherwise)?;
                match action.deed {
                    ir::Deed::Place { .. } => Deed::Place { piece, square, otherwise },
                    _ => Deed::Send { piece, square, otherwise },
                }
            }
            ir::Deed::Remove(squares) => Deed::Remove(self.typed(squares, Type::Squares)?),
            ir::Deed::Change { piece, into } => {
                let (piece, value) = (self.typed(piece, Type::Piece)?, self.expr(into)?);
                match value.ty {
                    Type::Kind => Deed::Change { piece, field: Field::KIND, value },
                    Type::Side => Deed::Change { piece, field: Field::SIDE, value },
                    other => {
                        return Err(Fault::new(
                            into.span,
                            format!("expected a kind or a side, but this is {}", described(other)),
                        ));
                    }
                }
            }
            ir::Deed::Set { target, value } => self.assignment(target, value)?,
            ir::Deed::Bury { piece, square } => Deed::Bury {
                piece: self.typed(piece, Type::Piece)?,
                square: self.typed(square, Type::Square)?,
            },
            ir::Deed::Surface(squares) => Deed::Surface(self.typed(squares, Type::Squares)?),
            ir::Deed::If { test, then, otherwise } => Deed::If {
                test: self.typed(test, Type::Truth)?,
                then: self.actions(then)?,
                otherwise: self.actions(otherwise)?,
            },
            ir::Deed::Each { selection, body } | ir::Deed::Choose { selection, body } => {
                let (squares, mut inner) = self.select(selection, false, action.span)?;
                let (slot, pieces, body) =
                    (self.next_slot, selection.noun != Noun::Square, inner.actions(body)?);
                match action.deed {
                    ir::Deed::Each { .. } => Deed::Each { slot, pieces, squares, body },
                    _ => Deed::Choose { slot, pieces, squares, body },
                }
            }
            ir::Deed::Store(piece) => Deed::Hand { piece: self.typed(piece, Type::Piece)?, change: 1 },
            ir::Deed::Spend(piece) => Deed::Hand { piece: self.typed(piece, Type::Piece)?, change: -1 },
            ir::Deed::MoveAgain => Deed::MoveAgain,
            ir::Deed::Veto | ir::Deed::Invoke { .. } => Deed::Veto,
        };
        match &deed {
            Deed::Send { piece, .. } | Deed::Change { piece, .. }
                if piece.is_slot(slot::VICTIM) || piece.is_slot(slot::DEPARTING) =>
            {
                Err(Fault::new(action.span, "this piece is no longer on the board")
                    .help("`place` puts a piece on the board"))
            }
            _ => Ok(deed),
        }
    }

    fn assignment(&mut self, target: &'a Expr, value: &'a Expr) -> Checked<Deed> {
        if let Term::Field(side, name) = &target.term
            && let Some(memories) = self.side_memory(name)
        {
            let value = self.typed(value, Type::Number)?;
            let [otherwise, then] = memories.map(|memory| {
                vec![Action { deed: Deed::Remember { memory, value: value.clone() }, span: target.span }]
            });
            return Ok(Deed::If { test: self.is_black(side)?, then, otherwise });
        }
        if let Term::Field(owner, name) = &target.term
            && let (Op::Field(field), ty) = self.field(name)?
        {
            return Ok(Deed::Change {
                piece: self.typed(owner, Type::Piece)?,
                field,
                value: self.typed(value, ty)?,
            });
        }
        let code = self.expr(target)?;
        match code.op {
            Op::Memory(memory) => Ok(Deed::Remember { memory, value: self.typed(value, code.ty)? }),
            Op::Note(note) => Ok(Deed::Note { note, value: self.typed(value, code.ty)? }),
            _ => {
                let help = "`set` is for what `remember` declares, and for `royal` and `unmoved`; see also `change` and `send`";
                Err(Fault::new(target.span, "this cannot be set").help(help))
            }
        }
    }
}
