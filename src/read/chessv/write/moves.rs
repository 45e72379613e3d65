//! A piece's capabilities as lines of movement.

use std::collections::{BTreeMap, BTreeSet};

use super::writer::Writer;
use crate::board::Side;
use crate::diagnostic::Fault;
use crate::ir::{Vector, reflections};
use crate::read::chessv::capability::Capability;
use crate::read::chessv::fault::Read;
use crate::read::chessv::law::Law;
use crate::read::chessv::value::{MAX_SIZE, Symmetry};

const MAX_LINES: usize = 500;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Landing {
    Any,
    Quiet,
    Capture,
    EnPassant,
}

/// A path without its first direction: the word before it, and what follows it.
type Shape = (&'static str, String);

/// One side's movement. Directions that differ in nothing else share a line.
#[derive(Default)]
struct Lines(BTreeMap<(Option<String>, Landing, Shape), BTreeSet<Vector>>);

/// A line of movement, and the zone that it starts from.
type Line = (String, Option<String>);

impl Writer<'_> {
    /// The directions in which a piece captures en passant, if it does.
    pub(super) fn passant(&self, piece: usize) -> Option<Vec<Vector>> {
        self.rules().find_map(|rule| match &rule.law {
            Law::EnPassant { pawn, captures } if *pawn == piece && !captures.is_empty() => {
                Some(captures.clone())
            }
            _ => None,
        })
    }

    pub(super) fn advances(&self, piece: usize) -> bool {
        self.rules().any(|rule| matches!(rule.law, Law::CaptureByAdvance(it) if it == piece))
    }

    pub(super) fn movements(&mut self, piece: usize) -> Read<Vec<String>> {
        let (setup, span) = (self.setup, self.setup.pieces[piece].span);
        let capabilities: Vec<&Capability> =
            setup.pieces[piece].moves.iter().map(|&index| &setup.capabilities[index]).collect();
        capabilities.iter().try_for_each(|capability| check(capability))?;
        if self.passant(piece).is_some() {
            self.check_passant(piece, &capabilities)?;
        }
        let [white, black] = Side::BOTH.map(|side| self.lines(piece, &capabilities, side));
        if white.len() > MAX_LINES {
            return Err(Fault::new(span, "this piece has too many different moves"));
        }
        if self.advances(piece) {
            self.apply(span, "ahead", &[])?;
        }
        if white.iter().any(|line| line.0.contains("exposed(")) {
            self.define_exposed(piece)?;
        }
        let guarded = |(line, origin): &Line, side: Option<&str>| {
            let tests = side.map(|side| format!("us is {side}")).into_iter();
            let tests: Vec<String> =
                tests.chain(origin.as_ref().map(|zone| format!("from in {zone}"))).collect();
            if tests.is_empty() { line.clone() } else { format!("{line} when {}", tests.join(" and ")) }
        };
        let of_white = white.iter().map(|line| guarded(line, (!black.contains(line)).then_some("white")));
        let of_black =
            black.iter().filter(|line| !white.contains(line)).map(|line| guarded(line, Some("black")));
        Ok(of_white.chain(of_black).collect())
    }

    /// Our en passant is one rule for all pieces, and follows only a quiet move.
    fn check_passant(&mut self, piece: usize, capabilities: &[&Capability]) -> Read<()> {
        let other =
            self.rules().find(|rule| matches!(rule.law, Law::EnPassant { pawn, .. } if pawn != piece));
        if let Some(other) = other {
            return Err(Fault::new(other.span, "en passant for two kinds of piece is not supported"));
        }
        for capability in capabilities.iter().filter(|it| it.can_capture) {
            let Capability { direction: (right, up), most, span, .. } = **capability;
            if right == 0 && up > 0 && (up > 1 || most > 1) {
                self.warn(span, "unlike in ChessV, a pawn that has captured cannot be taken en passant");
            } else if right != 0 && !capability.must_capture {
                self.warn(span, "unlike in ChessV, a pawn's move to an en passant square always captures");
            }
        }
        Ok(())
    }

    /// A direction of the script as a path of this side has it. Our Black has White's turned round.
    fn turned(&self, (right, up): Vector, side: Side) -> Vector {
        match (side, self.setup.symmetry) {
            (Side::White, _) | (_, Symmetry::Rotational) => (right, up),
            (_, Symmetry::Mirror) => (-right, up),
            (_, Symmetry::None) => (-right, -up),
        }
    }

    /// The test that an enemy pawn could capture en passant on a square.
    fn define_exposed(&mut self, pawn: usize) -> Read<()> {
        let (name, captures) = (&self.names[&pawn], self.passant(pawn).unwrap_or_default());
        let [white, black] = Side::BOTH.map(|side| {
            let directions: BTreeSet<Vector> = captures.iter().map(|&it| self.turned(it, side)).collect();
            let tests = directions.iter().map(|it| format!("ahead(s, {it:?}) in enemies & {name}"));
            tests.collect::<Vec<_>>().join(" or ")
        });
        let test = if white == black { white } else { format!("if us is white then {white} else {black}") };
        let span = self.setup.pieces[pawn].span;
        self.apply(span, "ahead", &[])?;
        self.say(span, format!("define exposed(s: square) = {test}"))
    }

    fn lines(&self, piece: usize, capabilities: &[&Capability], side: Side) -> Vec<Line> {
        let turned = |direction| self.turned(direction, side);
        let (passant, advances, mut lines) = (self.passant(piece), self.advances(piece), Lines::default());
        for &capability in capabilities {
            let origin = capability.origin.as_ref().map(|zone| self.zone(zone));
            let is_ahead = capability.direction.0 == 0 && capability.direction.1 > 0;
            let paths =
                capability.paths.iter().map(|path| path.iter().copied().map(turned).collect()).collect();
            let mut own = Capability { direction: turned(capability.direction), paths, ..capability.clone() };
            (own.least, own.most) = (own.least.max(1), own.most.min(MAX_SIZE));
            if passant.is_some() && is_ahead && !own.must_capture {
                lines.add_passings(&mut own, &origin, self.setup.ranks);
            }
            lines.add_capability(&own, &origin, advances);
        }
        for direction in passant.into_iter().flatten().map(turned) {
            lines.add(&None, Landing::EnPassant, ("step", String::new()), direction);
        }
        lines.written()
    }
}

