//! Moves as problemists write them, with their effects: `d2*e1=Q[+wRa1]`, `Gg3*d6-d2[f1=rR]`.

use super::coordinates::{chosen_squares, has_several_stops, waypoints, without_departure};
use crate::board::{Field, Piece, Side};
use crate::engine::{Core, Happening, Move};
use crate::rules::Rules;

/// The letters of one language.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    /// By kind.
    pub kinds: Vec<String>,
    pub sides: [char; 2],
    pub royal: char,
    /// The attributes that are written before a piece's letter.
    pub marks: Vec<(Field, char)>,
    /// Whether a capture en passant that goes on to the victim's square is written as a plain capture.
    pub is_terse: bool,
}

impl Alphabet {
    pub fn of(rules: &Rules) -> Alphabet {
        let kinds =
            (0..rules.setting.kinds.len()).map(|kind| rules.setting.letters().of(kind as u8, Side::White));
        Alphabet { kinds: kinds.collect(), sides: ['w', 'b'], royal: 'r', marks: Vec::new(), is_terse: false }
    }

    pub fn piece(&self, piece: Piece, rules: &Rules) -> String {
        let crowned = piece.is_royal() && !rules.setting.kinds[usize::from(piece.kind())].royal;
        let marks: String = crowned.then_some(self.royal).into_iter().chain(self.marks_of(piece)).collect();
        marks + &self.kinds[usize::from(piece.kind())]
    }

    fn marks_of(&self, piece: Piece) -> impl Iterator<Item = char> {
        self.marks.iter().filter(move |(field, _)| piece.get(*field) != 0).map(|&(_, mark)| mark)
    }

    pub fn owned(&self, piece: Piece, rules: &Rules) -> String {
        format!("{}{}", self.sides[piece.side() as usize], self.piece(piece, rules))
    }
}

/// A pawn goes without its letter.
pub(super) fn is_pawn(piece: Piece, rules: &Rules) -> bool {
    rules.setting.kinds[usize::from(piece.kind())].letter == "P" && !piece.is_royal()
}

/// Whether a castling is on the wing of the higher files.
pub(super) fn is_short(mv: Move) -> bool {
    mv.via[0] > mv.from
}

/// The king's arrival, for a castling that has a choice of them.
pub(super) fn stop(mv: Move, king: Piece, rules: &Rules) -> String {
    if has_several_stops(mv, king.side(), rules) { rules.board().name(mv.to) } else { String::new() }
}

pub(crate) fn write(mv: Move, core: &mut dyn Core, rules: &Rules, alphabet: &Alphabet) -> String {
    let (board, mover) = (rules.board(), core.at(mv.from));
    let effects = effects(mv, core, rules, alphabet);
    if let Some(text) = without_departure(mv, rules) {
        return text + &effects;
    }
    if mv.is_castling() {
        return format!("{}{}{effects}", if is_short(mv) { "0-0" } else { "0-0-0" }, stop(mv, mover, rules));
    }
    let is_bare = is_pawn(mover, rules) && alphabet.marks_of(mover).next().is_none();
    let mut text = if is_bare { String::new() } else { alphabet.piece(mover, rules) };
    text += &board.name(mv.from);
    if alphabet.is_terse && mv.is_en_passant() && mv.is(Move::CONTINUED) && core.at(mv.to).exists() {
        return format!("{text}*{}{effects}", board.name(mv.to));
    }
    if mv.is(Move::FROM_ORIGIN) {
        text = format!("{text}-{}", board.name(mv.via[1]));
    }
    for square in waypoints(mv) {
        text = format!("{text}*{}", board.name(square));
    }
    let joint = if ends_in_capture(mv, core) { '*' } else { '-' };
    format!("{text}{joint}{}{}{effects}", board.name(mv.to), if mv.is_en_passant() { " ep." } else { "" })
}

pub(super) fn ends_in_capture(mv: Move, core: &mut dyn Core) -> bool {
    if mv.script_number() != 0 {
        return core.is_capture(mv);
    }
    let occupied = core.at(mv.to).exists() && mv.to != mv.from && waypoints(mv).all(|square| square != mv.to);
    !mv.is(Move::CONTINUED) && (mv.is_en_passant() || occupied)
}

/// As they happen, except that a bystander's change comes before the rebirths on other squares.
fn in_printed_order(mut happenings: Vec<Happening>) -> Vec<Happening> {
    for index in 1..happenings.len() {
        if let Happening::Changed { square, is_mover: false, .. } = happenings[index] {
            let is_elsewhere = |it: &&Happening| matches!(it, Happening::Placed(_, to) | Happening::Buried(_, to) | Happening::Sent { to, .. } if *to != square);
            let rebirths = happenings[..index].iter().rev().take_while(is_elsewhere).count();
            happenings[index - rebirths..=index].rotate_right(1);
        }
    }
    happenings
}

/// The promotion, then each effect in brackets.
pub(super) fn effects(mv: Move, core: &mut dyn Core, rules: &Rules, alphabet: &Alphabet) -> String {
    let name = |square| rules.board().name(square);
    let (piece, owned) = (|piece| alphabet.piece(piece, rules), |piece| alphabet.owned(piece, rules));
    let mut text = String::new();
    // Whether the last bracket is about a piece that has just been put somewhere.
    let mut landed = false;
    let happenings = core.happenings(mv).into_iter().map(|it| it.0);
    let is_on_board = |it: &Happening| !matches!(it, Happening::Held(..) | Happening::Remembered(_));
    let happenings = in_printed_order(happenings.filter(is_on_board).collect());
    for (index, &happening) in happenings.iter().enumerate() {
        match happening {
            // A piece that takes another's place is news enough.
            Happening::Removed(_, square) if matches!(happenings.get(index + 1), Some(&Happening::Placed(_, it)) if it == square) =>
                {}
            // The mark on a piece already says that it goes when it captures.
            Happening::Removed(old, square) if square == mv.to && alphabet.marks_of(old).next().is_some() => {
            }
            Happening::Held(..) | Happening::Remembered(_) => {}
            Happening::Promoted(new) if landed => {
                text.insert_str(text.len() - 1, &format!("={}", piece(new)))
            }
            Happening::Promoted(new) => text += &format!("={}", piece(new)),
            Happening::Placed(new, square) | Happening::Surfaced(new, square) => {
                text += &format!("[+{}{}]", owned(new), name(square))
            }
            Happening::Buried(old, square) => text += &format!("[+{}{}->v]", owned(old), name(square)),
            Happening::Removed(old, square) => text += &format!("[-{}{}]", owned(old), name(square)),
            Happening::Sent { piece, from, to } => {
                text += &format!("[{}{}->{}]", owned(piece), name(from), name(to))
            }
            Happening::Changed { old, new, square, is_mover } => {
                let change = match (
                    old.side() != new.side(),
                    old.kind() != new.kind() || old.get(Field::ROYAL) != new.get(Field::ROYAL),
                ) {
                    (true, _) => alphabet.sides[new.side() as usize].to_string(),
                    (_, true) => piece(new),
                    _ => continue,
                };
                text += &if is_mover && !text.ends_with(']') {
                    format!("={change}")
                } else {
                    format!("[{}={change}]", name(square))
                };
            }
        }
        landed =
            matches!(happening, Happening::Placed(..) | Happening::Surfaced(..) | Happening::Sent { .. });
    }
    text + &chosen_squares(mv, rules)
}
