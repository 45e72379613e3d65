//! The rules that rewrite a move: promotions, changes of type, and barred squares.
//!
//! ChessV gives a move to the first of them that takes it, and gives them no castling or en passant.

use super::writer::Writer;
use crate::diagnostic::Fault;
use crate::read::chessv::fault::Read;
use crate::read::chessv::law::{Change, Law, MAX_RULES, Rule};
use crate::read::chessv::value::Zone;
use crate::source::Span;

/// What is said once all the pieces are.
#[derive(Default)]
pub(super) struct Changes<'a> {
    /// The rows that the capture table holds.
    table: Vec<&'a Change>,
    effects: Vec<(Span, String)>,
    /// A condition of `rules.variant`, with the piece and the test that it is for.
    conditions: Vec<(Span, &'static str, String, String)>,
    /// The test for each promotion of a piece, which restarts the move count.
    pub promotions: Vec<(usize, String)>,
}

/// One piece on its way through the rules, with the tests for the moves that earlier rules have taken.
#[derive(Default)]
struct Subject<'a> {
    piece: usize,
    name: String,
    lines: Vec<String>,
    /// Castling and en passant, where the piece has them.
    special: Vec<String>,
    promoted: Vec<String>,
    barred: Vec<String>,
    changed: Vec<(&'a Change, String)>,
}

impl Subject<'_> {
    /// What a line of promotion must leave alone; it gives way to earlier lines by itself.
    /// A `row` need not mention the rows that are for other moves.
    fn taken(&self, row: Option<&Change>) -> impl Iterator<Item = &String> {
        let rows = self.changed.iter().filter(move |earlier| row.is_none_or(|row| overlap(row, earlier.0)));
        self.special.iter().chain(&self.barred).chain(rows.map(|earlier| &earlier.1))
    }

    /// The test that `own` holds of a move which no earlier rule has taken.
    fn test(&self, own: &[String], row: Option<&Change>) -> String {
        all(own, self.promoted.iter().chain(self.taken(row)))
    }
}

fn overlap(a: &Change, b: &Change) -> bool {
    let same_victim = a.victim.zip(b.victim).is_none_or(|(a, b)| a == b);
    (a.on_quiet_move && b.on_quiet_move) || (a.on_capture && b.on_capture && same_victim)
}

/// Each of `own` and none of `others`.
fn all<'a>(own: &[String], others: impl Iterator<Item = &'a String>) -> String {
    own.iter().cloned().chain(others.map(|test| format!("not ({test})"))).collect::<Vec<_>>().join(" and ")
}

impl<'a> Writer<'a> {
    /// Whether a rule other than a table rewrites the moves of a piece.
    fn is_ruled(&self, piece: usize) -> bool {
        self.rules().any(|rule| ruled(&rule.law) == Some(piece))
    }

    fn rows(&self) -> impl Iterator<Item = &'a Change> + use<'a> {
        self.rules().flat_map(rows)
    }

    /// A piece's lines of promotion. What its rules need besides goes to `changes`.
    pub(super) fn rewrites(&mut self, piece: usize, changes: &mut Changes<'a>) -> Read<Vec<String>> {
        if let Some(row) = self.rows().nth(MAX_RULES) {
            return Err(Fault::new(row.span, format!("a game has at most {MAX_RULES} changes of type")));
        }
        let results: Vec<usize> = self.rows().filter(|row| row.piece == piece).map(|row| row.into).collect();
        let (passes, castles) = (self.passant(piece).is_some(), self.castles(piece));
        if self.advances(piece) && (self.is_ruled(piece) || passes || !results.is_empty()) {
            let message = "capture by advance is not supported for a piece that another rule is about";
            return Err(Fault::new(self.setup.pieces[piece].span, message));
        }
        // A capture table acts before promotion, and on en passant too, so it serves only without those.
        let in_table = !passes && results.iter().chain([&piece]).all(|&it| !self.is_ruled(it));
        let mut subject = Subject { piece, name: self.names[&piece].clone(), ..Subject::default() };
        for rule in self.rules() {
            // No pawn passes over the last rank, which is where the base game's own promotions are.
            let on_last_rank = matches!(
                rule.law,
                Law::Promotion { to: Zone::Native(_), .. } | Law::Replacement { optional: None, .. }
            );
            let special = [(passes && !on_last_rank, "en-passant"), (castles, "castling")];
            subject.special = special.iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect();
            for row in rows(rule).iter().filter(|row| row.piece == piece) {
                self.change(row, in_table, &mut subject, changes)?;
            }
            match &rule.law {
                law if ruled(law) != Some(piece) => {}
                Law::Restriction { barred, .. } => {
                    bar(&[format!("to in {}", self.zone(barred))], rule.span, &mut subject, changes)
                }
                _ => self.promotion(rule, &mut subject, changes)?,
            }
        }
        Ok(subject.lines)
    }