fn check(capability: &Capability) -> Read<()> {
    let Capability { direction, least, most, hops, ref paths, span, .. } = *capability;
    let message = if direction == (0, 0) {
        "this move has no `Direction`"
    } else if hops && (least > 1 || most < MAX_SIZE - 1 || !paths.is_empty()) {
        "a cannon's move with `MinSteps`, `MaxSteps` or a path is not supported"
    } else if !paths.is_empty() && (least > 1 || most > 1) {
        "a path on a move of several steps is not supported"
    } else {
        return Ok(());
    };
    Err(Fault::new(span, message))
}

impl Lines {
    fn add(&mut self, origin: &Option<String>, landing: Landing, shape: Shape, direction: Vector) {
        self.0.entry((origin.clone(), landing, shape)).or_default().insert(direction);
    }

    fn add_capability(&mut self, capability: &Capability, origin: &Option<String>, advances: bool) {
        let Capability { direction, least, most, .. } = *capability;
        let ending = if advances { advance(direction) } else { String::new() };
        if capability.hops {
            self.add(origin, Landing::Capture, ("ride", format!(", occupied, ride{ending}")), direction);
        }
        let landing = match (capability.can_capture, capability.must_capture) {
            _ if least > most => return,
            (true, false) => Landing::Any,
            (true, true) => Landing::Capture,
            (false, false) => Landing::Quiet,
            (false, true) => return,
        };
        for steps in capability.paths.iter().filter_map(|path| lame(path, direction)) {
            let rest: String = steps[1..].iter().map(|step| format!(", empty, step {step:?}")).collect();
            self.add(origin, landing, ("step", rest + &ending), steps[0]);
        }
        if capability.paths.is_empty() {
            let limit = if most == MAX_SIZE { String::new() } else { format!(" up to {}", most - least + 1) };
            let (verb, limit) = if most == least { ("step", String::new()) } else { ("ride", limit) };
            let shape = match least {
                1 => (verb, limit + &ending),
                _ => (
                    "step",
                    format!("{}, empty, {verb}{limit}{ending}", ", empty, step".repeat(least as usize - 2)),
                ),
            };
            self.add(origin, landing, shape, direction);
        }
    }

