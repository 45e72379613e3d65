//! The statements so far, and the native words for a set-up's pieces and zones.

use std::collections::{BTreeMap, HashSet};

use crate::diagnostic::Fault;
use crate::ir::Item;
use crate::read::chessv::fault::Read;
use crate::read::chessv::law::{Law, Rule};
use crate::read::chessv::library;
use crate::read::chessv::piece_type::PieceType;
use crate::read::chessv::setup::Setup;
use crate::read::chessv::start::{Start, square_name};
use crate::read::chessv::value::{Symmetry, Zone};
use crate::read::{native, slug};
use crate::source::Span;

pub(super) struct Writer<'a> {
    pub setup: &'a Setup<'a>,
    pub start: &'a Start,
    /// The native name of each piece in play.
    pub names: BTreeMap<usize, String>,
    said: HashSet<String>,
    pub items: Vec<Item>,
    pub warnings: Vec<Fault>,
}

/// Names that are distinct, and that hide none of the words which the rules are written in.
fn names(setup: &Setup) -> BTreeMap<usize, String> {
    let mut taken: HashSet<String> = ["ahead", "arrived"].map(str::to_owned).into();
    let name = |(index, piece): (usize, &PieceType)| {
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
    pub fn new(setup: &'a Setup<'a>, start: &'a Start) -> Self {
        let (names, said) = (names(setup), HashSet::new());
        Writer { setup, start, names, said, items: Vec::new(), warnings: Vec::new() }
    }

    /// Rules that share a statement say it once.
    pub fn say(&mut self, span: Span, text: String) -> Read<()> {
        if !self.said.contains(&text) {
            self.items.push(native::item(&text, span)?);
            self.said.insert(text);
        }
        Ok(())
    }

    /// Says a condition of `rules.variant`, with `words` in the place of its own.
    pub fn apply(&mut self, span: Span, condition: &str, words: &[(&str, &str)]) -> Read<()> {
        library::filled_in(library::condition(condition), words)
            .into_iter()
            .try_for_each(|it| self.say(span, it))
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>) {
        self.warnings.push(Fault::warning(span, message));
    }

    pub fn rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let setup = self.setup;
        setup.in_force.iter().map(|&rule| &setup.rules[rule])
    }

    /// The name of a piece that the rule at `span` needs.
    pub fn name(&self, piece: usize, span: Span) -> Read<String> {
        self.names.get(&piece).cloned().ok_or_else(|| {
            Fault::new(span, format!("`{}` is disabled, or was never added", self.setup.pieces[piece].name))
        })
    }

    pub fn is_royal(&self, piece: usize) -> bool {
        self.rules().any(|rule| matches!(&rule.law, Law::Checkmate(royals) if royals.contains(&piece)))
    }

    /// The squares, as the side whose move it is sees them.
    pub fn zone(&self, zone: &Zone) -> String {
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
}

/// The first and the last index of each run of equal items.
fn runs<T: PartialEq>(items: &[T]) -> impl Iterator<Item = (usize, usize)> {
    items.chunk_by(PartialEq::eq).scan(0, |next, run| {
        *next += run.len();
        Some((*next - run.len(), *next - 1))
    })
}