    fn promotion(&mut self, rule: &Rule, subject: &mut Subject, changes: &mut Changes) -> Read<()> {
        let (piece, span) = (subject.piece, rule.span);
        let (into, to, from, optional) = match &rule.law {
            Law::Promotion { into, to, from, .. } => (into.clone(), to, from, &None),
            Law::Replacement { to, optional, .. } => (self.replacements(piece, span), to, &None, optional),
            _ => return Ok(()),
        };
        let from: Vec<String> = from.iter().map(|zone| format!("from in {}", self.zone(zone))).collect();
        let (to, optional) = (self.zone(to), optional.as_ref().map(|zone| self.zone(zone)));
        let within = |zone: &str| [&[format!("to in {zone}")], &from[..]].concat();
        if into.is_empty() {
            let name = &self.setup.pieces[piece].name;
            self.warn(span, format!("`{name}` has nothing to promote to, so it cannot go where it would"));
            bar(&within(&to), span, subject, changes);
            return Ok(());
        }
        if into.iter().any(|&it| self.is_royal(it) != self.is_royal(piece)) {
            self.warn(span, "unlike in ChessV, a piece that promotes is royal just if its new kind is");
        }
        let into = into.iter().map(|&it| self.name(it, span)).collect::<Read<Vec<_>>>()?.join(", ");
        let guard = all(&from, subject.taken(None));
        let guard = if guard.is_empty() { guard } else { format!(" when {guard}") };
        subject.lines.push(format!("promotes to {into} in {to}{guard}"));
        subject.lines.extend(optional.iter().map(|zone| format!("may promote to {into} in {zone}{guard}")));

        let own = within(&optional.map_or(to.clone(), |zone| format!("{to} + {zone}")));
        let test = subject.test(&own, None);
        changes.promotions.push((piece, format!("mover is {} and {test}", subject.name)));
        if let Law::Replacement { .. } = rule.law {
            changes.conditions.push((span, "replacement", subject.name.clone(), test));
        }
        subject.promoted.push(own.join(" and "));
        Ok(())
    }

    /// The kinds that a side can have lost.
    fn replacements(&mut self, piece: usize, span: Span) -> Vec<usize> {
        if self.rows().next().is_some() || self.rules().any(|it| matches!(it.law, Law::Promotion { .. })) {
            self.warn(span, "unlike in ChessV, a piece that has changed its type counts as captured");
        }
        let kinds = self.names.keys().copied();
        kinds.filter(|&it| it != piece && !self.is_royal(it) && self.start.has(it)).collect()
    }

    fn change(
        &mut self,
        row: &'a Change,
        in_table: bool,
        subject: &mut Subject<'a>,
        changes: &mut Changes<'a>,
    ) -> Read<()> {
        let into = self.name(row.into, row.span)?;
        let own = match (row.victim, row.on_capture, row.on_quiet_move) {
            (Some(victim), ..) => Some(format!("victim is {}", self.name(victim, row.span)?)),
            (None, true, true) => None,
            (None, true, false) => Some("capture".to_owned()),
            (None, false, _) => Some("not capture".to_owned()),
        };
        if in_table && row.on_capture {
            changes.table.push(row);
        }
        if (!in_table || row.on_quiet_move) && row.into != row.piece {
            let event = if in_table { "quiet move" } else { "move" };
            let test = subject
                .test(&[&[format!("departing is {}", subject.name)], own.as_slice()].concat(), Some(row));
            let effect = format!("after {event} in phase morph when {test} {{ change mover to {into} }}");
            changes.effects.push((row.span, effect));
        }
        subject.changed.push((row, own.unwrap_or_else(|| "true".to_owned())));
        Ok(())
    }

    pub(super) fn say_changes(&mut self, changes: &Changes) -> Read<()> {
        self.capture_table(&changes.table)?;
        changes.effects.iter().try_for_each(|(span, effect)| self.say(*span, effect.clone()))?;
        changes.conditions.iter().try_for_each(|(span, condition, piece, test)| {
            self.apply(*span, condition, &[("subject", piece), ("applies", &format!("({test})"))])
        })
    }

    fn capture_table(&mut self, rows: &[&Change]) -> Read<()> {
        let letter = |piece: usize| self.setup.pieces[piece].letter.as_str();
        let victims: Vec<usize> = self.names.keys().copied().filter(|&it| !self.is_royal(it)).collect();
        let Some(first) = rows.first().filter(|_| !victims.is_empty()) else { return Ok(()) };
        let mut lines = vec![victims.iter().copied().map(letter).collect::<Vec<_>>().join(" ")];
        for rows in rows.chunk_by(|a, b| a.piece == b.piece) {
            let cell = |&victim: &usize| {
                let row = rows.iter().find(|row| row.victim.is_none_or(|it| it == victim));
                row.map_or(".", |row| letter(row.into))
            };
            let cells: Vec<&str> = victims.iter().map(cell).collect();
            lines.push(format!("{} {}", letter(rows[0].piece), cells.join(" ")));
        }
        self.say(first.span, format!("capture table {{\n{}\n}}", lines.join("\n")))
    }
}

/// The piece whose moves a promotion or a restriction rewrites.
fn ruled(law: &Law) -> Option<usize> {
    match *law {
        Law::Promotion { piece, .. } | Law::Replacement { piece, .. } | Law::Restriction { piece, .. } => {
            Some(piece)
        }
        _ => None,
    }
}

fn rows(rule: &Rule) -> &[Change] {
    if let Law::Changes(rows) = &rule.law { rows } else { &[] }
}

fn bar(own: &[String], span: Span, subject: &mut Subject, changes: &mut Changes) {
    changes.conditions.push((span, "barred-move", subject.name.clone(), subject.test(own, None)));
    subject.barred.push(own.join(" and "));
}
