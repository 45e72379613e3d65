//! Finds the path that comes closest to making a move. It walks the automata, where no test has been
//! folded away, with the walker's own acts, and goes on past those that fail.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::steps::{Refusal, Tracer};
use crate::board::{Kind, NOWHERE, Piece, SidedKind, Square, Wide};
use crate::diagnostic::Fault;
use crate::engine::reference::draft::Drafts;
use crate::engine::reference::walk::Walk;
use crate::engine::state::budget::MAX_STEPS;
use crate::engine::state::landing::{Landing, Marks};
use crate::engine::state::moves::Move;
use crate::ir::{Mark, Modes};
use crate::rules::automaton::{Act, Step};
use crate::rules::code::{Frame, slot};
use crate::rules::{Hindrance, Movement};
use crate::source::Span;

/// A path with more against it than this is not the one that was meant.
const MAX_WEIGHT: u32 = 24;

/// What stands against a path, weighed by how unlikely it is that a player overlooked it.
#[derive(Clone, Default)]
struct Objections {
    weight: u32,
    reasons: Vec<Fault>,
}

impl Objections {
    fn add(&mut self, weight: u32, span: Span, message: String) {
        let reason = Fault::new(span, message);
        if !self.reasons.contains(&reason) {
            self.weight += weight;
            self.reasons.push(reason);
        }
    }
}

impl Tracer<'_> {
    /// Why a piece has no path to a square.
    pub(super) fn obstacles(&mut self, from: Square, to: Square) -> Refusal {
        let mover = self.state.at(from);
        let borrowed = self.borrowing(from);
        let mut refusal = match self.closest(from, to) {
            Some((objections, _)) if !objections.reasons.is_empty() => {
                let progress = if objections.weight < 8 { 2 } else { 1 };
                Refusal { progress, reasons: objections.reasons.into_iter().take(3).collect() }
            }
            _ => {
                let message = format!("{} has no movement that leads to {}", self.on(from), self.name(to));
                let movements = self.movements(from).into_iter().filter(|movement| movement.guard.is_true());
                let span = movements.map(|movement| movement.span).next();
                Refusal::at(
                    0,
                    Fault::new(span.unwrap_or(self.rules.piece_spans[usize::from(mover.kind())]), message),
                )
            }
        };
        refusal.reasons.extend(borrowed);
        refusal
    }

    /// The rule by which a piece does not simply move its own way from its own square.
    fn borrowing(&mut self, from: Square) -> Option<Fault> {
        let mover = self.state.at(from);
        let mut frame = Frame::of(mover, from);
        let models = self.models(mover, &mut frame);
        if let Some(rule) = self.rules.borrowings.first().filter(|_| models[..] != [mover.kind()]) {
            let message = format!("by this rule {} moves as {}", self.on(from), self.kinds(models));
            return Some(Fault::new(rule.span, message));
        }
        let (origin, span) = self.capture_origin(from)?;
        let message = match self.state.at(origin).exists() {
            true => format!(
                "by this rule it captures from {}, where {} is in the way",
                self.name(origin),
                self.on(origin)
            ),
            false => format!("by this rule it captures from {}", self.name(origin)),
        };
        Some(Fault::new(span, message))
    }

    fn capture_origin(&mut self, from: Square) -> Option<(Square, Span)> {
        let mut frame = Frame::of(self.state.at(from), from);
        let (_, rule) = self.rules.capture_origins.iter().rfind(|it| it.0.holds(self, &mut frame))?;
        Some((rule.code.square(self, &mut frame), rule.span)).filter(|&(origin, _)| origin != from)
    }

    /// The rule that gives a piece a legal move, or a capture that it is tried for.
    pub(super) fn licence_span(&mut self, mv: Move) -> Option<Span> {
        let rules = self.rules;
        if mv.script_number() != 0 {
            self.script(mv).map(|script| script.span)
        } else if mv.is(Move::CASTLING) {
            rules
                .castlings(self.state.turn)
                .iter()
                .find(|it| Move::castling(it).via == mv.via)
                .map(|it| it.span)
        } else if mv.is(Move::DROP) {
            let by_path =
                || rules.movements[usize::from(mv.via[1])].iter().find(|it| it.drops).map(|it| it.span);
            rules.drops.iter().find(|it| mv.via[1] == u16::from(it.face)).map(|it| it.span).or_else(by_path)
        } else if mv.from == NOWHERE {
            None
        } else {
            self.closest(mv.from, mv.target()).map(|(_, span)| span)
        }
    }

    pub(super) fn licence(&mut self, mv: Move) -> Fault {
        let message = self.journey(mv, "may");
        Fault::at(self.licence_span(mv), message)
    }
}

