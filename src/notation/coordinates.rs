//! Moves in coordinates, as in UCI: `e2e4`, `e7e8q`, `g3d6f6`, `e1e2/q`.

use crate::board::{Kind, NOWHERE, Set, Side, Square};
use crate::engine::{Compiled, Core, Move};
use crate::rules::Rules;

/// The squares on which a move captures before its last.
pub(super) fn waypoints(mv: Move) -> impl Iterator<Item = Square> {
    let count = if mv.is(Move::TAKES) { 2 } else { usize::from(mv.is(Move::CONTINUED)) };
    mv.via.into_iter().take(count).filter(|&square| square != NOWHERE)
}

/// One of a move's choices.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Choice {
    /// What a piece that is placed promotes to.
    Promotion(Kind),
    Kind(Kind),
    Square(Square),
    Declined,
}

/// Without those at the end that are declined, which go unsaid.
pub(crate) fn choices(mv: Move) -> Vec<Choice> {
    let decode = |choice: u16| match choice {
        Move::DECLINED => Choice::Declined,
        Move::CHOSEN_SQUARE.. => Choice::Square(choice - Move::CHOSEN_SQUARE),
        Move::CHOSEN_KIND.. => Choice::Kind((choice - Move::CHOSEN_KIND) as Kind),
        _ => Choice::Promotion((choice - 1) as Kind),
    };
    let mut all: Vec<Choice> = mv.choices.into_iter().take_while(|&choice| choice != 0).map(decode).collect();
    while all.pop_if(|it| *it == Choice::Declined).is_some() {}
    all
}

pub(crate) fn write(mv: Move, core: &mut dyn Core, game: &Compiled) -> String {
    let (rules, mover) = (&game.rules, core.at(mv.from));
    let (board, letters) = (rules.board(), rules.setting.letters());
    let mut choices = choices(mv);
    // A square that is chosen for a kind goes unsaid if the move sets out from it. So may a castling's partner.
    let entry = match choices[..] {
        [Choice::Kind(_), Choice::Square(square)]
            if square == mv.from
                || (mv.is_castling()
                    && square == mv.via[0]
                    && !has_several_stops(mv, core.turn(), rules)) =>
        {
            choices.pop().map(|_| square)
        }
        _ => None,
    };
    let mut text = if let Some(drop) = drop(mv, rules) {
        drop
    } else if let Some(partner) = entry.filter(|&it| it != mv.from) {
        board.name(partner) + &board.name(mv.from)
    } else if mv.is(Move::PASS) {
        // Spelled as the king, or else the first piece, going nowhere.
        let own = (0..board.size() as Square)
            .filter(|&it| core.at(it).is_man() && core.at(it).side() == core.turn());
        let square = own.min_by_key(|&it| !core.at(it).is_royal()).unwrap_or(0);
        if has_plain_move(core, square, square) { "pass".to_owned() } else { board.name(square).repeat(2) }
    } else {
        let is_ours = |square| rules.setting.home(mv.from).is_none_or(|player| player.home.has(square));
        // A castling that could be mistaken for another move of the king names the partner's square.
        let confusable = mv.is_castling()
            && (mv.from.abs_diff(mv.to) <= 1
                || game.graphs[mover.sided_kind()].connects(mv.from, mv.to)
                || rules
                    .castlings(core.turn())
                    .iter()
                    .any(|it| it.king.from != mv.from && is_ours(it.king.from))
                || (!rules.borrowings.is_empty() && has_plain_move(core, mv.from, mv.to)));
        let partner = confusable.then_some(mv.via[0]);
        let mut needs_stop =
            || has_several_stops(mv, core.turn(), rules) || has_plain_move(core, mv.from, mv.via[0]);
        let arrival = (!confusable || needs_stop()).then_some(mv.to);
        let squares = || [mv.from].into_iter().chain(waypoints(mv)).chain(partner).chain(arrival);
        // Names of the author's own might run together.
        let joint = if squares().any(|square| board.square_names.contains_key(&square)) { "-" } else { "" };
        squares().map(|square| board.name(square)).collect::<Vec<_>>().join(joint)
    };
    if let Some(kind) = mv.promoted_kind().filter(|&kind| kind != mover.kind()) {
        let unpromoted = |kind: Kind| rules.setting.unpromoted[usize::from(kind)];
        let letter = letters.of(kind, Side::Black);
        text += if unpromoted(kind) == mover.kind() {
            "+"
        } else if unpromoted(mover.kind()) == kind {
            "-"
        } else {
            &letter
        };
    }
    text += &variation(mv);
    // A letter alone would be taken for a promotion, if the piece has any.
    let is_bare = mover.is_man()
        && mv.script_number() <= 1
        && mv.promotion == 0
        && rules.promotions[usize::from(mover.kind())].is_empty();
    for (index, choice) in choices.into_iter().enumerate() {
        text += &match choice {
            Choice::Square(square) => format!(",{}{}", board.name(mv.to), board.name(square)),
            Choice::Kind(kind) if index == 0 && is_bare => letters.of(kind, Side::Black),
            Choice::Kind(kind) | Choice::Promotion(kind) => format!("/{}", letters.of(kind, Side::Black)),
            Choice::Declined => "/-".to_owned(),
        };
    }
    text + twin_mark(mv, core)
}

