//! The goals of a section, in the order in which the engine tests them.

use super::config::{SIDES, by_side};
use super::pieces::name;
use super::rules::{Said, Writer};
use crate::diagnostic::Fault;

impl Writer<'_> {
    pub fn verdict(&self, key: &str, default: &'static str) -> Option<&'static str> {
        let word = self.config.text(key).unwrap_or(default);
        [("win", "win"), ("loss", "lose"), ("draw", "draw")].iter().find(|it| it.0 == word).map(|it| it.1)
    }

    /// How many of a type `us` has, on the board and in hand.
    fn count(&self, key: &str) -> String {
        let held = self.config.has_hands();
        match (key, held) {
            ("*", false) => "size(friends)".to_owned(),
            ("*", true) => "(size(friends) + hand-size(us))".to_owned(),
            (_, false) => format!("size(friends & {})", self.set(&[key])),
            (_, true) => format!("(size(friends & {}) + in-hand({}, us))", self.set(&[key]), name(key)),
        }
    }

    pub fn extinction(&mut self) -> Said {
        let config = self.config;
        let types = config.list("extinctionPieceTypes", "");
        let (few, blasts) = (config.number("extinctionPieceCount", 0), config.on("blastOnCapture"));
        if config.on("extinctionPseudoRoyal") && !types.is_empty() {
            self.pseudo_royals(&types, few, blasts)?;
        }
        let Some(verdict) =
            self.verdict("extinctionValue", "none").filter(|_| blasts || !config.on("extinctionPseudoRoyal"))
        else {
            return Ok(());
        };
        for key in types {
            let (count, least) = (self.count(key), config.number("extinctionOpponentPieceCount", 0));
            let least = if config.on("extinctionClaim") {
                format!("(if to-move is us then {} else {least})", least + 1)
            } else {
                least.to_string()
            };
            let other =
                if least == "0" { String::new() } else { format!(" and {count} for them >= {least}") };
            self.say("extinctionValue", format!("{verdict} when {count} <= {few}{other}"))?;
        }
        Ok(())
    }

    /// Pieces that may not be left attacked while their side has few of them.
    fn pseudo_royals(&mut self, types: &[&str], few: usize, blasts: bool) -> Said {
        let (config, key) = (self.config, "extinctionPseudoRoyal");
        if types.contains(&"*") {
            return Err(Fault::new(
                config.span(key),
                "`extinctionPseudoRoyal` with `extinctionPieceTypes = *` is not supported",
            ));
        }
        let scarce = |it: &&str| {
            format!(
                "(if size(friends & {0}) <= {1} then friends & {0} else nowhere)",
                self.set(&[it]),
                few + 1
            )
        };
        let (scarce, all) = (types.iter().map(scarce).collect::<Vec<_>>().join(" + "), self.set(types));
        self.say(key, format!("define precious = {scarce}"))?;
        // Taking a piece beside one's own precious piece would blow that up too.
        let exposed =
            if blasts { "k not in neighbours(precious for them) and attacked(k)" } else { "attacked(k)" };
        let alive = if blasts {
            format!("((enemies & {all}) exists or size(starts({}, them)) == 0) and ", name(types[0]))
        } else {
            String::new()
        };
        self.say(key, format!("check when {alive}any friend k in precious where {exposed}"))?;
        if config.has_hands() {
            // However many the side has, the piece that it drops is protected on that move.
            let rule =
                format!("require testing-check or not drop or no friend k in {all} & to where {exposed}");
            self.say(key, rule)?;
        }
        if config.on("dupleCheck") {
            self.say(
                "dupleCheck",
                format!(
                    "check when {alive}(friends & {all}) exists and every friend k in {all} where {exposed}"
                ),
            )?;
        } else {
            // A drop, or a promotion in shogi's way, does not free the others on that very move.
            let grown = |it: &&str| {
                format!(
                    "({} and size(friends & {}) == {} and (any friend k in {1} - to where attacked(k)))",
                    self.is("mover", &[it]),
                    self.set(&[it]),
                    few + 2
                )
            };
            let grown = types.iter().map(grown).collect::<Vec<_>>().join(" or ");
            let grows = "drop or promotion and unpromoted(mover) is unpromoted(departing)";
            self.say(key, format!("require testing-check or not ({grows}) or not ({grown})"))?;
        }
        let brittle: Vec<&str> =
            config.list("petrifyOnCaptureTypes", "").into_iter().filter(|it| types.contains(it)).collect();
        if !brittle.is_empty() {
            // It would turn to stone, so it neither takes nor checks.
            self.say(
                key,
                format!("forbid capture when {} and mover in precious", self.is("mover", &brittle)),
            )?;
        }
        if blasts {
            self.say(key, "forbid capture when not testing-check and (mover in precious or (precious & neighbours(to)) exists)")?;
        }
        Ok(())
    }

    pub fn flag(&mut self) -> Said {
        let config = self.config;
        let region = config.region("flagRegion", [""; 2]);
        if region == "nowhere" {
            return Ok(());
        }
        let key =
            if config.text("flagRegionWhite").is_some() { "flagRegionWhite" } else { "flagRegionBlack" };
        let types = SIDES.map(|side| config.list(&format!("flagPiece{side}"), "*"));
        let bearers =
            format!("(friends & flag-zone & {})", by_side(types.clone().map(|types| self.set(&types))));
        self.say(key, format!("zone flag-zone = {region}"))?;
        let (count, safe, extra) =
            (config.number("flagPieceCount", 1), config.on("flagPieceSafe"), config.on("flagMove"));
        let blocked =
            if config.on("flagPieceBlockedWin") { " or not (flag-zone & vacant) exists" } else { "" };
        self.say(
            key,
            format!("define arrived = {bearers} exists and (size({bearers}) >= {count}{blocked})"),
        )?;
        let secure = if safe {
            format!(" and (size({bearers}) != {count} or no friend k in {bearers} where attacked(k))")
        } else {
            String::new()
        };
        if extra && types[1] == ["king"] {
            let both = format!("arrived and (arrived{secure}) for them");
            self.say("flagMove", format!("draw when us is white and to-move is us and {both}"))?;
        } else if safe && !extra {
            self.say("flagPieceSafe", format!("draw when arrived{secure} and (arrived{secure}) for them"))?;
        }
        if extra || safe {
            self.say(key, format!("win when to-move is us and arrived{}", if extra { "" } else { &secure }))?;
        }
        // A king gets its extra move only if it is Black's, and can then arrive too.
        let waits = by_side([1, 0].map(|other| match types[other] == ["king"] {
            true if extra && other == 1 => {
                "(not in-check and can-move-between(royals, flag-zone)) for them".to_owned()
            }
            is_king => (extra && !safe && !is_king).to_string(),
        }));
        if waits != "true" {
            self.say(key, format!("win when to-move is them and arrived{secure} and not ({waits})"))?;
        }
        Ok(())
    }

    pub fn counts_and_lines(&mut self) -> Said {
        let config = self.config;
        if config.on("checkCounting") {
            self.say("checkCounting", "remember side.checks-to-give: number = 1")?;
            let counted = "set us.checks-to-give = us.checks-to-give - 1";
            self.say("checkCounting", format!("after move when {} {{ {counted} }}", self.gives_check()))?;
            self.say("checkCounting", "win when us.checks-to-give <= 0")?;
        }
        let directions = [
            ("connectHorizontal", (1, 0)),
            ("connectVertical", (0, 1)),
            ("connectDiagonal", (1, 1)),
            ("connectDiagonal", (1, -1)),
        ];
        let directions =
            directions.into_iter().filter(|(key, _)| config.stays_on(key)).map(|(_, vector)| vector);
        let own = format!("(friends & {})", self.set(&config.list("connectPieceTypes", "*")));
        let all_of = |vectors: Vec<(i64, i64)>| {
            let shifted: Vec<String> =
                vectors.iter().map(|(right, up)| format!("shifted({own}, ({right}, {up}))")).collect();
            format!("({}) exists", shifted.join(" & "))
        };
        for key in ["connectN", "connectNxN", "collinearN"] {
            let (length, verdict) = (config.number(key, 0) as i64, self.verdict("connectValue", "win"));
            let Some(verdict) = verdict.filter(|_| length > 0) else { continue };
            if length > if key == "connectNxN" { 8 } else { 26 } {
                return Err(Fault::new(config.span(key), format!("`{key}` is too large")));
            }
            let ways: Vec<String> = match key {
                "connectN" => directions.clone().map(|(right, up)| all_of((0..length).map(|n| (n * right, n * up)).collect())).collect(),
                "connectNxN" => vec![all_of((0..length * length).map(|n| (n % length, n / length)).collect())],
                _ => directions.clone().map(|(right, up)| format!("(any square s in {own} where size({own} & ray(s, ({right}, {up}), everywhere)) >= {})", length - 1)).collect(),
            };
            for way in ways {
                self.say(key, format!("{verdict} when to-move is them and {way}"))?;
            }
        }
        Ok(())
    }
}