impl<'a> Tracer<'a> {
    fn movements(&mut self, from: Square) -> Vec<&'a Movement> {
        let mover = self.state.at(from);
        let models = self.models(mover, &mut Frame::of(mover, from));
        let of_kind = |kind: Kind| &self.rules.movements[usize::from(kind)];
        models.into_iter().flat_map(of_kind).filter(|movement| !movement.drops).collect()
    }

    /// The path to a square that has the least against it, and its movement.
    fn closest(&mut self, from: Square, to: Square) -> Option<(Objections, Span)> {
        let mut walk = self.setting_out(from, Modes::ALL);
        if let Some((origin, _)) = self.capture_origin(from).filter(|_| self.state.at(to).exists()) {
            walk.origin = Some(origin).filter(|&origin| origin != NOWHERE)?;
        }
        let movements = self.movements(from).into_iter();
        let paths = movements
            .filter_map(|movement| Some((self.closest_by(movement, &walk, from, to)?, movement.span)));
        paths.min_by_key(|(objections, _)| objections.weight)
    }

    fn closest_by(
        &mut self,
        movement: &Movement,
        walk: &Walk<Wide>,
        from: Square,
        to: Square,
    ) -> Option<Objections> {
        let (automaton, board) = (&movement.automaton, self.rules.board());
        let (mut frame, mut drafts) = (Frame::of(walk.mover, walk.origin), Drafts::new());
        let mut paths = vec![(0, walk.origin, Marks::NONE, self.hindrances(movement, from, to))];
        let mut open = BinaryHeap::from([Reverse((0, 0))]);
        let (mut seen, mut best): (_, Option<Objections>) = (FxHashSet::default(), None);
        while let Some(Reverse((_, index))) = open.pop().filter(|_| paths.len() < MAX_STEPS as usize) {
            let (state, here, marks, objections) = paths[index].clone();
            if objections.weight > best.as_ref().map_or(MAX_WEIGHT, |it| it.weight) {
                break;
            } else if !seen.insert((state, here, marks)) {
                continue;
            }
            (frame[slot::HERE], frame[slot::TO]) = (here.into(), here.into());
            let state = &automaton.states[state];
            let landings = state.landings.iter().map(|(acts, modes)| (acts, Err(*modes)));
            let steps = state.steps.iter().map(|(acts, step, next)| (acts, Ok((*step, *next))));
            for (acts, onward) in landings.chain(steps) {
                let (mut marks, mut objections) = (marks, objections.clone());
                for &act in acts {
                    match self.act(&automaton.glossary, act, walk, marks, &mut drafts, &mut frame) {
                        Some(after) => marks = after,
                        None => self.object(act, here, movement, &mut objections),
                    }
                }
                let (step, next) = match onward {
                    Ok(step) => step,
                    Err(modes) => {
                        let script = drafts.script(marks.draft, &[], movement.span);
                        let Some(script) = script.settled(self.state, walk.mover, from, here) else {
                            continue;
                        };
                        if script.namesake(from) != to {
                            continue;
                        }
                        let landing = Landing { to: script.arrival, modes, origin: walk.origin, marks };
                        if landing
                            .as_move(Move::new(from, from), Some(&script), self.state, self.rules)
                            .is_none()
                        {
                            let (weight, message) =
                                self.bad_landing(walk.mover.sided_kind(), script.arrival, modes);
                            objections.add(weight, movement.span, message);
                        }
                        best = best.into_iter().chain([objections]).min_by_key(|it| it.weight);
                        continue;
                    }
                };
                let target = match step {
                    Step::Jump(index) => {
                        self.on_the_way(&automaton.glossary.tests[index], marks, &drafts, &mut frame)
                            as Square
                    }
                    _ => step.target(board, here, walk.mover.side()),
                };
                if target != NOWHERE {
                    open.push(Reverse((objections.weight, paths.len())));
                    paths.push((next, target, marks, objections));
                }
            }
        }
        best
    }

    fn hindrances(&mut self, movement: &Movement, from: Square, to: Square) -> Objections {
        let (mut frame, mut objections) = (Frame::of(self.state.at(from), from), Objections::default());
        frame[slot::TO] = to.into();
        for (hindrance, rule) in &movement.hindrances {
            if rule.code.holds(self, &mut frame) {
                let (piece, to) = (self.on(from), self.name(to));
                let (weight, message) = match hindrance {
                    Hindrance::Unavailable => {
                        (8, format!("a movement that would take {piece} to {to} does not apply here"))
                    }
                    Hindrance::Displaced => {
                        (8, format!("by this rule {piece} does not have its own movement"))
                    }
                    Hindrance::Barred => (1, format!("this rule bars {piece} from {to}")),
                };
                objections.add(weight, rule.span, message);
            }
        }
        objections
    }

    fn object(&self, act: Act, here: Square, movement: &Movement, objections: &mut Objections) {
        let name = self.name(here);
        let needs = |what: &str| match self.state.at(here).exists() {
            true => format!("this movement needs {what} where {} stands", self.on(here)),
            false => format!("this movement needs {what} on {name}, which is empty"),
        };
        let (span, message) = match act {
            Act::Mark(Mark::Empty) => (movement.span, format!("{} is in the way", self.on(here))),
            Act::Mark(Mark::Enemy) => (movement.span, needs("an enemy")),
            Act::Mark(Mark::Friend) => (movement.span, needs("a friend")),
            Act::Mark(_) => (movement.span, needs("a piece")),
            Act::Test(index) => {
                (movement.automaton.spans[index], format!("a test of this movement fails on {name}"))
            }
            Act::Do(_) => (movement.span, format!("this movement is vetoed on {name}")),
        };
        objections.add(if act == Act::Mark(Mark::Empty) { 2 } else { 3 }, span, message);
    }

    fn bad_landing(&self, mover: SidedKind, to: Square, modes: Modes) -> (u32, String) {
        let (occupant, there) = (self.state.at(to), self.on(to));
        match occupant {
            Piece::NONE if modes.has(Modes::EN_PASSANT) => (
                2,
                format!(
                    "this movement must capture, and no piece is on {0} or has just passed it",
                    self.name(to)
                ),
            ),
            Piece::NONE => (3, format!("this movement must capture, and {} is empty", self.name(to))),
            Piece::WALL => (1, format!("{there} cannot be taken")),
            _ if occupant.side() == mover.side() => (1, format!("{there} is a friend")),
            _ if modes.has(Modes::CAPTURE) => (2, format!("this movement may not take {there}")),
            _ => (2, format!("this movement cannot capture, and {there} is in the way")),
        }
    }
}