/// Tells a move that puts a piece down on a square from the capture after which a rule chooses that square.
pub(super) fn twin_mark(mv: Move, core: &mut dyn Core) -> &'static str {
    let mut moves = Vec::new();
    if mv.is(Move::UNLOAD) {
        core.moves_from(mv.from, &mut moves);
    }
    if moves.contains(&Move { flags: mv.flags & !Move::UNLOAD, ..mv }) { "/2" } else { "" }
}

/// Whether `write` spells a move the same in every position that has it.
#[cfg(feature = "wasm")]
pub(crate) fn is_constant(mv: Move) -> bool {
    !mv.is(Move::PASS) && !mv.is_castling() && mv.promoted_kind().is_none() && mv.choices[0] == 0
}

/// Whether a legal move that is no castling is spelled with just these two squares.
fn has_plain_move(core: &mut dyn Core, from: Square, to: Square) -> bool {
    let mut moves = Vec::new();
    core.moves_from(from, &mut moves);
    moves.into_iter().any(|mv| mv.to == to && !mv.is_castling() && waypoints(mv).next().is_none())
}

/// Whether the king of a castling could stop elsewhere with the same partner.
pub(super) fn has_several_stops(mv: Move, side: Side, rules: &Rules) -> bool {
    rules
        .castlings(side)
        .iter()
        .any(|it| (it.king.from, it.partner.from) == (mv.from, mv.via[0]) && it.king.to != mv.to)
}

/// `/2` for the second of several moves that differ only in what their paths do.
fn variation(mv: Move) -> String {
    if mv.script_number() > 1 { format!("/{}", mv.script_number()) } else { String::new() }
}

/// `P@e4`, which is the same in every notation.
pub(super) fn drop(mv: Move, rules: &Rules) -> Option<String> {
    let letter = || rules.setting.letters().of(mv.via[1] as Kind, Side::White);
    mv.is(Move::DROP).then(|| format!("{}@{}", letter(), rules.board().name(mv.to)))
}

/// A drop or a pass, in SAN and the long notation.
pub(super) fn without_departure(mv: Move, rules: &Rules) -> Option<String> {
    drop(mv, rules).or(mv.is(Move::PASS).then(|| "pass".to_owned()))
}

/// The variation and what effects chose, in SAN and the long notation: `,e5`, `/H`, or after castling `/He1`.
pub(super) fn chosen_squares(mv: Move, rules: &Rules) -> String {
    let (mut text, mut follows_kind) = (variation(mv), false);
    for choice in choices(mv) {
        text += &match choice {
            Choice::Square(square) if follows_kind && square == mv.from && !mv.is_castling() => String::new(),
            Choice::Square(square) => {
                format!("{}{}", if follows_kind { "" } else { "," }, rules.board().name(square))
            }
            Choice::Kind(kind) => format!("/{}", rules.setting.letters().of(kind, Side::White)),
            Choice::Declined => "/-".to_owned(),
            Choice::Promotion(_) => String::new(),
        };
        follows_kind = matches!(choice, Choice::Kind(_));
    }
    text
}
