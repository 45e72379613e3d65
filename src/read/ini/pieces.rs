//! The pieces of a section: how they move and promote.

use super::betza::{self, Term};
use super::config::{SIDES, Type, by_side};
use super::keys;
use super::rules::{Said, Writer};

/// A type, or a type that another has been promoted to shogi-style, which remembers that other.
pub(super) struct Kind<'a> {
    pub of: &'a Type,
    pub origin: Option<&'a Type>,
}

/// `shogiPawn` is `shogi-pawn`, and `customPiece1` is `custom-piece-1`.
pub(super) fn name(key: &str) -> String {
    let mut name = String::new();
    for c in key.chars() {
        if c.is_uppercase() || (c.is_ascii_digit() && !name.ends_with(|c: char| c.is_ascii_digit())) {
            name.push('-');
        }
        name.push(c.to_ascii_lowercase());
    }
    name
}

impl Kind<'_> {
    pub fn name(&self) -> String {
        self.origin.map_or(name(&self.of.key), |origin| format!("promoted-{}", name(&origin.key)))
    }
}

impl Writer<'_> {
    pub fn pieces(&mut self) -> Said {
        let config = self.config;
        for kind in config.kinds() {
            let letter = kind
                .origin
                .map_or(kind.of.letter.to_string(), |origin| format!("+{}", origin.letter))
                .to_uppercase();
            let span = config.located(kind.of.betza.span);
            let terms = betza::terms(&crate::ir::Name { span, ..kind.of.betza.clone() })?;
            let rules = [self.movements(&kind, &terms), self.promotions(&kind)?].concat().join("\n");
            let royal = if kind.of.key == "king" { "royal " } else { "" };
            self.say_at(span, format!("{royal}piece {} {letter} {{\n{rules}\n}}", kind.name()))?;
            let dead = self.dead_squares(&terms);
            if config.on("immobilityIllegal") && dead != "nowhere" {
                self.say(
                    "immobilityIllegal",
                    format!(
                        "require mover is not {} or promotion or testing-check or to not in {dead}",
                        kind.name()
                    ),
                )?;
            }
        }
        for it in &config.types {
            if let Some(limit) = config.paired("promotionLimit", &it.key).filter(|&limit| limit != "0") {
                let (is, all) = (self.is("mover", &[&it.key]), self.set(&[&it.key]));
                self.say("promotionLimit", format!("require not promotion or testing-check or not {is} or size(friends & {all}) <= {limit}"))?;
            }
        }
        let promotes_at_once = |(side, last, second, way): (&str, &str, &str, isize)| {
            let zone = config.squares(&format!("promotionRegion{side}"), last);
            config
                .squares(&format!("doubleStepRegion{side}"), second)
                .iter()
                .any(|&(file, rank)| zone.contains(&(file, rank.saturating_add_signed(way))))
        };
        if config.has("pawn")
            && config.stays_on("doubleStep")
            && [("White", "*8", "*2", 2), ("Black", "*1", "*7", -2)].into_iter().any(promotes_at_once)
        {
            // A double step that promotes leaves nothing to take en passant.
            self.say("doubleStep", "forbid capture when en-passant and victim is not pawn")?;
        }
        if config.has("janggiCannon") {
            let [mover, victim] = ["mover", "victim"].map(|who| self.is(who, &["janggiCannon"]));
            self.say("janggiCannon", format!("forbid capture when {mover} and {victim}"))?;
        }
        Ok(())
    }

    /// Where a type may land, if that is limited.
    pub fn mobility(&self, key: &str) -> Option<String> {
        let of = |side| self.config.squares(&keys::mobility(key, side), "");
        let regions = SIDES.map(of).map(|squares| {
            if squares.is_empty() { "everywhere".to_owned() } else { self.config.spelled(&squares) }
        });
        Some(by_side(regions)).filter(|region| region != "everywhere")
    }

    fn movements(&self, kind: &Kind, terms: &[Term]) -> Vec<String> {
        let (config, key) = (self.config, kind.of.key.as_str());
        let landing = self.mobility(key).map(|region| format!("to in {region}"));
        let mut lines = Vec::new();
        let mut add = |movement: &str, guard: Option<String>| {
            let guards: Vec<String> = guard.into_iter().chain(landing.clone()).collect();
            lines.push(if guards.is_empty() {
                movement.to_owned()
            } else {
                format!("{movement} when {}", guards.join(" and "))
            });
        };
        let usual: Vec<&str> =
            terms.iter().filter(|term| !term.initial).map(|term| term.xbetza.as_str()).collect();
        match (key, config.number("soldierPromotionRank", 1)) {
            ("soldier", rank @ 2..) => {
                add("moves fW", None);
                add("moves sW", Some(format!("from in own-ranks({rank}, rank-count)")));
            }
            ("janggiCannon", _) => add(
                &format!("moves ride orthogonal, occupied, if (here not in {}), ride", self.set(&[key])),
                None,
            ),
            _ if usual.is_empty() => {}
            _ => add(&format!("moves {}", usual.join(" ")), None),
        }

        let starts = |region: &str, defaults| {
            Some(config.region(region, defaults))
                .filter(|it| it != "nowhere")
                .map(|it| format!("from in {it}"))
        };
        if let Some(double) =
            starts("doubleStepRegion", ["*2", "*7"]).filter(|_| config.stays_on("doubleStep"))
        {
            if key == "pawn" {
                add("moves fmnnD", Some(double.clone()));
            }
            for term in terms.iter().filter(|term| term.initial) {
                let halfway = |&(right, up): &(i8, i8)| {
                    (right % 2 == 0 && up % 2 == 0 && right.abs().max(up.abs()) == 2)
                        .then(|| format!("({}, {})", right / 2, up / 2))
                };
                let movement = match term
                    .leaps
                    .iter()
                    .map(halfway)
                    .collect::<Option<Vec<_>>>()
                    .filter(|_| !term.rides)
                {
                    Some(steps) => format!(
                        "step {}, {}trail, step",
                        steps.join(" "),
                        if term.lame { "empty, " } else { "" }
                    ),
                    None => term.xbetza.clone(),
                };
                add(&format!("moves {movement} without capturing"), Some(double.clone()));
            }
        }
        if let Some(triple) = starts("tripleStepRegion", ["", ""]).filter(|_| key == "pawn") {
            add("moves fmnnH", Some(triple));
        }

        let listed = SIDES.map(|side| {
            key == "pawn"
                || kind.of.betza.text.contains('e')
                || config.list(&format!("enPassantTypes{side}"), "pawn").contains(&key)
        });
        let region =
            |side: usize| config.spelled(&config.squares(&format!("enPassantRegion{}", SIDES[side]), "**"));
        let region =
            by_side([0, 1].map(|side| if listed[side] { region(side) } else { "nowhere".to_owned() }));
        let is_quiet =
            |leap| terms.iter().any(|term| term.quiet && !term.initial && term.leaps.contains(leap));
        let steps = terms
            .iter()
            .filter(|term| term.captures)
            .flat_map(|term| term.leaps.iter().map(move |leap| (term.rides, leap)));
        for rides in [false, true].into_iter().filter(|_| region != "nowhere") {
            let steps: String = steps
                .clone()
                .filter(|it| it.0 == rides && !is_quiet(it.1))
                .map(|(_, (right, up))| format!(" ({right}, {up})"))
                .collect();
            if !steps.is_empty() {
                add(
                    &format!("captures en passant {}{steps}", if rides { "ride" } else { "step" }),
                    (region != "everywhere").then(|| format!("to in {region}")),
                );
            }
        }
        if key == "king" && config.on("flyingGeneral") {
            lines.push("moves kR".to_owned());
        }
        lines
    }

    /// From where no term has a move on an empty board.
    fn dead_squares(&self, terms: &[Term]) -> String {
        let (files, ranks) = self.config.size();
        let leaps: Vec<_> =
            terms.iter().filter(|term| term.quiet && !term.initial).flat_map(|term| &term.leaps).collect();
        let dead = |facing: isize| {
            let inside = |at: usize, step: i8, size: usize| {
                at.checked_add_signed(isize::from(step) * facing).is_some_and(|to| (1..=size).contains(&to))
            };
            let mut squares = self.config.squares("", "**");
            squares.retain(|&(file, rank)| {
                !leaps.iter().any(|leap| inside(file, leap.0, files) && inside(rank, leap.1, ranks))
            });
            self.config.spelled(&squares)
        };
        by_side([1, -1].map(dead))
    }

    /// The first rule that applies decides, so the fuller one comes first. En passant never promotes.
    fn promotions(&mut self, kind: &Kind) -> Result<Vec<String>, crate::diagnostic::Fault> {
        let (config, key) = (self.config, kind.of.key.as_str());
        let turned = match kind.origin {
            Some(origin) => config.on("pieceDemotion").then(|| name(&origin.key)),
            None => config
                .kinds()
                .iter()
                .find(|it| it.origin.is_some_and(|origin| origin.key == key))
                .map(Kind::name),
        };
        let verb = |must: bool| if must { "promotes" } else { "may promote" };
        let (on_capture, must_turn) =
            (config.on("piecePromotionOnCapture"), config.on("mandatoryPiecePromotion") && key != "pawn");
        let mut lines = Vec::new();
        let choices = SIDES.map(|side| {
            let promotes =
                config.list(&format!("promotionPawnTypes{side}"), "pawn").contains(&key) || key == "pawn";
            promotes.then(|| {
                config
                    .list(&format!("promotionPieceTypes{side}"), "")
                    .into_iter()
                    .map(name)
                    .collect::<Vec<_>>()
            })
        });
        let cases = if choices[0] == choices[1] {
            vec![("", &choices[0])]
        } else {
            vec![(" and us is white", &choices[0]), (" and us is black", &choices[1])]
        };
        for (side, choices) in cases {
            let Some(choices) = choices else { continue };
            let must =
                config.stays_on("mandatoryPawnPromotion") || (must_turn && turned.is_some() && !on_capture);
            for (guard, turned) in
                [(if on_capture { " and capture" } else { "" }, turned.clone()), ("", None)]
                    .into_iter()
                    .take(1 + usize::from(on_capture))
            {
                let all: Vec<String> = choices.iter().cloned().chain(turned).collect();
                if !all.is_empty() {
                    lines.push(format!(
                        "{} to {} when to in promotion-zone{side}{guard} and not en-passant",
                        verb(must),
                        all.join(", ")
                    ));
                }
            }
            if must && choices.is_empty() && turned.is_none() {
                self.say("promotionPieceTypes", format!("forbid move when mover is {} and to in promotion-zone{side} and not drop and not testing-check", kind.name()))?;
            }
        }
        if let Some(turned) = turned.filter(|_| key != "pawn") {
            let capture = if on_capture { " and capture" } else { "" };
            lines.push(format!(
                "{} to {turned} when (from in promotion-zone or to in promotion-zone){capture} and not en-passant",
                verb(must_turn)
            ));
        }
        Ok(lines)
    }
}

impl super::config::Config {
    pub(super) fn kinds(&self) -> Vec<Kind<'_>> {
        let promoted = self.types.iter().filter_map(|origin| {
            let key = self.paired("promotedPieceType", &origin.key)?;
            Some(Kind { of: self.types.iter().find(|it| it.key == key)?, origin: Some(origin) })
        });
        self.types.iter().map(|of| Kind { of, origin: None }).chain(promoted).collect()
    }
}