    /// Adds the long moves straight ahead, which leave a trail. ChessV keeps one square for en passant,
    /// the first that an enemy pawn attacks, so the trail ends there.
    fn add_passings(&mut self, capability: &mut Capability, origin: &Option<String>, ranks: usize) {
        let is_straight = |path: &Vec<Vector>| path.iter().all(|step| step.0 == 0);
        if !capability.paths.is_empty() && !capability.paths.iter().any(is_straight) {
            return;
        }
        let up = capability.direction.1;
        let lengths =
            (capability.least..=capability.most).map(|steps| steps as usize * usize::from(up.unsigned_abs()));
        for crossed in lengths.filter(|length| (2..ranks).contains(length)).map(|length| length - 1) {
            for safe in 0..crossed {
                let before = ", empty, trail, if (not exposed(here)), step".repeat(safe);
                let test = if safe + 1 < crossed { ", if (exposed(here))" } else { "" };
                let rest = format!(
                    "{before}, empty, trail{test}, step{}",
                    ", empty, step".repeat(crossed - safe - 1)
                );
                self.add(origin, Landing::Quiet, ("step", rest), (0, up.signum()));
            }
        }
        // Such a ride has nothing else to say beyond its first step.
        if up.abs() == 1 && !capability.can_capture && !capability.hops {
            capability.most = capability.most.min(1);
        }
    }

    fn written(self) -> Vec<Line> {
        let line = |((origin, landing, (verb, rest)), directions): ((_, _, Shape), BTreeSet<Vector>)| {
            let way = format!("{verb}{}{rest}", spelled(directions));
            let line = match landing {
                Landing::Any => format!("moves {way}"),
                Landing::Quiet => format!("moves {way} without capturing"),
                Landing::Capture => format!("captures {way}"),
                Landing::EnPassant => format!("captures en passant {way}"),
            };
            (line, origin)
        };
        self.0.into_iter().map(line).collect()
    }
}

/// The steps from each square that a path needs empty to the next, and on to the leap's end.
/// `None` if it can never be clear.
fn lame(path: &[Vector], leap: Vector) -> Option<Vec<Vector>> {
    let (mut at, mut stops) = ((0, 0), vec![(0, 0)]);
    for step in path {
        at = (at.0 + step.0, at.1 + step.1);
        if at == (0, 0) || i32::from(at.0.abs().max(at.1.abs())) > MAX_SIZE {
            return None;
        }
        stops.extend((at != leap).then_some(at));
    }
    stops.push(leap);
    stops.dedup();
    Some(stops.windows(2).map(|pair| (pair[1].0 - pair[0].0, pair[1].1 - pair[0].1)).collect())
}

/// The end of a path that takes the enemy beyond its last square, if there is one.
fn advance((right, up): Vector) -> String {
    let is_line = right == 0 || up == 0 || right.abs() == up.abs();
    let on = if is_line { (right.signum(), up.signum()) } else { (right, up) };
    format!(
        ", (if (ahead(here, {on:?}) not in enemies) or step {on:?}, enemy, take, step {:?})",
        (-on.0, -on.1)
    )
}

/// Directions, with one word or `any` for each full set of reflections.
fn spelled(mut directions: BTreeSet<Vector>) -> String {
    let mut text = String::new();
    while let Some(&last) = directions.last() {
        let all = reflections(last);
        if !all.iter().all(|it| directions.contains(it)) {
            text += &if last == (0, 1) { " forward".to_owned() } else { format!(" {last:?}") };
            directions.remove(&last);
            continue;
        }
        text += &match all[0] {
            (0, 1) => " orthogonal".to_owned(),
            (1, 1) => " diagonal".to_owned(),
            leap => format!(" any {leap:?}"),
        };
        directions.retain(|it| !all.contains(it));
    }
    text
}
