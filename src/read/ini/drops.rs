//! Hands, drops, and the games in which a dropped piece turns others over.

use super::config::SIDES;
use super::pieces::{Kind, name};
use super::rules::{Said, Writer};

const STRAIGHT: [&str; 4] = ["(0, 1)", "(1, 0)", "(0, -1)", "(-1, 0)"];
const DIAGONAL: [&str; 4] = ["(1, 1)", "(1, -1)", "(-1, -1)", "(-1, 1)"];

fn joined(vectors: &[&str], joint: &str, part: impl Fn(&str) -> String) -> String {
    format!("({})", vectors.iter().map(|vector| part(vector)).collect::<Vec<_>>().join(joint))
}

impl Writer<'_> {
    pub fn hands(&mut self) -> Said {
        let config = self.config;
        let (pockets, partner) = (config.on("capturesToHand"), config.on("twoBoards"));
        if !pockets && !partner {
            return Ok(());
        }
        let promotes =
            SIDES.iter().any(|side| !config.list(&format!("promotionPieceTypes{side}"), "").is_empty());
        // Of several pawn types, the engine takes the last.
        let pawns = SIDES.map(|side| {
            config.list(&format!("promotionPawnTypes{side}"), "pawn").last().map(|key| name(key))
        });
        let pawns = [0, 1].map(|side| pawns[side].clone().or(pawns[1 - side].clone()));
        let mut kind = if config.on("dropLoop") { self.plain_kind() } else { "unpromoted(p)".to_owned() };
        if let ([Some(white), Some(black)], true) = (pawns, promotes && (partner || !config.on("dropLoop"))) {
            self.marks_promoted = true;
            self.say("capturesToHand", "remember piece.promoted: truth marked \"~\"")?;
            let chosen = "unpromoted(mover) != unpromoted(departing)";
            self.say(
                "capturesToHand",
                format!("after move in phase morph when promotion {{ set mover.promoted = {chosen} }}"),
            )?;
            let pawn = if white == black {
                white
            } else {
                format!("(if p.side is white then {white} else {black})")
            };
            if !config.on("dropLoop") {
                kind = format!("if p.promoted then {pawn} else {kind}");
            }
        }
        if !pockets {
            return Ok(());
        }
        self.say(
            "capturesToHand",
            format!("define pocket(p: piece) {{ store piece({kind}, opposite(p.side)) }}"),
        )?;
        self.say("capturesToHand", "after capture { pocket(victim) }")
    }

    /// The type of the piece `p`, whatever it was promoted from.
    fn plain_kind(&self) -> String {
        let promoted = self.config.kinds().into_iter().filter(|it| it.origin.is_some());
        promoted
            .map(|it| format!("if p is {} then {} else ", it.name(), name(&it.of.key)))
            .collect::<String>()
            + "p.kind"
    }

    pub fn drops(&mut self) -> Said {
        let config = self.config;
        if config.text("enclosingDrop") == Some("reversi")
            || config.text("flipEnclosedPieces") == Some("reversi")
        {
            let run = "ray(s, v, enemies)";
            let closed = format!("if (s + (size({run}) + 1) * v) in friends then {run} else nowhere");
            self.say("enclosingDrop", format!("define enclosed-along(s: square, v: vector) = {closed}"))?;
            let all = joined(&[STRAIGHT, DIAGONAL].concat(), " + ", |vector| {
                format!("enclosed-along(s, {vector})")
            });
            self.say("enclosingDrop", format!("define enclosed(s: square) = {all}"))?;
        }
        let flipped = match config.text("flipEnclosedPieces") {
            Some("reversi") => "enclosed(to)",
            Some("ataxx") => "neighbours(to)",
            Some("quadwrangle") => {
                "(if not (drop or promotion or en-passant or castling) or (neighbours(to) & (friends + from)) exists \
                then neighbours(to) else nowhere)"
            }
            _ => "",
        };
        if !flipped.is_empty() {
            // A piece that is flipped forgets what it was promoted from.
            let mut flip = vec!["change p to us".to_owned()];
            flip.extend(self.marks_promoted.then(|| "set p.promoted = false".to_owned()));
            flip.extend(
                Some(self.plain_kind()).filter(|it| it != "p.kind").map(|it| format!("change p to ({it})")),
            );
            let flips = format!("for each enemy p in {flipped} {{ {} }}", flip.join("; "));
            self.say("flipEnclosedPieces", format!("after move unless passing {{ {flips} }}"))?;
        }
        if !config.on("pieceDrops") {
            return Ok(());
        }
        for kind in config.kinds().iter().filter(|kind| kind.origin.is_none() || config.on("dropPromoted")) {
            let source = kind.origin.map(|origin| format!("{} as ", name(&origin.key))).unwrap_or_default();
            let freely = if config.on("freeDrops") { " freely" } else { "" };
            self.say(
                "pieceDrops",
                format!("drop {source}{}{freely} in {}", kind.name(), self.drop_zone(kind)),
            )?;
        }
        if config.on("mustDrop") {
            match config.list("mustDropType", "*")[..] {
                ["*"] => self.say("mustDrop", "prefer drop")?,
                [] => {}
                [key, ..] => {
                    let (held, is_it) = (name(key), format!("unpromoted(mover) is {}", name(key)));
                    self.say(
                        "mustDropType",
                        format!("forbid drop when in-hand({held}, us) > 0 and not {is_it}"),
                    )?;
                    self.say("mustDrop", format!("prefer drop and {is_it}"))?;
                }
            }
        }
        if config.on("dropOppositeColoredBishop") && config.has("bishop") {
            let (region, bishops) = (config.region("dropRegion", ["**"; 2]), "(friends & bishop)");
            let room = |colour| {
                let squares = format!("size({colour} & ({bishops} + ({region} & vacant - to)))");
                format!("{squares} >= quotient(size({bishops}) + in-hand(bishop, us), 2)")
            };
            let (dark, light) = (room("dark-squares"), room("(everywhere - dark-squares)"));
            let fair = format!(
                "2 * (size({bishops} & colour-of(to)) + 1) <= size({bishops}) + in-hand(bishop, us) + 1"
            );
            self.say(
                "dropOppositeColoredBishop",
                format!("forbid drop unless (if mover is bishop then {fair} else {dark} and {light})"),
            )?;
        }
        if !config.stays_on("dropChecks") && config.has("king") {
            self.say("dropChecks", format!("require not (drop and {})", self.gives_check()))?;
        }
        if config.on("shogiPawnDropMateIllegal") && config.has("shogiPawn") {
            self.say(
                "shogiPawnDropMateIllegal",
                "require not (drop and mover is shogi-pawn and in-check for them and not can-move for them)",
            )?;
        }
        Ok(())
    }

    /// A piece from the hand may enter where another first leaves the back rank.
    pub fn gating(&mut self) -> Said {
        let (config, key) = (self.config, "seirawanGating");
        if !config.has_gating() {
            return Ok(());
        }
        let kinds = config.kinds();
        let kinds = || kinds.iter().filter(|it| it.origin.is_none() && it.of.key != "king");
        let zones: String =
            kinds().map(|it| format!("if k is {} then {} else ", it.name(), self.drop_zone(it))).collect();
        let names: Vec<String> = kinds().map(Kind::name).collect();
        self.say(key, "zone gates = first-rank")?;
        self.say(key, format!("define entries(k: kind) = ({zones}nowhere) & vacant"))?;
        let enter = "spend piece(k, us); place piece(k, us) on s; set piece-on(s).unmoved = false";
        self.say(key, format!("define enter(k: kind, s: square) {{ {enter} }}"))?;
        let castled = "choose square s in (from + partner.square) & entries(k) { enter(k, s) }";
        let choice = format!(
            "may choose kind k in [{}] where in-hand(k, us) > 0 {{ \
            if castling {{ {castled} }} else if from in entries(k) {{ enter(k, from) }} else veto }}",
            names.join(", ")
        );
        let opens = "departing.unmoved and from in gates and hand-size(us) > 0 and not testing-check";
        self.say(key, format!("after move when {opens} {{ if in-check {{ veto }}; {choice} }}"))
    }

    fn drop_zone(&self, kind: &Kind) -> String {
        // The piece in hand decides, whichever face it shows.
        let (config, key) = (self.config, kind.origin.unwrap_or(kind.of).key.as_str());
        let mut within = vec![config.region("dropRegion", ["**"; 2])];
        within.extend(self.mobility(key));
        within.extend((key == "rook" && config.on("sittuyinRookDrop")).then(|| "first-rank".to_owned()));
        let start = config.spelled(&config.squares("enclosingDropStart", ""));
        let rule = match config.text("enclosingDrop") {
            Some("reversi") => "(each square s in vacant where enclosed(s) exists)".to_owned(),
            Some("ataxx") => "neighbours(friends)".to_owned(),
            Some("snort") => format!(
                "(everywhere - {})",
                joined(&STRAIGHT, " + ", |vector| format!("shifted(enemies, {vector})"))
            ),
            Some("top") => "(ranks(1, 1) + shifted(occupied, (0, 1)))".to_owned(),
            Some("anyside") => {
                let slides = |v: &str| {
                    format!(
                        "((s + {v}) not in vacant and ray(s, {v} * -1, vacant) == ray(s, {v} * -1, everywhere))"
                    )
                };
                format!("(each square s in vacant where {})", joined(&STRAIGHT, " or ", slides))
            }
            _ => String::new(),
        };
        match (rule.as_str(), start.as_str()) {
            ("", _) => {}
            (_, "nowhere") => within.push(rule),
            _ => within.push(format!("(if (vacant & {start}) exists then {start} else {rule})")),
        }
        if within.len() > 1 {
            within.retain(|region| region != "everywhere");
        }
        let mut zone = within.join(" & ");
        for (flag, barred) in
            [("promotionZonePawnDrops", "promotion-zone"), ("firstRankPawnDrops", "first-rank")]
        {
            if key == "pawn" && !config.on(flag) {
                zone = format!("{zone} - {barred}");
            }
        }
        if config.list("dropNoDoubled", "").contains(&key) {
            let (own, most) =
                (format!("friends & {}", self.set(&[key])), config.number("dropNoDoubledCount", 1));
            zone += &match most {
                1 => format!(" - files-of({own})"),
                _ => format!(" - (each square s where size({own} & file-of(s)) >= {most})"),
            };
        }
        zone
    }
}
