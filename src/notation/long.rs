//! Moves as problemists write them, with their effects: `d2*e1=Q[+wRa1]`, `Gg3*d6-d2[f1=rR]`.

mod brackets;

pub(super) use brackets::effects;

use super::coordinates::{has_several_stops, waypoints, without_departure};
use crate::board::{Field, Piece, Side};
use crate::engine::{Core, Happening, Move};
use crate::rules::Rules;

/// The same in each of Popeye's languages.
const NEUTRAL: char = 'n';

/// The letters of one language.
#[derive(Clone, Debug)]
pub(crate) struct Alphabet {
    /// By kind.
    pub kinds: Vec<String>,
    pub sides: [char; 2],
    pub royal: char,
    /// The attributes that are written before a piece's letter.
    pub marks: Vec<(Field, char)>,
    /// Whether moves are written as Popeye writes them, which is shorter and need not tell all moves apart.
    pub is_terse: bool,
    pub habits: Vec<Habit>,
}

/// A way of writing that Popeye has only under some conditions.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Habit {
    /// Nothing is said of a piece that is buried.
    SilentBurial,
    /// Nothing is said of a captor that finds no square to return to.
    SilentLoss,
    /// Nothing is said of any effect.
    SilentEffects,
    /// The mover's new side is in brackets: `[=n]`.
    BracketedSide,
    /// The new side of a piece that is reborn is in the same bracket: `[+bPc7=w]`.
    JoinedSide,
    /// A piece that changes is named by its new letter alone, though it is royal or neutral.
    BareKind,
    /// The squares that the game remembers come before the effects: `[Ie5,f4]`.
    Imitators,
    /// The numbers that the game remembers come last, in hundredths: ` (1.09/3)`.
    Budgets,
    /// Castling names both moves: `Ke1-g1/wRh1-f1`.
    SpelledCastling,
    /// A move names the square that its path jumps to: `Sb6-b8-a6`.
    Stops,
    /// A capture en passant ends where an effect sends the captor: `MPd5*f7 ep.`.
    PassantBeyond,
}

impl Habit {
    pub fn named(name: &str) -> Option<Habit> {
        Some(match name {
            "silent-burial" => Habit::SilentBurial,
            "silent-loss" => Habit::SilentLoss,
            "silent-effects" => Habit::SilentEffects,
            "bracketed-side" => Habit::BracketedSide,
            "joined-side" => Habit::JoinedSide,
            "bare-kind" => Habit::BareKind,
            "imitators" => Habit::Imitators,
            "budgets" => Habit::Budgets,
            "spelled-castling" => Habit::SpelledCastling,
            "passant-beyond" => Habit::PassantBeyond,
            "stops" => Habit::Stops,
            _ => return None,
        })
    }
}

impl Alphabet {
    pub fn of(rules: &Rules) -> Alphabet {
        let kinds =
            (0..rules.setting.kinds.len()).map(|kind| rules.setting.letters().of(kind as u8, Side::White));
        let (marks, habits) = Default::default();
        Alphabet { kinds: kinds.collect(), sides: ['w', 'b'], royal: 'r', marks, is_terse: false, habits }
    }

    pub fn piece(&self, piece: Piece, rules: &Rules) -> String {
        let crowned = piece.is_royal() && !rules.setting.kinds[usize::from(piece.kind())].royal;
        let signs = [rules.setting.is_neutral(piece).then_some(NEUTRAL), crowned.then_some(self.royal)];
        let marks: String = signs
            .into_iter()
            .flatten()
            .chain(self.marks_of(piece).flat_map(|it| spelled_out(it, rules)))
            .collect();
        marks + &self.kinds[usize::from(piece.kind())]
    }

    fn marks_of(&self, piece: Piece) -> impl Iterator<Item = (Field, char)> {
        self.marks.iter().copied().filter(move |&(field, _)| piece.get(field) != 0)
    }

    fn colour(&self, piece: Piece, rules: &Rules) -> char {
        match &rules.setting.players {
            Some(players) => players.0[players.owner(piece)].letter,
            None if rules.setting.is_neutral(piece) => NEUTRAL,
            None => self.sides[piece.side() as usize],
        }
    }

    pub fn owned(&self, piece: Piece, rules: &Rules) -> String {
        let side = Some(self.colour(piece, rules)).filter(|&it| it != NEUTRAL);
        side.into_iter().chain(self.piece(piece, rules).chars()).collect()
    }
}

/// An attribute of several words has a letter for each: `hn` for `half-neutral`.
fn spelled_out((field, initial): (Field, char), rules: &Rules) -> impl Iterator<Item = char> {
    let names = rules.attributes.iter().filter(move |it| it.field == Some(field));
    [initial]
        .into_iter()
        .chain(names.flat_map(|it| it.name.split('-').skip(1)).filter_map(|it| it.chars().next()))
}

