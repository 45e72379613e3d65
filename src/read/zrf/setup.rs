//! The board and the start position as our statements.

use std::collections::HashSet;

use super::board::player;
use super::form::{Form, Read};
use super::{Game, names};
use crate::board::{Side, fen_board, fen_letter, file_name};

const MAX_IN_STORE: i64 = 10_000;

/// A player and a kind.
type Man = (usize, usize);

#[derive(Default)]
pub(super) struct Setup {
    pub squares: Vec<(usize, Man)>,
    pub stores: Vec<(Man, usize)>,
}

impl Setup {
    pub fn has(&self, man: Man) -> bool {
        self.squares.iter().map(|it| it.1).chain(self.stores.iter().map(|it| it.0)).any(|it| it == man)
    }
}

impl Game<'_> {
    pub fn read_setup(&mut self) -> Read<()> {
        for army in self.sections.find("board-setup").map_or(&[][..], Form::rest) {
            let player = player(army, &self.players)?;
            for list in army.rest() {
                let man = (player, self.kind(list.items()?.first().unwrap_or(list))?);
                let mut places = list.rest().iter();
                while let Some(place) = places.next() {
                    if place.atom() != Some("off") {
                        let square = self.board.square(place)?;
                        self.setup.squares.retain(|it| it.0 != square);
                        self.setup.squares.push((square, man));
                        continue;
                    }
                    let count = places.next().unwrap_or(place).number()?;
                    let before: usize = self.setup.stores.iter().map(|it| it.1).sum();
                    if count < 0 || count + before as i64 > MAX_IN_STORE {
                        return Err(place
                            .fault(format!("there can be from 0 to {MAX_IN_STORE} pieces off the board")));
                    }
                    self.setup.stores.extend((count > 0).then_some((man, count as usize)));
                }
            }
        }
        Ok(())
    }

    /// A kind is royal if it is for each player who starts with one. Otherwise its pieces wear crowns.
    pub fn is_royal(&self, kind: usize) -> bool {
        let royal = self.kinds[kind].royal;
        royal != [false; 2] && (0..2).all(|player| royal[player] || !self.setup.has((player, kind)))
    }

    pub fn write_board(&mut self, at: &Form) {
        let (layout, span) = (&self.layout, at.head_span());
        let mut lines = vec![format!("board {} x {}", layout.files.len(), layout.ranks)];
        if layout.files.iter().enumerate().any(|(file, name)| *name != file_name(file)) {
            lines.push(format!("files {}", layout.files.join(" ")));
        }
        lines.extend((layout.first_rank != 1).then(|| format!("first rank {}", layout.first_rank)));
        let cells = (0..layout.ranks).flat_map(|rank| (0..layout.files.len()).map(move |file| (file, rank)));
        let holes: Vec<_> = cells.filter(|cell| !layout.squares.contains_key(cell)).collect();
        lines.extend((!holes.is_empty()).then(|| format!("holes {}", layout.set(holes))));

        let own_name = |square: usize| &self.board.squares[square].name;
        let (kept, renamed): (Vec<usize>, Vec<usize>) = self
            .board
            .alive()
            .partition(|&square| own_name(square).eq_ignore_ascii_case(&layout.name(square)));
        let mut taken: HashSet<String> = kept.into_iter().map(|square| layout.name(square)).collect();
        let mut rename = |square: usize| {
            let stem = Some(names::square_name(own_name(square)))
                .filter(|it| !it.is_empty())
                .unwrap_or("_".to_owned());
            let mut spellings =
                (1..).map(|count| if count == 1 { stem.clone() } else { format!("{stem}_{count}") });
            let name =
                spellings.find(|name| taken.insert(name.to_lowercase())).expect("numbers never run out");
            format!("{} \"{name}\"", layout.name(square))
        };
        let renamed: Vec<String> = renamed.into_iter().map(&mut rename).collect();
        lines.extend((!renamed.is_empty()).then(|| format!("name squares {}", renamed.join(", "))));
        self.declarations.splice(..0, lines.into_iter().map(|line| (line, span)));
    }

    /// `first` is the player who begins.
    pub fn write_start(&mut self, first: usize, has_hands: bool) {
        let letter = |(player, kind): Man| fen_letter(&self.kinds[kind].letter, Side::BOTH[player]);
        let board = fen_board(self.layout.files.len(), self.layout.ranks, |file, rank| {
            let square = self.layout.squares.get(&(file, rank))?;
            let &(_, (player, kind)) = self.setup.squares.iter().find(|it| it.0 == *square)?;
            let crown = if self.kinds[kind].royal[player] && !self.is_royal(kind) { "^" } else { "" };
            Some(format!("{crown}{}", letter((player, kind))))
        });
        let stores: String =
            self.setup.stores.iter().map(|&(man, count)| letter(man).repeat(count)).collect();
        let hands = if has_hands { format!("[{stores}]") } else { String::new() };
        let span = self.sections.find("board-setup").map_or(self.span, Form::head_span);
        self.declarations.push((format!("start \"{board}{hands} {}\"", ["w", "b"][first]), span));
    }
}
