//! Passes, and the endings that are no goal: mate, stalemate, repetition and the move count.

use super::config::{SIDES, by_side};
use super::rules::{Said, Writer};

fn opposite(verdict: &str) -> &str {
    match verdict {
        "win" => "lose",
        "lose" => "win",
        draw => draw,
    }
}

impl Writer<'_> {
    /// The test that `us` wins what would be a draw, if the section decides draws.
    fn ahead(&self) -> Option<String> {
        let values = [
            ("rook", 13),
            ("janggiCannon", 7),
            ("horse", 5),
            ("janggiElephant", 3),
            ("wazir", 3),
            ("soldier", 2),
        ];
        Some(match self.config.text("materialCounting")? {
            "unweighted" => "size(friends) > size(enemies)".to_owned(),
            "whitedrawodds" => "us is white".to_owned(),
            "blackdrawodds" => "us is black".to_owned(),
            "janggi" => {
                let each =
                    values.map(|(key, value)| format!("{value} * size(friends & {})", self.set(&[key])));
                let points = format!("({})", each.join(" + "));
                format!("{points} - ({points} for them) > (if us is white then 1 else -2)")
            }
            _ => return None,
        })
    }

    pub fn passes(&mut self) -> Said {
        let config = self.config;
        if let Some(ahead) = self.ahead() {
            self.say("materialCounting", format!("define ahead = {ahead}"))?;
        }
        // Beside `pass`, `passOnStalemate` restricts it.
        let on = |key: &str, side: &str| config.on(&format!("{key}{side}"));
        let free = by_side(SIDES.map(|side| (on("pass", side) && !on("passOnStalemate", side)).to_string()));
        let any = by_side(SIDES.map(|side| (on("pass", side) || on("passOnStalemate", side)).to_string()));
        if any != "false" {
            let key = if config.text("passWhite").is_some() { "passWhite" } else { "passOnStalemate" };
            let guard = if any == "true" { String::new() } else { format!(" and {any}") };
            self.say(key, format!("pass when friends exists{guard}"))?;
            if free != "true" {
                self.say(key, format!("prefer not passing unless {free}"))?;
            }
            let step = if self.has_bikjang() { "if kings-face then 2 else passes + 1" } else { "passes + 1" };
            self.say(key, "remember passes: number")?;
            self.say(key, format!("after move {{ set passes = if not passing then 0 else {step} }}"))?;
            if self.has_bikjang() {
                // The pass that accepts a bikjang may be made in check.
                self.say("bikjangRule", "forbid capture when passes >= 2 and kings-face")?;
            }
            self.draw_when(key, "passes >= 2")?;
        }
        if config.on("adjudicateFullBoard") {
            self.draw_when("adjudicateFullBoard", "not vacant exists")?;
        }
        Ok(())
    }

    fn draw_when(&mut self, key: &str, test: &str) -> Said {
        if self.ahead().is_some() {
            self.say(key, format!("win when {test} and ahead"))?;
        }
        self.say(key, format!("draw when {test}"))
    }

    /// `ending` may have a count after its name.
    fn ending(&mut self, key: &str, verdict: &str, ending: &str) -> Said {
        if verdict == "draw" && self.ahead().is_some() {
            let name = ending.split(' ').next().unwrap_or(ending);
            self.say("materialCounting", format!("win on {name} when ahead"))?;
            self.say("materialCounting", format!("lose on {name} when ahead for them"))?;
        }
        self.say(key, format!("{verdict} on {ending}"))
    }

    pub fn endings(&mut self) -> Said {
        let config = self.config;
        self.say(
            "checkmateValue",
            format!("{} on checkmate", self.verdict("checkmateValue", "loss").unwrap_or("draw")),
        )?;
        let mut stalemate = self.verdict("stalemateValue", "draw").unwrap_or("draw");
        if config.on("stalematePieceCount") && stalemate != "draw" {
            for (verdict, sign) in [(stalemate, "<"), (opposite(stalemate), ">")] {
                let rule = format!("{verdict} on stalemate when size(friends) {sign} size(enemies)");
                self.say("stalematePieceCount", rule)?;
            }
            stalemate = "draw";
        }
        self.ending("stalemateValue", stalemate, "stalemate")?;
        // The engine's value is for the side to move, and ours for the side that has just moved.
        if let (Some(value), times @ 2..) =
            (self.verdict("nFoldValue", "draw"), config.number("nFoldRule", 3))
        {
            if config.on("nFoldValueAbsolute") && value != "draw" {
                self.say("nFoldValueAbsolute", format!("{value} on repetition when us is white"))?;
            }
            self.ending("nFoldRule", opposite(value), &format!("repetition {times}"))?;
        }
        if config.on("perpetualCheckIllegal") && config.has("king") {
            self.say("perpetualCheckIllegal", "lose on perpetual-check")?;
        }
        Ok(())
    }

    /// Captures, drops, promotions for good, and the listed types' moves that cannot be taken back restart it.
    pub fn move_count(&mut self) -> Said {
        let config = self.config;
        if let moves @ 1.. = config.number("nMoveRule", 50) {
            self.ending("nMoveRule", "draw", &format!("move-count {moves}"))?;
        }
        let mut one_way = [Vec::new(), Vec::new()];
        for (side, tests) in SIDES.iter().zip(&mut one_way) {
            let listed = config.list(&format!("nMoveRuleTypes{side}"), "pawn");
            for of in config.types.iter().filter(|it| listed.contains(&it.key.as_str())) {
                let is = self.is("mover", &[&of.key]);
                let test = self.is_one_way(&self.moves(of)?);
                tests.extend(test.map(|test| if test == "true" { is } else { format!("({is} and {test})") }));
            }
        }
        let mut causes = vec!["capture".to_owned()];
        causes.extend(config.on("pieceDrops").then(|| "drop".to_owned()));
        let promoters: Vec<&str> = ["promotionPawnTypesWhite", "promotionPawnTypesBlack"]
            .iter()
            .flat_map(|it| config.list(it, "pawn"))
            .collect();
        let counted =
            |key: &&str| *key == "pawn" && one_way.iter().all(|it| it.contains(&self.is("mover", &[key])));
        if config.on("pieceDemotion") {
            causes.push(format!("(promotion and {})", self.is("mover", &promoters)));
        } else if !promoters.iter().all(counted) || config.kinds().iter().any(|it| it.origin.is_some()) {
            causes.push("promotion".to_owned());
        }
        let one_way = by_side(
            one_way.map(|tests| if tests.is_empty() { "false".to_owned() } else { tests.join(" or ") }),
        );
        causes.extend(Some(one_way).filter(|it| it != "false"));
        let progress = self.counting(causes)?.join(" or ");
        self.say("nMoveRuleTypes", format!("progress when {progress}"))
    }
}
