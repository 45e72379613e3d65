//! The castlings of a game, from the variable `Castling` and from a script's own calls.

use super::fault::Read;
use super::law::{Castling, Law};
use super::library;
use super::setup::Setup;
use super::start::{Start, square_name};
use super::value::{Call, Given};
use crate::board::Side;
use crate::diagnostic::{Fault, either};
use crate::ir::{Name, Statement};

const MAX_CASTLINGS: usize = 200;

impl Setup<'_> {
    pub fn base_castling(&mut self, start: &Start) -> Read<()> {
        let Some((rule, span)) = self.picked_rule("Castling") else { return Ok(()) };
        let option =
            self.choice("Castling").and_then(|it| it.picked.as_ref()).map_or("", |it| &it.name).to_owned();
        let (king, inset) = (self.variable("CastlingType").piece()?, usize::from(option.starts_with("2R")));
        let (files, usual) = (self.files, self.files / 2);
        let mut castlings = Vec::new();
        for (side, rank) in [(Side::White, inset), (Side::Black, self.ranks - 1 - inset)] {
            let mut homes = vec![(files - 1 - usual, rank), (usual, rank)];
            homes.dedup();
            let Some(&(home, _)) = homes.iter().find(|&&home| start.at(home) == Some((king, side))) else {
                let (name, homes) = (&self.pieces[king].name, either(homes.into_iter().map(square_name)));
                let fault = Fault::new(span, format!("`{option}` castling needs {side}'s {name} on {homes}"));
                return Err(fault
                    .label(start.span, "in this position")
                    .help("`Castling = \"None\";` turns it off"));
            };
            let square = |name: &Name| {
                let file = usize::from(name.text.as_bytes()[0] - b'a');
                (if home == usual { file } else { files - 1 - file }, rank)
            };
            for statement in library::statements(rule) {
                let Statement::Castle(castle) = statement else { continue };
                let [king, partner] =
                    [&castle.king, &castle.partner].map(|it| [square(&it.from.0), square(&it.to)]);
                castlings.push(Castling { side, king, partner, letter: None, span });
            }
            if has_slip((self.files, self.ranks), &option, home) {
                let message =
                    format!("`{option}` castling follows the other boards here; ChessV has a slip in it");
                self.warn(Fault::warning(span, message));
            }
        }
        // Only a flexible castling has several ends on one wing.
        self.enact(Law::Castling { flexible: castlings.len() > 4, castlings, range: None }, span)
    }

    /// `CastlingMove` or `FlexibleCastlingMove`, which add to the latest rule for castling.
    pub fn add_castling(&mut self, call: &Call) -> Read<()> {
        let is_flexible = call.name.text.starts_with("Flexible");
        let side = match call[0].number()? {
            0 => Side::White,
            1 => Side::Black,
            _ => return Err(call[0].fault("the player is 0 for White or 1 for Black")),
        };
        let (from, to, partner) = (self.square(&call[1])?, self.square(&call[2])?, self.square(&call[3])?);
        let letter = Some(call[if is_flexible { 4 } else { 5 }].text()?.to_string());
        let mut ends = Vec::new();
        if is_flexible {
            let onto = call.optional(5, Given::truth)? == Some(true);
            let (way, reach) = (if to.0 > from.0 { 1 } else { -1 }, partner.0 as isize - from.0 as isize);
            let (first, last) = (to.0.abs_diff(from.0) as isize, reach * way - isize::from(!onto));
            if first == 0 || first > reach * way {
                return Err(call[2].fault("the king's first stop must lie on the way to its partner"));
            }
            let along = |steps: isize| (from.0.saturating_add_signed(steps * way), to.1);
            ends.extend((first..=last.max(first)).map(|steps| (along(steps), along(steps - 1))));
        } else {
            ends.push((to, self.square(&call[4])?));
        }
        if [to, partner, ends[0].1].iter().any(|square| square.1 != from.1) {
            return Err(Fault::new(call.span, "castling that leaves the king's rank is not supported"));
        }
        let latest =
            self.in_force.iter().rfind(|&&rule| matches!(self.rules[rule].law, Law::Castling { .. }));
        match latest.map(|&rule| &mut self.rules[rule].law) {
            Some(Law::Castling { flexible, castlings, .. }) if *flexible == is_flexible => {
                if castlings.len() > MAX_CASTLINGS {
                    return Err(Fault::new(
                        call.span,
                        format!("a game has at most {MAX_CASTLINGS} castlings"),
                    ));
                }
                castlings.extend(ends.into_iter().map(|(to, partner_to)| Castling {
                    side,
                    king: [from, to],
                    partner: [partner, partner_to],
                    letter: letter.clone(),
                    span: call.span,
                }));
                Ok(())
            }
            _ => {
                let opener = if is_flexible { "AddFlexibleCastlingRule" } else { "AddCastlingRule" };
                Err(Fault::new(call.name.span, format!("`{}` needs `{opener}()` before it", call.name)))
            }
        }
    }
}

/// The options whose squares in ChessV depart from the pattern of all the others.
fn has_slip(size: (usize, usize), option: &str, king_file: usize) -> bool {
    match (size, king_file) {
        ((10, 10), 4) => option == "Standard" || option == "2R Standard",
        ((10, 10), _) => option.ends_with("Flexible") && option != "2R Flexible",
        ((11, 8), _) => option == "Close-Rook Flexible",
        _ => false,
    }
}
