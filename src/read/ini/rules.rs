//! Says a section's settings in the native language, each statement pointing at its key.

use super::config::Config;
use super::keys::{self, Sort};
use super::pieces::Kind;
use crate::board::MAX_SQUARES;
use crate::diagnostic::Fault;
use crate::ir::Item;
use crate::read::native;
use crate::source::Span;

pub(super) type Said = Result<(), Fault>;

pub(super) struct Writer<'a> {
    pub config: &'a Config,
    /// Each castling's letter, and where its king and its partner start.
    pub castled: Vec<(char, String, String)>,
    items: Vec<Item>,
}

pub(super) fn items(config: &Config, faults: &mut Vec<Fault>) -> Vec<Item> {
    faults.extend(left_out(config));
    let mut writer = Writer { config, castled: Vec::new(), items: Vec::new() };
    let steps = [
        Writer::board,
        Writer::pieces,
        Writer::start,
        Writer::hands,
        Writer::drops,
        Writer::walls,
        Writer::captures,
        Writer::extinction,
        Writer::flag,
        Writer::castling_rules,
        Writer::counts_and_lines,
        Writer::passes_and_endings,
    ];
    faults.extend(steps.iter().find_map(|step| step(&mut writer).err()));
    writer.items
}

/// Names each setting that is not honoured.
fn left_out(config: &Config) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (key, sort) in keys::options() {
        match (*sort, config.text(key)) {
            (Sort::Unsupported(idle), Some(value)) if value != idle && !value.is_empty() => {
                faults.push(Fault::new(config.span(key), format!("`{key}` is not supported")));
            }
            (Sort::Unjudged(idle), Some(value)) if value != idle => {
                faults.push(Fault::warning(
                    config.span(key),
                    format!("`{key}` is left out; it changes no move, only some results"),
                ));
            }
            _ => {}
        }
    }
    let counts = config.text("materialCounting").is_some_and(|it| it != "none");
    if counts && config.number("nMoveRule", 50) + config.number("nFoldRule", 3) > 0 {
        let message = "`materialCounting` is not applied to a repetition or a move count, which stay draws";
        faults.push(Fault::warning(config.span("materialCounting"), message));
    }
    let has_walls = config.text("startFen").is_some_and(|fen| fen.contains('*'));
    let difference = match config.text("enclosingDrop") {
        Some("anyside") => {
            "`anyside` drops come from all four edges here, as documented; Fairy-Stockfish plays them differently"
        }
        Some("reversi") if has_walls => {
            "a wall ends an enclosed line here; Fairy-Stockfish encloses across walls"
        }
        _ => "",
    };
    faults.extend((!difference.is_empty()).then(|| Fault::warning(config.span("enclosingDrop"), difference)));
    for (key, value) in [("materialCounting", "janggi"), ("wallingRule", "edge")] {
        faults.extend(
            (config.text(key) == Some(value))
                .then(|| Fault::new(config.span(key), format!("`{key} = {value}` is not supported"))),
        );
    }
    faults
}

impl Writer<'_> {
    pub fn say(&mut self, key: &str, text: impl AsRef<str>) -> Said {
        self.say_at(self.config.span(key), text)
    }

    pub fn say_at(&mut self, span: Span, text: impl AsRef<str>) -> Said {
        self.items.push(native::item(text.as_ref(), span)?);
        Ok(())
    }

    /// The kinds of these types, with those that were promoted to them.
    fn names(&self, types: &[&str]) -> Vec<String> {
        self.config
            .kinds()
            .iter()
            .filter(|kind| types.contains(&kind.of.key.as_str()))
            .map(Kind::name)
            .collect()
    }

    /// The squares of the pieces of these types.
    pub fn set(&self, types: &[&str]) -> String {
        match &self.names(types)[..] {
            _ if types.contains(&"*") => "everywhere".to_owned(),
            [] => "nowhere".to_owned(),
            [only] => format!("(everywhere & {only})"),
            names => format!("({})", names.join(" + ")),
        }
    }

    /// The test that a piece is of one of these types.
    pub fn is(&self, piece: &str, types: &[&str]) -> String {
        match &self.names(types)[..] {
            _ if types.contains(&"*") => "true".to_owned(),
            [] => "false".to_owned(),
            names => format!(
                "({})",
                names.iter().map(|name| format!("{piece} is {name}")).collect::<Vec<_>>().join(" or ")
            ),
        }
    }

    fn board(&mut self) -> Said {
        let (files, ranks) = self.config.size();
        if !(1..=26).contains(&files) || ranks == 0 || files * ranks > MAX_SQUARES {
            return Err(Fault::new(
                self.config.span("maxFile"),
                format!("a board has from 1 to 26 files, and at most {MAX_SQUARES} squares"),
            ));
        }
        self.say("maxFile", format!("board {files} x {ranks}"))?;
        self.say(
            "promotionRegionWhite",
            format!("define promotion-zone = {}", self.config.region("promotionRegion", ["*8", "*1"])),
        )
    }

    /// The wall is put down before anything explodes.
    fn walls(&mut self) -> Said {
        let (squares, first) = match self.config.text("wallingRule") {
            Some("duck") => ("vacant", "remove walls; "),
            Some("static") => ("vacant", ""),
            Some("past") => ("from", ""),
            Some("arrow") => ("destinations(to)", ""),
            _ => return Ok(()),
        };
        let region = self.config.region("wallingRegion", ["**"; 2]);
        self.say("wallingRule", format!("after move in phase removal {{ choose square s in {squares} & {region} {{ {first}place wall on s }} }}"))
    }

    fn captures(&mut self) -> Said {
        let config = self.config;
        if config.on("blastOnCapture") {
            if config.has("king") {
                return Err(Fault::new(
                    config.span("blastOnCapture"),
                    "`blastOnCapture` with a `king` is not supported; use a `commoner`",
                ));
            }
            let (pawns, immune) = (self.set(&["pawn"]), self.set(&config.list("blastImmuneTypes", "")));
            let pocket = if config.on("capturesToHand") { "pocket(p); " } else { "" };
            let blast = format!(
                "for each piece p in to + (neighbours(to) - {pawns}) - {immune} {{ {pocket}remove p }}"
            );
            self.say("blastOnCapture", format!("after capture in phase morph {{ {blast} }}"))?;
        }
        let petrified = config.list("petrifyOnCaptureTypes", "");
        if !petrified.is_empty() {
            let captor = self.is("departing", &petrified);
            self.say(
                "petrifyOnCaptureTypes",
                format!("after capture in phase morph when {captor} {{ remove to; place wall on to }}"),
            )?;
        }
        for key in config.list("mutuallyImmuneTypes", "") {
            self.say(
                "mutuallyImmuneTypes",
                format!("forbid capture when {} and {}", self.is("mover", &[key]), self.is("victim", &[key])),
            )?;
        }
        if config.on("mustCapture") {
            self.say("mustCapture", "prefer capture")?;
        }
        if !config.stays_on("checking") && config.has("king") {
            self.say("checking", "require not in-check for them")?;
        }
        Ok(())
    }
}
