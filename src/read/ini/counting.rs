//! The draws by counting of makruk and its relatives, and xiangqi's rule against chasing.

use super::rules::{Said, Writer};

impl Writer<'_> {
    /// `causes` restart the move count while nobody counts. Gives what does so at any time.
    ///
    /// An alternative that names `promotion` is read after the move, so it is kept apart from the others.
    pub fn counting(&mut self, causes: Vec<String>) -> Result<Vec<String>, crate::diagnostic::Fault> {
        let key = "countingRule";
        let rule = self.config.text(key).unwrap_or("none");
        let has = |of: &str, least: usize| format!("size(friends & {}) >= {least}", self.set(&[of]));
        let first = |cases: &[(&str, usize, usize)]| -> String {
            cases
                .iter()
                .map(|&(of, least, moves)| format!("if {} then {moves} else ", has(of, least)))
                .collect()
        };
        let honour = first(&[
            ("rook", 2, 8),
            ("rook", 1, 16),
            ("silver", 2, 22),
            ("knight", 2, 32),
            ("silver", 1, 44),
        ]);
        let (pawns, pawn_taken) = (self.set(&["pawn"]), self.is("victim", &["pawn"]));
        let (moves, restarts) = match rule {
            "makruk" => (
                format!(
                    "if {pawns} exists or size(friends) == 1 then 0 else if size(enemies) > 1 then 64 else {honour}64"
                ),
                vec![
                    "counting-limit > 0 and capture and size(enemies) == 2 and size(friends) > 1".to_owned(),
                ],
            ),
            "cambodian" => (
                format!(
                    "if size(enemies) > 3 or size(friends) == 1 then 0 else if size(enemies) > 1 then 63 \
                    else if {pawns} exists then 0 else ({honour}64) - 1"
                ),
                vec![
                    format!(
                        "capture and size({pawns}) == (if {pawn_taken} then 1 else 0) and \
                        (if size(friends) > 1 then size(enemies) == 2 else {pawn_taken} and size(enemies) > 2)"
                    ),
                    format!("promotion and size({pawns}) == 0 and size(enemies) == 1"),
                ],
            ),
            "asean" => {
                let limits = first(&[("rook", 1, 16), ("silver", 1, 44), ("knight", 1, 64)]);
                (format!("if {pawns} exists or size(enemies) > 1 then 0 else {limits}0"), Vec::new())
            }
            _ => return Ok(causes),
        };
        self.say(key, "remember counting-limit: number")?;
        self.say(key, format!("define moves-to-mate = {moves}"))?;
        let begins =
            "moves-to-mate > 0 and (counting-limit == 0 or size(enemies) == 1 and (capture or promotion))";
        self.say(key, format!("after move when {begins} {{ set counting-limit = 2 * moves-to-mate }}"))?;
        if rule != "asean" {
            let bare = format!("size(friends) == 1 and {pawn_taken} and (moves-to-mate for them) > 0");
            self.say(
                key,
                format!("after capture when {bare} {{ set counting-limit = 2 * (moves-to-mate for them) }}"),
            )?;
            let pieces = "if size(enemies) == 1 then 2 * size(occupied) else if size(friends) == 1 then 2 * size(occupied) - 1";
            self.say(
                key,
                format!("start move-count from if counting-limit == 0 then 0 else {pieces} else 0"),
            )?;
        }
        self.say(key, "draw on counting after counting-limit + 1 half-moves when counting-limit > 0")?;
        self.say(key, "continue on move-count when counting-limit > 0")?;
        let (after, before): (Vec<_>, Vec<_>) = causes.into_iter().partition(|it| it.contains("promotion"));
        let uncounted = after.into_iter().chain([format!("({} or moves-to-mate > 0)", before.join(" or "))]);
        Ok(uncounted.map(|it| format!("counting-limit == 0 and {it}")).chain(restarts).collect())
    }

    pub fn chasing(&mut self) -> Said {
        if self.config.text("chasingRule") != Some("axf") {
            return Ok(());
        }
        let [mover, victim] =
            ["mover", "victim"].map(|who| move |writer: &Self, types: &[&str]| writer.is(who, types));
        let better = format!(
            "{} and {} or {} and {}",
            mover(self, &["horse", "cannon"]),
            victim(self, &["rook"]),
            mover(self, &["elephant", "fers"]),
            victim(self, &["rook", "cannon", "horse"]),
        );
        let rank = self.config.number("soldierPromotionRank", 1);
        let spared = format!(
            "{} or victim.royal or {} and to not in (own-ranks({rank}, rank-count) for them)",
            mover(self, &["king", "soldier"]),
            victim(self, &["soldier"]),
        );
        let unprotected = "not can-move-between(everywhere, to) for them";
        self.say(
            "chasingRule",
            format!("lose on perpetual-chase when not ({spared}) and ({better} or {unprotected})"),
        )
    }
}