/// A pawn goes without its letter.
pub(super) fn is_pawn(piece: Piece, rules: &Rules) -> bool {
    rules.setting.kinds[usize::from(piece.kind())].letter == "P" && !piece.is_royal()
}

pub(super) fn is_short(mv: Move, rules: &Rules) -> bool {
    rules.setting.is_short(mv.from, mv.via[0])
}

/// The king's arrival, for a castling that has a choice of them.
pub(super) fn stop(mv: Move, king: Piece, rules: &Rules) -> String {
    if has_several_stops(mv, king.side(), rules) { rules.board().name(mv.to) } else { String::new() }
}

pub(crate) fn write(mv: Move, core: &mut dyn Core, rules: &Rules, alphabet: &Alphabet) -> String {
    let (board, mover) = (rules.board(), core.at(mv.from));
    if alphabet.is_terse
        && let Some(text) = with_second_piece(mv, core, rules, alphabet)
    {
        return text;
    }
    let effects = effects(mv, core, rules, alphabet);
    if let Some(text) = without_departure(mv, rules) {
        return text + &effects;
    }
    if mv.is_castling() {
        return format!(
            "{}{}{effects}",
            if is_short(mv, rules) { "0-0" } else { "0-0-0" },
            stop(mv, mover, rules)
        );
    }
    let is_bare =
        is_pawn(mover, rules) && alphabet.piece(mover, rules) == alphabet.kinds[usize::from(mover.kind())];
    let mut text = if is_bare { String::new() } else { alphabet.piece(mover, rules) };
    text += &board.name(mv.from);
    if mv.is_en_passant()
        && alphabet.habits.contains(&Habit::PassantBeyond)
        && let [(Happening::Sent { from, to, .. }, _), rest @ ..] = &core.happenings(mv)[..]
        && *from == mv.to
    {
        return format!(
            "{text}*{} ep.{}",
            board.name(*to),
            brackets::written(mv, rest.to_vec(), rules, alphabet)
        );
    }
    if alphabet.is_terse && mv.is_en_passant() && mv.is(Move::CONTINUED) && core.at(mv.to).exists() {
        return format!("{text}*{}{effects}", board.name(mv.to));
    }
    let jump = || alphabet.habits.contains(&Habit::Stops).then(|| core.stop(mv)).flatten();
    if let Some(stop) = mv.is(Move::FROM_ORIGIN).then_some(mv.via[1]).or_else(jump) {
        text = format!("{text}-{}", board.name(stop));
    }
    for square in waypoints(mv) {
        text = format!("{text}*{}", board.name(square));
    }
    let takes = ends_in_capture(mv, core)
        || (rules.effects_capture && waypoints(mv).next().is_none() && core.is_capture(mv));
    let joint = if takes { '*' } else { '-' };
    format!("{text}{joint}{}{}{effects}", board.name(mv.to), if mv.is_en_passant() { " ep." } else { "" })
}

/// A move whose path carries another piece: `Ka1<->Kh8` if they change places, or else `Ke1-g1/wRh1-f1`.
fn with_second_piece(mv: Move, core: &mut dyn Core, rules: &Rules, alphabet: &Alphabet) -> Option<String> {
    let is_spelled = alphabet.habits.contains(&Habit::SpelledCastling);
    let (mover, name) = (core.at(mv.from), |square| rules.board().name(square));
    let mut happenings =
        (mv.script_number() != 0 || mv.is_castling() && is_spelled).then(|| core.happenings(mv))?;
    let (piece, from, to) = match happenings.first() {
        _ if mv.is_castling() => (core.at(mv.via[0]), mv.via[0], mv.via[1]),
        Some(&(Happening::Sent { piece, from, to }, _)) => {
            happenings.remove(0);
            (piece, from, to)
        }
        _ => return None,
    };
    let first = alphabet.piece(mover, rules) + &name(mv.from);
    let effects = brackets::written(mv, happenings, rules, alphabet);
    if (from, to) == (mv.to, mv.from) {
        return Some(format!("{first}<->{}{}{effects}", alphabet.piece(piece, rules), name(from)));
    }
    let second = alphabet.owned(piece, rules) + &name(from);
    is_spelled.then(|| format!("{first}-{}/{second}-{}{effects}", name(mv.to), name(to)))
}

pub(super) fn ends_in_capture(mv: Move, core: &mut dyn Core) -> bool {
    if mv.script_number() != 0 {
        return core.is_capture(mv);
    }
    let occupied = core.at(mv.to).exists() && mv.to != mv.from && waypoints(mv).all(|square| square != mv.to);
    !mv.is(Move::CONTINUED) && (mv.is_en_passant() || occupied)
}
