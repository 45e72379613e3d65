//! The rules that rewrite a move: promotions, changes of type, and barred squares.
//!
//! ChessV gives a move to the first of them that takes it, and gives them no castling or en passant.

use super::Writer;
use crate::diagnostic::Fault;
use crate::read::chessv::Read;
use crate::read::chessv::rules::{Change, Law};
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
    /// The moves that restart the count as promotions.
    promotions: Vec<(usize, String)>,
}

/// The moves of one piece that earlier rules have taken.
struct Taken<'a> {
    /// Castling and en passant, where the piece has them.
    special: Vec<String>,
    /// By a line of the piece, which later lines give way to by themselves.
    by_lines: Vec<String>,
    by_bans: Vec<String>,
    by_changes: Vec<(&'a Change, String)>,
}

impl Taken<'_> {
    /// The test for a rule that is no line of the piece, or for a `row` of a table.
    fn test(&self, own: &str, row: Option<&Change>) -> String {
        all(own, self.by_lines.iter().chain(self.before_line(row)))
    }

    fn before_line(&self, row: Option<&Change>) -> impl Iterator<Item = &String> {
        let changes =
            self.by_changes.iter().filter(move |earlier| row.is_none_or(|row| overlap(row, earlier.0)));
        self.special.iter().chain(&self.by_bans).chain(changes.map(|earlier| &earlier.1))
    }
}

fn overlap(a: &Change, b: &Change) -> bool {
    let same_victim = a.victim.zip(b.victim).is_none_or(|(a, b)| a == b);
    (a.on_quiet_move && b.on_quiet_move) || (a.on_capture && b.on_capture && same_victim)
}

/// `own` and none of `others`.
fn all<'a>(own: &str, others: impl Iterator<Item = &'a String>) -> String {
    let own = (own != "true").then(|| own.to_owned());
    let tests: Vec<String> = own.into_iter().chain(others.map(|test| format!("not ({test})"))).collect();
    if tests.is_empty() { "true".to_owned() } else { tests.join(" and ") }
}

fn when(test: &str) -> String {
    if test == "true" { String::new() } else { format!(" when {test}") }
}

impl<'a> Writer<'a> {
    /// Whether a rule other than a table rewrites the moves of a piece.
    fn is_ruled(&self, piece: usize) -> bool {
        self.rules().any(|rule| match rule.law {
            Law::Promotion { piece: it, .. } | Law::Replacement { piece: it, .. } => it == piece,
            Law::Restriction { piece: it, .. } => it == piece,
            _ => false,
        })
    }

    fn rows(&self) -> impl Iterator<Item = &'a Change> + use<'a> {
        self.rules().flat_map(|rule| if let Law::Changes(rows) = &rule.law { &rows[..] } else { &[] })
    }

    /// A piece's lines of promotion. What its rules need besides goes to `changes`.
    pub(super) fn rewrites(&mut self, piece: usize, changes: &mut Changes<'a>) -> Read<Vec<String>> {
        let rows: Vec<&Change> = self.rows().filter(|row| row.piece == piece).collect();
        let passes = self.passant(piece).is_some();
        if self.advances(piece) && (self.is_ruled(piece) || passes || !rows.is_empty()) {
            let message = "a piece that captures by advance cannot also promote, change, be restricted or take en passant";
            return Err(Fault::new(self.setup.pieces[piece].span, message));
        }
        // A capture table acts before promotion and on en passant too, so it serves only where those cannot arise.
        let in_table = !passes && !self.is_ruled(piece) && rows.iter().all(|row| !self.is_ruled(row.into));
        let only_last_rank = |law: &Law| {
            matches!(
                law,
                Law::Promotion { to: Zone::Native(_), .. } | Law::Replacement { optional: None, .. }
            )
        };
        let (name, mut lines) = (self.names[&piece].clone(), Vec::new());
        let mut taken =
            Taken { special: Vec::new(), by_lines: Vec::new(), by_bans: Vec::new(), by_changes: Vec::new() };
        for rule in self.rules() {
            let special =
                [(passes && !only_last_rank(&rule.law), "en-passant"), (self.castles(piece), "castling")];
            taken.special = special.iter().filter(|it| it.0).map(|it| it.1.to_owned()).collect();
            let (into, to, from, optional) = match &rule.law {
                Law::Promotion { piece: it, into, to, from } if *it == piece => {
                    (into.clone(), to, from.as_ref(), None)
                }
                Law::Replacement { piece: it, to, optional } if *it == piece => {
                    (self.replacements(piece, rule.span), to, None, optional.as_ref())
                }
                Law::Restriction { piece: it, barred } if *it == piece => {
                    let own = format!("to in {}", self.zone(barred));
                    changes.conditions.push((rule.span, "barred-move", name.clone(), taken.test(&own, None)));
                    taken.by_bans.push(own);
                    continue;
                }
                Law::Changes(rows) => {
                    for row in rows.iter().filter(|row| row.piece == piece) {
                        self.change(row, in_table, &mut taken, changes)?;
                    }
                    continue;
                }
                _ => continue,
            };
            let from = from.map_or("true".to_owned(), |zone| format!("from in {}", self.zone(zone)));
            let (to, guard) = (self.zone(to), all(&from, taken.before_line(None)));
            let own =
                format!("to in {to}{}", if from == "true" { String::new() } else { format!(" and {from}") });
            let test = taken.test(&own, None);
            if into.is_empty() {
                let shown = &self.setup.pieces[piece].name;
                self.warn(
                    rule.span,
                    format!("`{shown}` has nothing to promote to, so it cannot move to where it would"),
                );
                changes.conditions.push((rule.span, "barred-move", name.clone(), test));
                taken.by_bans.push(own);
                continue;
            }
            self.check_royalty(piece, &into, rule.span);
            let into = into.iter().map(|&it| self.name(it, rule.span)).collect::<Read<Vec<_>>>()?.join(", ");
            lines.push(format!("promotes to {into} in {to}{}", when(&guard)));
            let mut own = own;
            if let Some(optional) = optional.map(|zone| self.zone(zone)) {
                lines.push(format!("may promote to {into} in {optional}{}", when(&guard)));
                own = format!("to in {to} + {optional}");
            }
            if let Law::Replacement { .. } = rule.law {
                changes.conditions.push((rule.span, "replacement", name.clone(), taken.test(&own, None)));
            }
            changes.promotions.push((piece, format!("mover is {name} and {test}")));
            taken.by_lines.push(own);
        }
        Ok(lines)
    }

