//! Tells an author which rules the tables could not take over, and why.

use std::collections::BTreeMap;

use super::Tables;
use super::drops::Risk;
use super::routes::Snag;
use crate::board::{Set, Side};
use crate::diagnostic::{Fault, series};
use crate::engine::Compiled;
use crate::rules::CheckBy;
use crate::source::Span;

impl Snag {
    fn reason(self) -> &'static str {
        match self {
            Snag::Guard => "its `when`, or a ban on reach, asks about the position",
            Snag::Test => "it asks more of a square than whether it is occupied",
            Snag::Takes => "it takes or puts down a piece on its way",
            Snag::Errand => "it remembers, jumps or plans changes on its way",
            Snag::Promotes => "it changes the piece's kind in its path, where `promotes to` would be quicker",
            Snag::Landing => "it may end on a friend or on its own square, or takes only some enemies",
            Snag::Length => "it has too many paths",
            Snag::Rivals => "two of the piece's paths to one square differ in what they mean for en passant",
        }
    }
}

impl<S: Set> Tables<S> {
    /// The costliest first.
    pub fn report(&self, game: &Compiled) -> Vec<Fault> {
        let (rules, mut notes) = (&game.rules, self.obstacles_to_pins(game));
        let key = |span: Span| (span.source, span.start, span.end);
        let span = |(source, start, end)| Span { source, start, end };
        let (mut walked, mut watched) = (BTreeMap::new(), BTreeMap::<_, Vec<&str>>::new());
        for (kind, name) in rules.setting.kinds.iter().map(|kind| kind.name.as_str()).enumerate() {
            for side in Side::BOTH {
                let (table, graph) = (&self.sided_kinds.of(side)[kind], &game.graphs.of(side)[kind]);
                for (from, &(entry, snag)) in
                    table.loose.iter().enumerate().flat_map(|(from, it)| it.iter().map(move |it| (from, it)))
                {
                    let place = (key(graph.entries[from][entry].span), name, snag);
                    *walked.entry(place).or_insert(S::EMPTY) |= S::of(from as u16);
                }
                for (mode, cause) in table.care.causes.iter().enumerate().filter(|_| self.geometric) {
                    cause.iter().for_each(|&cause| watched.entry((key(cause), mode)).or_default().push(name));
                }
            }
        }
        for ((place, name, snag), squares) in walked {
            let message = format!(
                "this movement of the {name} is walked, from {} squares: {}",
                squares.len(),
                snag.reason()
            );
            notes.push(Fault::new(span(place), message));
        }
        for ((place, mode), mut names) in watched {
            names.dedup();
            let pieces = if names.len() == rules.setting.kinds.len() {
                "every piece".to_owned()
            } else {
                format!("the {}", series(names, "and"))
            };
            let moves = ["quiet moves", "captures"][mode];
            notes.push(Fault::new(
                span(place),
                format!("for this rule, the {moves} of {pieces} are judged one by one"),
            ));
        }
        for (index, drop) in rules.drops.iter().enumerate().filter(|_| self.geometric) {
            if self.drops.iter().any(|drops| drops[index].risk == Risk::Always) {
                let name = &rules.setting.kinds[usize::from(drop.face)].name;
                notes.push(Fault::new(
                    drop.span,
                    format!("each drop of the {name} is made, as an effect or a requirement may undo it"),
                ));
            }
        }
        let scores = rules.preferences.iter().map(|it| {
            Fault::new(it.span, "every legal move is listed and scored, and none is counted in bulk")
        });
        notes.extend(scores);
        if let Some(span) = self.doubt.filter(|_| self.geometric) {
            notes.push(Fault::new(
                span,
                "this rule may lift an attack on a royal piece, so moves that leave one are made to see",
            ));
        }
        notes
    }

    /// The rules for which every move is made and undone.
    fn obstacles_to_pins(&self, game: &Compiled) -> Vec<Fault> {
        let rules = &game.rules;
        let mut causes: Vec<(Span, &str)> = Vec::new();
        causes.extend(
            rules.borrowings.iter().map(|it| (it.span, "a piece's movement depends on the position")),
        );
        let remote = rules.capture_origins.iter().filter(|_| !self.remote);
        causes.extend(remote.map(|it| (it.1.span, "no table says where a piece captures from")));
        causes.extend(rules.checks.iter().map(|it| (it.span, "check is more than an attack")));
        let drops = rules.movements.iter().flatten().filter(|movement| movement.drops);
        causes.extend(drops.map(|movement| (movement.span, "a drop with a path may take a royal piece")));
        let harmful = rules
            .actions()
            .filter(|it| rules.check_by != CheckBy::RoyalCaptures && it.operation.endangers_royals());
        causes.extend(
            harmful.map(|it| (it.span, "this may cost the enemy a royal piece that is not attacked")),
        );
        causes
            .into_iter()
            .map(|(span, why)| Fault::new(span, format!("every move is made and undone: {why}")))
            .collect()
    }
}
