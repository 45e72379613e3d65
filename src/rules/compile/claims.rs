//! Finds conditions that were written apart and would each decide the same thing.

use crate::diagnostic::Fault;
use crate::ir::{Game, Item, UnitKind};
use crate::rules::action::{Action, Operation, flatten};
use crate::rules::code::slot;

#[derive(Default)]
pub(super) struct Claims<'a>(Vec<(&'static str, &'a Item)>);

impl<'a> Claims<'a> {
    /// `subject` ends the sentence "both decide ...".
    pub fn claim(&mut self, subject: &'static str, item: &'a Item, game: &Game) -> Result<(), Fault> {
        // What a piece brings along is about that piece alone.
        let are_pieces =
            |by: &Item| [by, item].iter().all(|it| game.origins[it.origin].kind == UnitKind::Piece);
        let is_rival = |by: &Item| !game.related(by.origin, item.origin) && !are_pieces(by);
        let rival = self.0.iter().find(|(other, by)| *other == subject && is_rival(by));
        if let Some((_, rival)) = rival {
            let (first, second) = (&game.origins[rival.origin].name, &game.origins[item.origin].name);
            return Err(Fault::plain(format!(
                "`{first}` and `{second}` cannot be combined: both decide {subject}"
            ))
            .label(item.span, format!("in `{second}`"))
            .label(rival.span, format!("in `{first}`"))
            .help("to have both, write a condition that `use`s one and adds the other's rule after it"));
        }
        self.0.push((subject, item));
        Ok(())
    }

    pub fn of_actions(&mut self, actions: &[Action], item: &'a Item, game: &Game) -> Result<(), Fault> {
        for Action { operation, .. } in flatten(actions) {
            match operation {
                Operation::Place { piece, .. }
                | Operation::Bury { piece, .. }
                | Operation::Remember { value: piece, .. }
                    if piece.ty == crate::rules::code::Type::Piece && piece.reads.slot(slot::VICTIM) =>
                {
                    self.claim("where the victim goes", item, game)?;
                }
                Operation::Send { piece, .. } if piece.is_slot(slot::MOVER) => {
                    self.claim("where the mover ends up", item, game)?
                }
                _ if operation.removes_mover() => self.claim("where the mover ends up", item, game)?,
                _ => {}
            }
        }
        Ok(())
    }
}
