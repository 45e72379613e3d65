//! Castlings, each with the pieces that start on its squares.

use super::writer::Writer;
use crate::board::Side;
use crate::diagnostic::Fault;
use crate::read::chessv::fault::Read;
use crate::read::chessv::law::{Castling, Law};
use crate::read::chessv::start::square_name;
use crate::read::chessv::value::Given;

impl<'a> Writer<'a> {
    fn all_castlings(&self) -> impl Iterator<Item = &'a Castling> + use<'a> {
        self.rules().flat_map(|rule| {
            if let Law::Castling { castlings, .. } = &rule.law { &castlings[..] } else { &[] }
        })
    }

    pub(super) fn castles(&self, piece: usize) -> bool {
        self.all_castlings()
            .any(|castling| self.start.at(castling.king[0]).is_some_and(|king| king.0 == piece))
    }

    pub(super) fn castlings(&mut self) -> Read<()> {
        for rule in self.rules() {
            let Law::Castling { castlings, range, .. } = &rule.law else { continue };
            for castling in castlings {
                if let Some(letter) = &castling.letter
                    && castlings.iter().any(|it| it.letter == castling.letter && !it.shares_right(castling))
                {
                    let message = format!("two castlings that share the right `{letter}` are not supported");
                    return Err(Fault::new(castling.span, message));
                }
                if self.is_granted(castling) && self.is_in_range(castling, castlings, range)? {
                    self.castling(castling)?;
                }
            }
        }
        Ok(())
    }

    /// Whether the start position has its right. The base game's go by the wing or by the partner's file.
    fn is_granted(&self, castling: &Castling) -> bool {
        let Some(rights) = &self.start.rights else { return true };
        if let Some(letter) = &castling.letter {
            return rights.contains(letter);
        }
        let wing = if castling.partner[0] > castling.king[0] { b'k' } else { b'q' };
        let cased =
            |letter: u8| if castling.side == Side::White { letter.to_ascii_uppercase() } else { letter };
        [wing, b'a' + castling.partner[0].0 as u8].iter().any(|&it| rights.contains(char::from(cased(it))))
    }

    /// ChessV counts the king's own square towards `MaxSlideRange`, and always allows the first stop.
    fn is_in_range(&mut self, castling: &Castling, all: &[Castling], range: &Option<Given>) -> Read<bool> {
        let Some(range) = range else { return Ok(true) };
        let (most, distance) = (range.number()?, castling.distance() as i32);
        let is_first =
            all.iter().all(|it| !it.shares_right(castling) || it.distance() >= castling.distance());
        if distance == most && !is_first {
            self.warn(
                range.span,
                format!("as in ChessV, this lets the king go {} squares and not {most}", most - 1),
            );
        }
        Ok(is_first || distance < most)
    }

    fn castling(&mut self, castling: &Castling) -> Read<()> {
        let Castling { side, king, partner, span, .. } = *castling;
        let own = |square| self.start.at(square).filter(|man| man.1 == side).map(|man| man.0);
        let (Some(king_kind), Some(partner_kind)) = (own(king[0]), own(partner[0])) else {
            let square = square_name(if own(king[0]).is_none() { king[0] } else { partner[0] });
            self.warn(span, format!("{side} starts with no piece on {square}, so that castling is left out"));
            return Ok(());
        };
        if !self.is_royal(king_kind) && self.names.keys().any(|&it| self.is_royal(it)) {
            return Err(Fault::new(
                span,
                "castling by a piece that is not royal is not supported beside one that is",
            ));
        }
        let ([from, to], [partner_from, partner_to]) = (king.map(square_name), partner.map(square_name));
        let (king_name, partner_name) = (&self.names[&king_kind], &self.names[&partner_kind]);
        let only = if side == Side::White { "white" } else { "black" };
        let text = format!(
            "castle {king_name} {from} to {to} with {partner_name} {partner_from} to {partner_to} only {only}"
        );
        self.say(span, text)?;

        // ChessV wants the squares between the two ways empty as well.
        let [left, right] = {
            let mut ways = [king, partner].map(|[from, to]| (from.0.min(to.0), from.0.max(to.0)));
            ways.sort_unstable();
            ways
        };
        if left.1 + 1 < right.0 {
            let [first, last] = [left.1 + 1, right.0 - 1].map(|file| square_name((file, king[0].1)));
            let which = format!("to is {to} and partner.square is {partner_from}");
            self.say(span, format!("forbid castling when {which} and (occupied & {first}..{last}) exists"))?;
        }
        Ok(())
    }
}