    /// The kinds that a side can have lost.
    fn replacements(&mut self, piece: usize, span: Span) -> Vec<usize> {
        if self.rows().next().is_some() || self.rules().any(|rule| matches!(rule.law, Law::Promotion { .. }))
        {
            let message = "a kind counts as captured here when a side has fewer than it began with, even if they changed type";
            self.warn(span, message);
        }
        self.names
            .keys()
            .copied()
            .filter(|&it| it != piece && !self.is_royal(it) && self.start.has(it))
            .collect()
    }

    /// In ChessV royalty stays with the pieces that began with it.
    fn check_royalty(&mut self, piece: usize, into: &[usize], span: Span) {
        if into.iter().any(|&it| self.is_royal(it) != self.is_royal(piece)) {
            self.warn(
                span,
                "a piece that promotes is royal here if its new kind is; in ChessV it stays as it was",
            );
        }
    }

    fn change(
        &mut self,
        row: &'a Change,
        in_table: bool,
        taken: &mut Taken<'a>,
        changes: &mut Changes<'a>,
    ) -> Read<()> {
        let (name, into) = (self.name(row.piece, row.span)?, self.name(row.into, row.span)?);
        let own = match (row.victim, row.on_capture, row.on_quiet_move) {
            (Some(victim), ..) => format!("victim is {}", self.name(victim, row.span)?),
            (None, true, true) => "true".to_owned(),
            (None, true, false) => "capture".to_owned(),
            (None, false, _) => "not capture".to_owned(),
        };
        if in_table && row.on_capture {
            changes.table.push(row);
        }
        if (!in_table || row.on_quiet_move) && row.into != row.piece {
            let event = if in_table { "quiet move" } else { "move" };
            let test = taken.test(&own, Some(row));
            let test = if test == "true" { String::new() } else { format!(" and {test}") };
            let effect = format!(
                "after {event} in phase morph when departing is {name}{test} {{ change mover to {into} }}"
            );
            changes.effects.push((row.span, effect));
        }
        taken.by_changes.push((row, own));
        Ok(())
    }

    pub(super) fn say_changes(&mut self, changes: Changes) -> Read<()> {
        if let Some(first) = changes.table.first() {
            let letter = |piece: usize| self.setup.pieces[piece].letter.as_str();
            let victims = || self.names.keys().copied().filter(|&it| !self.is_royal(it));
            let mut rows = vec![victims().map(letter).collect::<Vec<_>>().join(" ")];
            for &captor in self.names.keys().filter(|&&it| changes.table.iter().any(|row| row.piece == it)) {
                let cell = |victim| {
                    let fits =
                        |row: &&&Change| row.piece == captor && row.victim.is_none_or(|it| it == victim);
                    changes.table.iter().find(fits).map_or(".", |row| letter(row.into))
                };
                rows.push(format!(
                    "{} {}",
                    letter(captor),
                    victims().map(cell).collect::<Vec<_>>().join(" ")
                ));
            }
            if victims().next().is_some() {
                self.say(first.span, format!("capture table {{\n{}\n}}", rows.join("\n")))?;
            }
        }
        changes.effects.into_iter().try_for_each(|(span, effect)| self.say(span, effect))?;
        for (span, condition, piece, test) in &changes.conditions {
            self.apply(*span, condition, &[("subject", piece), ("applies", &format!("({test})"))])?;
        }
        self.move_count(&changes.promotions)
    }
}
