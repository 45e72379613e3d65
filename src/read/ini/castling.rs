//! The castlings that a section's start position allows.

use super::config::{SIDES, by_side, square};
use super::pieces::name;
use super::rules::{Said, Writer};

impl Writer<'_> {
    /// Declares a side's castlings, and returns the rights that it starts with.
    pub fn castlings(
        &mut self,
        side: usize,
        board: &str,
        asked: &str,
    ) -> Result<String, crate::diagnostic::Fault> {
        let config = self.config;
        let (files, ranks) = config.size();
        let own_rank = config.number("castlingRank", 1).clamp(1, ranks);
        let rank = if side == 0 { own_rank } else { ranks + 1 - own_rank };
        let row = cells(board.split(['/', '[']).nth(ranks - rank).unwrap_or(""), files);
        let cased = |letter: char| if side == 0 { letter.to_ascii_uppercase() } else { letter };
        let type_on = |file: usize| {
            config
                .types
                .iter()
                .find(|it| row.get(file - 1) == Some(&cased(it.letter)))
                .map(|it| it.key.as_str())
        };
        let Some(&king) = config.list(&format!("castlingKingPiece{}", SIDES[side]), "king").first() else {
            return Ok(String::new());
        };
        let rooks = config.list(&format!("castlingRookPieces{}", SIDES[side]), "rook");
        let usual = config.number("castlingKingFile", 5);
        let kings: Vec<usize> = (1..=files).filter(|&file| type_on(file) == Some(king)).collect();
        let (from, dropped) =
            (if let [only] = kings[..] { only } else { usual }, config.on("castlingDroppedPiece"));

        let mut rights = String::new();
        for (wing, key, default, way) in [('k', "Kingside", 7, 1), ('q', "Queenside", 3, -1isize)] {
            let to = config.number(&format!("castling{key}File"), default);
            let corner = config
                .number(&format!("castlingRook{key}File"), if way > 0 { files } else { 1 })
                .clamp(1, files);
            let mut inwards: Vec<usize> = if way > 0 {
                (from + 1..=corner).rev().collect()
            } else {
                (corner..from.min(files + 1)).collect()
            };
            inwards.retain(|&file| type_on(file).is_some_and(|it| rooks.contains(&it)));
            let letter = |file: usize| cased(char::from(b'a' + file as u8 - 1));
            let named = inwards.iter().find(|&&file| asked.contains(letter(file)));
            let partner = named
                .or(inwards.first().filter(|_| asked.contains(cased(wing))))
                .filter(|_| kings.contains(&from));
            if (partner.is_none() && !dropped)
                || !(2..=files).contains(&to.saturating_add_signed((way < 0).into()))
                || to > files
            {
                continue;
            }
            let Some(rook) = partner.and_then(|&file| type_on(file)).or(rooks.first().copied()) else {
                continue;
            };
            let at = |file: usize| square((file, rank));
            let span = |first, last| format!("{}..{}", at(first), at(last));
            let (king_from, rook_from) = match config.on("chess960") {
                true => (span(1, files), span(1, files)),
                false => (at(from), at(*partner.unwrap_or(&corner))),
            };
            let (king, rook, rook_to) = (name(king), name(rook), at(to.saturating_add_signed(-way)));
            self.say(
                "castling",
                format!(
                    "castle {king} {king_from} to {} with {rook} {rook_from} to {rook_to} only {}",
                    at(to),
                    SIDES[side]
                ),
            )?;
            self.castled.push((cased(wing), at(from), at(*partner.unwrap_or(&corner))));
            rights.extend(partner.map(|_| cased(wing)));
        }
        Ok(rights)
    }

    pub fn castling_rules(&mut self) -> Said {
        let config = self.config;
        if config.on("castlingDroppedPiece") {
            self.say("castlingDroppedPiece", "after drop { set mover.unmoved = true }")?;
        }
        if config.on("oppositeCastling") {
            // The wing is remembered, since a FEN may have its partners elsewhere than the start has.
            let wing = "(if file(partner) > file(from) then 1 else 2)";
            self.say("oppositeCastling", "remember castled-wing: number")?;
            self.say("oppositeCastling", format!("after castling {{ set castled-wing = {wing} }}"))?;
            self.say("oppositeCastling", format!("forbid castling when castled-wing == {wing}"))?;
        }
        for wing in ['k', 'q'].into_iter().filter(|_| config.on("oppositeCastling")) {
            let on_wing = self.castled.iter().filter(|it| it.0.eq_ignore_ascii_case(&wing));
            let partners = on_wing.map(|it| it.2.as_str()).collect::<Vec<_>>().join(" ");
            if !partners.is_empty() {
                let forfeit = format!("for each enemy r in {partners} {{ set r.unmoved = false }}");
                self.say(
                    "oppositeCastling",
                    format!("after castling when partner in {partners} {{ {forfeit} }}"),
                )?;
            }
        }
        let winning = config.text("castlingWins").unwrap_or("-");
        let winning: Vec<_> = self.castled.iter().filter(|it| winning.contains(it.0)).cloned().collect();
        if !winning.is_empty() {
            let partners: Vec<&str> = winning.iter().map(|it| it.2.as_str()).collect();
            self.say("castlingWins", "remember won-by-castling: truth")?;
            self.say(
                "castlingWins",
                format!(
                    "after castling when partner in {} {{ set won-by-castling = true }}",
                    partners.join(" ")
                ),
            )?;
            self.say("castlingWins", "win when won-by-castling and to-move is them")?;
        }
        // One goal serves both sides, so that the mover loses if both have lost their rights.
        let has_lost = [['K', 'Q'], ['k', 'q']].map(|letters| {
            let held = winning.iter().filter(|it| letters.contains(&it.0));
            let held: Vec<String> = held
                .map(|(_, king, rook)| format!("(piece-on({king}).unmoved and piece-on({rook}).unmoved)"))
                .collect();
            match held.is_empty() {
                true => config.text("castlingWins").is_some_and(|it| it.contains(letters)).to_string(),
                false => format!("(not ({}))", held.join(" or ")),
            }
        });
        match by_side(has_lost) {
            never if never == "false" => Ok(()),
            test => self.say("castlingWins", format!("lose when {test}")),
        }
    }
}

/// The letter on each file of a FEN's rank.
fn cells(row: &str, files: usize) -> Vec<char> {
    let mut cells = Vec::new();
    let mut rest = row;
    while let Some(first) = rest.chars().next().filter(|_| cells.len() < files) {
        let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
        match rest[..digits].parse::<usize>() {
            Ok(count) => cells.extend(std::iter::repeat_n(' ', count.min(files))),
            Err(_) => cells.extend(Some(first).filter(|c| !"+~".contains(*c))),
        }
        rest = &rest[digits.max(first.len_utf8())..];
    }
    cells
}
