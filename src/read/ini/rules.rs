//! Says a section's settings in the native language, each statement pointing at its key.

use super::config::Config;
use super::doubts;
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
    /// Whether pieces remember that they were pawns.
    pub marks_promoted: bool,
    pub warnings: Vec<Fault>,
    items: Vec<Item>,
}

pub(super) fn items(config: &Config, faults: &mut Vec<Fault>) -> Vec<Item> {
    faults.extend(doubts::of(config));
    let mut writer = Writer {
        config,
        castled: Vec::new(),
        marks_promoted: false,
        warnings: Vec::new(),
        items: Vec::new(),
    };
    let steps = [
        Writer::board,
        Writer::pieces,
        Writer::start,
        // What a move captures cannot enter by the gate that it opens.
        Writer::gating,
        Writer::hands,
        Writer::drops,
        Writer::walls,
        Writer::captures,
        Writer::regional_rules,
        Writer::extinction,
        Writer::flag,
        Writer::castling_rules,
        Writer::counts_and_lines,
        Writer::passes,
        Writer::endings,
        Writer::chasing,
        Writer::move_count,
    ];
    faults.extend(steps.iter().find_map(|step| step(&mut writer).err()));
    faults.append(&mut writer.warnings);
    writer.items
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

    /// The test that a move has given check to a true king.
    pub fn gives_check(&self) -> &'static str {
        match self.config.on("extinctionPseudoRoyal") {
            true => "(any friend k in royals where attacked(k)) for them",
            false => "in-check for them",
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
            let pocket = if config.on("capturesToHand") { "pocket(piece-on(s)); " } else { "" };
            let stone = if config.on("petrifyBlastPieces") { "; if s != to { place wall on s }" } else { "" };
            let area = format!("(to + (neighbours(to) - {pawns}) - {immune}) & (friends + enemies)");
            let blast = format!("for each square s in {area} {{ {pocket}remove s{stone} }}");
            self.say("blastOnCapture", format!("after capture in phase morph {{ {blast} }}"))?;
        }
        let petrified = config.list("petrifyOnCaptureTypes", "");
        if !petrified.is_empty() {
            let captor = self.is("departing", &petrified);
            // A captor that promotes to a type which is not listed leaves no stone.
            let kept = format!("not mover exists or {}", self.is("mover", &petrified));
            let stone = format!("if {kept} {{ remove to; place wall on to }} else remove to");
            let pocket = if config.on("capturesToHand") { "if mover exists { pocket(mover) }; " } else { "" };
            self.say(
                "petrifyOnCaptureTypes",
                format!(
                    "after capture in phase morph when {captor} and not testing-check {{ {pocket}{stone} }}"
                ),
            )?;
        }
        for key in config.list("mutuallyImmuneTypes", "") {
            self.say(
                "mutuallyImmuneTypes",
                format!(
                    "forbid capture when {} and {} and not en-passant",
                    self.is("mover", &[key]),
                    self.is("victim", &[key])
                ),
            )?;
        }
        if config.on("mustCapture") {
            self.say("mustCapture", "prefer capture")?;
        }
        if !config.stays_on("checking") && config.has("king") {
            self.say("checking", format!("require not ({})", self.gives_check()))?;
        }
        Ok(())
    }
}
