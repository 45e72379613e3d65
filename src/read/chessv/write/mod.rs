//! Says a set-up in the native language, each statement pointing at the script's line for it.

mod castling;
mod changes;
mod endings;
mod moves;
mod writer;

use self::changes::Changes;
use self::writer::Writer;
use super::fault::Read;
use super::setup::Setup;
use super::start::Start;
use super::value::Symmetry;
use crate::board::{fen_board, fen_letter};
use crate::ir::Item;

pub(super) fn items(setup: &mut Setup, start: &Start) -> Read<Vec<Item>> {
    let mut writer = Writer::new(setup, start);
    let written = writer.game();
    let Writer { items, warnings, .. } = writer;
    warnings.into_iter().for_each(|warning| setup.warn(warning));
    written.map(|()| items)
}

impl<'a> Writer<'a> {
    fn game(&mut self) -> Read<()> {
        let mut changes = Changes::default();
        self.board()?;
        self.pieces(&mut changes)?;
        self.castlings()?;
        self.endings()?;
        self.move_count(&changes.promotions)
    }

    fn board(&mut self) -> Read<()> {
        let (setup, start) = (self.setup, self.start);
        self.say(setup.origin, format!("board {} x {}", setup.files, setup.ranks))?;
        if setup.symmetry == Symmetry::Rotational {
            self.say(setup.origin, "symmetry rotate".to_owned())?;
        }
        let mut fen = fen_board(setup.files, setup.ranks, |file, rank| {
            start.ranks[rank][file].map(|(piece, side)| fen_letter(&setup.pieces[piece].letter, side))
        });
        if (start.turn.as_str(), start.clocks.as_str()) != ("w", "0 1") {
            fen += &format!(" {} {}", start.turn, start.clocks).replace('"', "'");
        }
        self.say(start.span, format!("start \"{fen}\""))
    }

    fn pieces(&mut self, changes: &mut Changes<'a>) -> Read<()> {
        for (index, piece) in self.setup.in_play() {
            let mut lines = self.movements(index)?;
            lines.extend(self.rewrites(index, changes)?);
            let royal = if self.is_royal(index) { "royal " } else { "" };
            let (name, letter) = (&self.names[&index], &piece.letter);
            self.say(piece.span, format!("{royal}piece {name} {letter} {{\n{}\n}}", lines.join("\n")))?;
        }
        self.say_changes(changes)
    }
}
