//! Moves as Zillions saves them: `Pawn e7 x d8 = Queen`, `King e1 - g1 Rook h1 - f1`, `White Stone c3`.
//!
//! Such a line lists what happens on the board, so it means the legal move that leaves the same board.

use crate::board::{Kind, Set, Square};
use crate::engine::{Core, Move};
use crate::read::{slug, square_name};
use crate::rules::Rules;

#[derive(Default)]
pub(super) struct Record {
    pub legs: Vec<(Square, Square)>,
    captures: Vec<Square>,
    /// The kinds that are dropped on squares, or that the pieces there become.
    pub arrivals: Vec<(Square, Kind)>,
}

fn kind(word: &str, rules: &Rules) -> Option<Kind> {
    let stem = slug(word, "the");
    // The reader adds to a name that our language cannot use as it is.
    let names = [stem.clone(), format!("{stem}-piece"), format!("n{stem}-piece")];
    rules.setting.kinds.iter().position(|kind| names.contains(&kind.name)).map(|kind| kind as Kind)
}

/// `None` if the text is not in this notation.
pub(super) fn record(text: &str, rules: &Rules) -> Option<Record> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut rest = if let ["partial", _, rest @ ..] = &words[..] { rest } else { &words[..] };
    let square = |word: &str| rules.board().find(&square_name(word));
    let (mut record, mut latest) = (Record::default(), None);
    while !rest.is_empty() {
        rest = match *rest {
            ["@", _, _, _, ref rest @ ..] => rest,
            ["x", at, ref rest @ ..] => {
                record.captures.push(square(at)?);
                rest
            }
            // A name that is no kind's is a player's, whom the rules know only as a side.
            ["=", name, "on", at, ref rest @ ..] => {
                record.arrivals.extend(Some(square(at)?).zip(kind(name, rules)));
                rest
            }
            ["=", name, ref rest @ ..] => {
                record.arrivals.extend(latest.zip(kind(name, rules)));
                rest
            }
            [name, from, "-" | "x", to, ref rest @ ..] if kind(name, rules).is_some() => {
                record.legs.push((square(from)?, square(to)?));
                latest = square(to);
                rest
            }
            [_, name, at, ref rest @ ..] => {
                record.arrivals.push((square(at)?, kind(name, rules)?));
                latest = square(at);
                rest
            }
            _ => return None,
        };
    }
    Some(record).filter(|_| words.len() > 1)
}

/// The legal move that a record means, if there is one.
pub(super) fn read(record: &Record, core: &mut dyn Core, rules: &Rules) -> Option<Move> {
    let kinds = |core: &dyn Core| {
        let at = |square| Some(core.at(square)).filter(|piece| piece.is_man()).map(|piece| piece.kind());
        (0..rules.board().size() as Square).map(at).collect::<Vec<_>>()
    };
    let before = kinds(core);
    let mut after = before.clone();
    for &square in record.legs.iter().map(|leg| &leg.0).chain(&record.captures) {
        after[usize::from(square)] = None;
    }
    for &(from, to) in &record.legs {
        after[usize::from(to)] = Some(before[usize::from(from)]?);
    }
    record.arrivals.iter().for_each(|&(square, kind)| after[usize::from(square)] = Some(kind));

    let mut moves = Vec::new();
    core.legal_moves(&mut moves);
    let named = crate::board::Wide::gather(
        record.legs.iter().map(|leg| leg.1).chain(record.arrivals.iter().map(|it| it.0)),
    );
    moves.retain(|&mv| {
        core.play(mv);
        let fits = kinds(core) == after && !mv.is(Move::PASS);
        core.undo();
        fits
    });
    // Like pieces that change places leave the same board as others do.
    moves.into_iter().max_by_key(|mv| (record.legs.contains(&(mv.from, mv.to)), named.has(mv.to)))
}
