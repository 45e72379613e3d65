//! Tells an author which rules cost time, why, and what would be faster.

use std::collections::BTreeMap;

use super::generator::Generator;
use crate::board::{Set, Side};
use crate::diagnostic::{Fault, series};
use crate::engine::fast::tables::routes::Reason;
use crate::source::Span;

const NARROWER: &str =
    "a test that names the kinds, squares or memories that it is about keeps the other moves in bulk";

impl Reason {
    /// Why, and what would be faster.
    fn words(self) -> [&'static str; 2] {
        match self {
            Reason::Guard => [
                "its `when` asks about the position, and it has to do with en passant or a first move",
                "ask only about `from` and `to`",
            ],
            Reason::Test => [
                "it asks several things of its squares, or asks about other squares",
                "ask one thing about the piece on `here` in the path, and the rest in a `forbid`",
            ],
            Reason::Takes => [
                "it takes or puts down a piece on its way",
                "an `enemy` before the `take` lets most positions leave it out",
            ],
            Reason::Acts => [
                "it remembers, jumps or plans changes on its way",
                "an `after` rule or `promotes to` is quicker than a `do`",
            ],
            Reason::Landing => [
                "it may end on a friend, or takes only some enemies or only when unmoved",
                "let it capture any enemy, and bar the others with a `forbid capture`",
            ],
            Reason::Length => ["it has too many paths", "give its rides and repeats a smaller limit"],
            Reason::EnPassant => [
                "two of the piece's paths to one square differ in what they mean for en passant",
                "let one path lead there",
            ],
        }
    }
}

type Place = (u32, u32, u32);

fn place(span: Span) -> Place {
    (span.source, span.start, span.end)
}

fn span((source, start, end): Place) -> Span {
    Span { source, start, end }
}

impl<S: Set> Generator<S> {
    /// The costliest first, each with whether it puts the whole game far off the fast path.
    pub fn report(&self) -> Vec<(Fault, bool)> {
        let mut notes: Vec<_> = self.obstacles_to_pins().into_iter().map(|it| (it, true)).collect();
        notes.extend(self.rules_on_moves().into_iter().chain(self.walked_movements()));
        notes.sort_by_key(|it| !it.1);
        let rules = &self.game.rules;
        let scores = rules.preferences.iter().map(|it| {
            Fault::new(it.span, "every legal move is listed and scored, and none is counted in bulk")
        });
        let reprieve = self.summaries.iter().find_map(|it| it.1.reprieve);
        let reprieve = reprieve.map(|it| {
            Fault::new(
                it,
                "this rule may lift an attack on a royal piece, so moves that leave one are made to see",
            )
        });
        notes.extend(scores.chain(reprieve).map(|it| (it, false)));
        notes
    }

    /// Whether most of the pieces of the start position are of these kinds.
    fn are_most(&self, names: &[&str]) -> bool {
        let setting = &self.game.rules.setting;
        let count = |wanted: &dyn Fn(&str) -> bool| -> u32 {
            setting
                .starts
                .iter()
                .filter(|it| wanted(&setting.kinds[usize::from(it.0.kind())].name))
                .map(|it| it.1.len())
                .sum()
        };
        2 * count(&|name| names.contains(&name)) > count(&|_| true)
    }

    fn obstacles_to_pins(&self) -> Vec<Fault> {
        let rules = &self.game.rules;
        let note = |span, why: &str, help: &str| Fault::new(span, why).help(help);
        let borrowings = rules.borrowings.iter().map(|it| {
            note(
                it.span,
                "no move of a piece that may borrow a movement is counted in bulk",
                "`any KIND in ZONE moves WAY` is in the tables",
            )
        });
        let has_royals = rules.setting.kinds.iter().any(|it| it.royal);
        let drops = rules.movements.iter().flatten().filter(|it| it.drops && has_royals).map(|it| {
            note(
                it.span,
                "every move is made and undone: a drop with a path may take a royal piece",
                "`drop KIND in ZONE` takes nothing",
            )
        });
        let takes_royals = has_royals && self.sides.iter().any(|it| !it.royal_takers.is_empty());
        let effects = rules.actions().filter(|it| takes_royals && it.operation.endangers_royals()).map(|it| {
            let help = "if it never should, leave out `royals`; if that is no check, add `unless testing-check`";
            note(it.span, "each test for check tries the enemy's moves, since this may take a royal piece that is not attacked", help)
        });
        effects.chain(drops).chain(borrowings).collect()
    }

    fn rules_on_moves(&self) -> Vec<(Fault, bool)> {
        let kinds = &self.game.rules.setting.kinds;
        let mut found = BTreeMap::<_, Vec<&str>>::new();
        for (kind, name) in kinds.iter().map(|it| it.name.as_str()).enumerate() {
            let modes = Side::BOTH
                .into_iter()
                .flat_map(|side| self.summaries.of(side)[kind].modes.iter().enumerate());
            for (index, mode) in modes.filter(|it| it.1.doubts.is_some()) {
                let cause = mode.causes[1].map(|it| (it, true)).or(mode.causes[0].map(|it| (it, false)));
                cause.into_iter().for_each(|(span, is_made)| {
                    found.entry((!is_made, place(span), index)).or_default().push(name)
                });
            }
        }
        let note = |((is_judged, place, mode), mut names): ((bool, Place, usize), Vec<&str>)| {
            names.dedup();
            // Without royal pieces a move that is made needs no test for check, which is most of its cost.
            let is_far = !is_judged && mode == 0 && self.are_most(&names) && kinds.iter().any(|it| it.royal);
            let pieces = if names.len() == kinds.len() {
                "every piece".to_owned()
            } else {
                format!("the {}", series(names, "and"))
            };
            let (moves, fate) = (
                ["quiet moves", "captures"][mode],
                if is_judged { "may be judged piece by piece" } else { "are all made and undone" },
            );
            (
                Fault::new(span(place), format!("for this rule, the {moves} of {pieces} {fate}"))
                    .help(NARROWER),
                is_far,
            )
        };
        found.into_iter().map(note).collect()
    }

    fn walked_movements(&self) -> Vec<(Fault, bool)> {
        let kinds = &self.game.rules.setting.kinds;
        let (mut found, mut always) = (BTreeMap::<_, (S, bool)>::new(), Vec::new());
        for (sided, table) in self.tables.kinds.iter() {
            let name = kinds[usize::from(sided.kind())].name.as_str();
            for (from, extras) in (0..).zip(&table.extras) {
                for (entry, reason) in extras.walked.iter().filter_map(|it| Some((&it.0, it.1?))) {
                    let (squares, is_ungated) =
                        found.entry((place(entry.span), name, reason)).or_insert((S::EMPTY, false));
                    squares.add_if(from, true);
                    *is_ungated |=
                        entry.gates[0].is_none() && self.game.rules.setting.starts[sided].has(from);
                    always.extend((*is_ungated).then_some(name));
                }
            }
        }
        always.dedup();
        let are_most = self.are_most(&always);
        let note = |((place, name, reason), (squares, is_ungated)): ((Place, &str, Reason), (S, bool))| {
            let [why, help] = reason.words();
            let message =
                format!("this movement of the {name} is walked, from {} squares: {why}", squares.len());
            (Fault::new(span(place), message).help(help), are_most && is_ungated)
        };
        found.into_iter().map(note).collect()
    }
}
