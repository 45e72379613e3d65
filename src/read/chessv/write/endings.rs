//! The rules that end a game, and the limits on a kind.

use super::writer::Writer;
use crate::board::Side;
use crate::diagnostic::Fault;
use crate::read::chessv::fault::Read;
use crate::read::chessv::law::Law;
use crate::read::chessv::value::{Symmetry, Zone};

impl Writer<'_> {
    pub(super) fn endings(&mut self) -> Read<()> {
        let has_royal = self.names.keys().any(|&piece| self.is_royal(piece));
        for rule in self.rules() {
            let span = rule.span;
            match &rule.law {
                Law::BareKing if !has_royal => {
                    return Err(Fault::new(
                        span,
                        "`BareKing` is not supported in a game without a royal piece",
                    ));
                }
                Law::BareKing => self.apply(span, "bare-king", &[])?,
                Law::Repetition => self.apply(span, "repetition", &[])?,
                Law::Limit { piece, most } => {
                    let (piece, most) = (self.name(*piece, span)?, most.to_string());
                    self.apply(span, "quantity-limit", &[("subject", &piece), ("most", &most)])?
                }
                Law::Extinction(letters) => {
                    for piece in self.setup.letters(letters)? {
                        self.apply(span, "extinction", &[("subject", &self.name(piece, span)?)])?;
                    }
                }
                Law::Victory { pieces, goal } => {
                    for &piece in pieces {
                        let condition = match self.starts_in(piece, goal) {
                            true => "location-victory-on-arrival",
                            false => "location-victory",
                        };
                        self.apply(
                            span,
                            condition,
                            &[("subject", &self.name(piece, span)?), ("area", &self.zone(goal))],
                        )?;
                    }
                }
                _ => {}
            }
        }
        if !has_royal {
            self.warn(
                self.setup.origin,
                "no piece is royal, so `StalemateResult` decides a game in which a side cannot move",
            );
        }
        match self.setup.picked_rule("StalemateResult") {
            Some((rule, span)) => self.apply(span, &rule.name.text, &[]),
            None => Ok(()),
        }
    }

    fn starts_in(&self, piece: usize, zone: &Zone) -> bool {
        let Zone::Squares(squares) = zone else { return true };
        let (files, ranks) = (self.setup.files, self.setup.ranks);
        self.setup.squares().zip(squares.iter()).filter(|(_, inside)| **inside).any(|((rank, file), _)| {
            let image = match self.setup.symmetry {
                Symmetry::Mirror => (file, ranks - 1 - rank),
                Symmetry::Rotational => (files - 1 - file, ranks - 1 - rank),
                Symmetry::None => (file, rank),
            };
            self.start.at((file, rank)) == Some((piece, Side::White))
                || self.start.at(image) == Some((piece, Side::Black))
        })
    }

    /// `promotions` are the tests for a promotion of each piece, which restarts the count.
    pub(super) fn move_count(&mut self, promotions: &[(usize, String)]) -> Read<()> {
        let mut counts = self.rules().filter_map(|rule| match &rule.law {
            Law::MoveCount { pawns, plies } => Some((pawns, *plies, rule.span)),
            _ => None,
        });
        let Some((pawns, plies, span)) = counts.next() else { return Ok(()) };
        if let Some((.., second)) = counts.next() {
            let fault = Fault::new(second, "a second `Move50Rule` is not supported");
            return Err(fault.help("call `RemoveRule( Move50Rule );` first"));
        }
        if plies < 2 || plies % 2 != 0 {
            return Err(Fault::new(
                span,
                "`HalfMoveCounterThreshold` is supported only as an even number from 2 up",
            ));
        }
        self.say(span, format!("draw on move-count {}", plies / 2))?;
        let mut tests = vec!["capture".to_owned()];
        tests.extend(
            pawns.iter().filter_map(|pawn| self.names.get(pawn)).map(|pawn| format!("mover is {pawn}")),
        );
        tests.extend(promotions.iter().filter(|it| !pawns.contains(&it.0)).map(|it| it.1.clone()));
        self.say(span, format!("progress when {}", tests.join(" or ")))
    }
}
