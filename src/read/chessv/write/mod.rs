//! Says a set-up in the native language, each statement pointing at the script's line for it.

mod castling;
mod changes;
mod endings;
mod moves;

use std::collections::{BTreeMap, HashSet};

use self::changes::Changes;
use super::array::{Start, square_name};
use super::rules::{Law, Rule};
use super::setup::Setup;
use super::value::{Symmetry, Zone};
use super::{Read, library};
use crate::board::{fen_board, fen_letter};
use crate::diagnostic::Fault;
use crate::ir::Item;
use crate::read::{native, slug};
use crate::source::Span;

struct Writer<'a> {
    setup: &'a Setup<'a>,
    start: &'a Start,
    /// The native name of each piece in play.
    names: BTreeMap<usize, String>,
    said: HashSet<String>,
    items: Vec<Item>,
    warnings: Vec<Fault>,
}

pub(super) fn items(setup: &mut Setup, start: &Start) -> Read<Vec<Item>> {
    let (names, said) = (names(setup), HashSet::new());
    let mut writer = Writer { setup, start, names, said, items: Vec::new(), warnings: Vec::new() };
    let written = writer.game();
    let Writer { items, warnings, .. } = writer;
    warnings.into_iter().for_each(|warning| setup.warn(warning));
    written.map(|()| items)
}

/// Names that are distinct, and that hide none of the words which the rules are written in.
fn names(setup: &Setup) -> BTreeMap<usize, String> {
    let mut taken: HashSet<String> = ["ahead", "arrived"].map(str::to_owned).into();
    let name = |(index, piece): (usize, &super::pieces::PieceType)| {
        let plain = slug(&piece.name, "piece");
        let candidates = [plain.clone(), format!("piece-{plain}")];
        let mut candidates =
            candidates.into_iter().chain((2..).map(|number| format!("piece-{plain}-{number}")));
        let free = candidates.find(|name| native::is_free(name) && taken.insert(name.clone()));
        (index, free.expect("there is no end of candidates"))
    };
    setup.in_play().map(name).collect()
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

    /// Rules that share a statement say it once.
    fn say(&mut self, span: Span, text: String) -> Read<()> {
        if !self.said.contains(&text) {
            self.items.push(native::item(&text, span)?);
            self.said.insert(text);
        }
        Ok(())
    }

    /// Says a condition of `rules.variant`, with `words` in the place of its own.
    fn apply(&mut self, span: Span, condition: &str, words: &[(&str, &str)]) -> Read<()> {
        library::filled_in(library::condition(condition), words)
            .into_iter()
            .try_for_each(|it| self.say(span, it))
    }

    fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.warnings.push(Fault::warning(span, message));
    }

    fn rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let setup = self.setup;
        setup.in_force.iter().map(|&rule| &setup.rules[rule])
    }

    /// The name of a piece that the rule at `span` needs.
    fn name(&self, piece: usize, span: Span) -> Read<String> {
        self.names.get(&piece).cloned().ok_or_else(|| {
            Fault::new(span, format!("`{}` is disabled, or was never added", self.setup.pieces[piece].name))
        })
    }

    fn is_royal(&self, piece: usize) -> bool {
        self.rules().any(|rule| matches!(&rule.law, Law::Checkmate(royals) if royals.contains(&piece)))
    }

    /// The squares, as the side whose move it is sees them.
    fn zone(&self, zone: &Zone) -> String {
        let own = match zone {
            Zone::Native(text) => text.clone(),
            Zone::Squares(squares) => self.listed(squares),
        };
        match self.setup.symmetry {
            Symmetry::None => format!("(({own}) for white)"),
            _ if own.contains(['+', '&']) => format!("({own})"),
            _ => own,
        }
    }

    fn listed(&self, squares: &[bool]) -> String {
        let ranks: Vec<&[bool]> = squares.chunks(self.setup.files).collect();
        if !squares.contains(&false) {
            return "everywhere".to_owned();
        }
        let (mut whole, mut parts) = (Vec::new(), Vec::new());
        for (first, last) in runs(&ranks) {
            let row = ranks[first];
            if !row.contains(&false) {
                whole.push(format!("own-ranks({}, {})", first + 1, last + 1));
                continue;
            }
            let areas = runs(row).filter(|&(left, _)| row[left]);
            parts.extend(areas.map(|(left, right)| {
                format!("{}..{}", square_name((left, first)), square_name((right, last)))
            }));
        }
        whole.extend((!parts.is_empty()).then(|| format!("own({})", parts.join(" "))));
        if whole.is_empty() { "nowhere".to_owned() } else { whole.join(" + ") }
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

/// The first and the last index of each run of equal items.
fn runs<T: PartialEq>(items: &[T]) -> impl Iterator<Item = (usize, usize)> {
    items.chunk_by(PartialEq::eq).scan(0, |next, run| {
        *next += run.len();
        Some((*next - run.len(), *next - 1))
    })
}
