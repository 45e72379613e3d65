//! A piece's movement as ChessV keeps it: a list of capabilities, each for one direction.

use super::fault::{Read, unknown};
use super::piece_type;
use super::value::{Call, Given, Signature, Value, Zone};
use crate::diagnostic::Fault;
use crate::ir::{Direction, Mark, Modes, Movement, Name, Path, Purpose, Vector, Way, reflections, turned};
use crate::source::Span;

/// ChessV's number of steps for a ride without a limit.
const UNLIMITED: i32 = 9999;
/// The paths of one leap, and the steps of one path.
const MAX_PATHS: usize = 32;
const MEMBERS: [&str; 6] = ["Direction", "MinSteps", "MaxSteps", "CanCapture", "MustCapture", "Condition"];

/// The functions that make a capability, which a piece type has as well.
pub(super) const MAKERS: &[Signature] = piece_type::FUNCTIONS.split_at(7).0;

#[derive(Clone)]
pub(super) struct Capability {
    pub direction: Vector,
    pub least: i32,
    pub most: i32,
    pub can_capture: bool,
    pub must_capture: bool,
    /// Whether it also captures beyond a screen.
    pub hops: bool,
    /// Where the piece must stand.
    pub origin: Option<Zone>,
    /// The steps of each path. If there are any, one of them must be clear.
    pub paths: Vec<Vec<Vector>>,
    pub span: Span,
}

impl Capability {
    fn new(direction: Vector, most: i32, span: Span) -> Capability {
        Capability {
            direction,
            least: 1,
            most,
            can_capture: true,
            must_capture: false,
            hops: false,
            origin: None,
            paths: Vec::new(),
            span,
        }
    }

    pub fn member(&self, name: &Name) -> Read<Value> {
        Ok(match name.text.as_str() {
            "Direction" => Value::Direction(self.direction),
            "MinSteps" => Value::Number(self.least),
            "MaxSteps" => Value::Number(self.most),
            "CanCapture" => Value::Truth(self.can_capture),
            "MustCapture" => Value::Truth(self.must_capture),
            "Condition" => self.origin.clone().map_or(Value::Null, Value::Predicate),
            _ => return Err(unknown(name, "member of a move capability", MEMBERS)),
        })
    }

    pub fn set_member(&mut self, name: &Name, given: &Given) -> Read<()> {
        match name.text.as_str() {
            "Direction" => self.direction = given.direction()?,
            "MinSteps" => self.least = given.number()?,
            "MaxSteps" => self.most = given.number()?,
            "CanCapture" => self.can_capture = given.truth()?,
            "MustCapture" => self.must_capture = given.truth()?,
            "Condition" if given.value == Value::Null => self.origin = None,
            "Condition" => self.origin = Some(given.zone()?),
            _ => return Err(unknown(name, "member of a move capability", MEMBERS)),
        }
        self.span = name.span;
        Ok(())
    }

    pub fn call(&mut self, call: &Call) -> Read<()> {
        call.checked("a move capability", &[("AddPath", 1, 1)])?;
        let path = call[0].list(Given::direction)?;
        if path.len() > MAX_PATHS || self.paths.len() == MAX_PATHS {
            return Err(call[0].fault(format!("a leap has at most {MAX_PATHS} paths, of as many steps")));
        }
        self.paths.push(path);
        self.span = call.span;
        Ok(())
    }
}

/// One of `MAKERS`, whose arguments have been counted.
pub(super) fn made(call: &Call) -> Read<Capability> {
    let name = call.name.text.as_str();
    let most =
        if name.starts_with("Step") { 1 } else { call.optional(1, Given::number)?.unwrap_or(UNLIMITED) };
    Ok(Capability {
        can_capture: !name.ends_with("MoveOnly") && name != "CannonMove",
        must_capture: name.ends_with("CaptureOnly"),
        hops: name == "CannonMove",
        ..Capability::new(call[0].direction()?, most, call.span)
    })
}

/// `MoveCapability( direction, most, least, canCapture, mustCapture )`.
pub(super) fn constructed(call: &Call) -> Read<Capability> {
    let direction = call.optional(0, Given::direction)?.unwrap_or_default();
    Ok(Capability {
        least: call.optional(2, Given::number)?.unwrap_or(1),
        can_capture: call.optional(3, Given::truth)?.unwrap_or(true),
        must_capture: call.optional(4, Given::truth)?.unwrap_or(false),
        ..Capability::new(direction, call.optional(1, Given::number)?.unwrap_or(UNLIMITED), call.span)
    })
}

/// A part of a native path, once its directions have been picked.
#[derive(Clone, Copy)]
enum Leg {
    Step(Vector),
    Ride(Vector, i32),
    Mark(Mark),
}

#[derive(Clone, Default)]
struct Route {
    legs: Vec<Leg>,
    heading: Vector,
}

/// The capabilities of built-in movements, as a script will find them.
pub(super) fn of_movements(movements: &[Movement], span: Span) -> Read<Vec<Capability>> {
    let unlike = || Fault::new(span, "this built-in movement is not one that ChessV can have");
    let mut all: Vec<Capability> = Vec::new();
    for movement in movements {
        let paths = match (&movement.way, movement.purpose) {
            (Way::XBetza(xbetza), _) => xbetza.paths.iter().map(|(path, modes)| (path, *modes)).collect(),
            (Way::Spelled(path), Purpose::Quiet) => vec![(path, Modes::QUIET)],
            (Way::Spelled(path), _) => vec![(path, Modes::ALL)],
        };
        for (path, modes) in paths {
            let (can_capture, must_capture) = (modes.has(Modes::CAPTURE), !modes.has(Modes::QUIET));
            let new = |direction, most| Capability {
                can_capture,
                must_capture,
                ..Capability::new(direction, most, span)
            };
            for route in routes(path, Route::default()).ok_or_else(unlike)? {
                take_in(&mut all, &route.legs, new).ok_or_else(unlike)?;
            }
        }
    }
    Ok(all)
}

fn take_in(all: &mut Vec<Capability>, legs: &[Leg], new: impl Fn(Vector, i32) -> Capability) -> Option<()> {
    match *legs {
        [Leg::Step(direction)] => all.push(new(direction, 1)),
        [Leg::Ride(direction, most)] => all.push(new(direction, most)),
        [Leg::Step(direction), Leg::Mark(Mark::Empty), Leg::Ride(_, more)] => {
            all.push(Capability { least: 2, ..new(direction, 1 + more) })
        }
        [Leg::Ride(direction, _), Leg::Mark(Mark::Occupied), Leg::Ride(..)] => {
            all.iter_mut().find(|it| it.direction == direction)?.hops = true
        }
        _ => {
            let step = |leg: &Leg| if let Leg::Step(step) = leg { Some(*step) } else { None };
            let path: Vec<Vector> = legs.iter().step_by(2).map(step).collect::<Option<_>>()?;
            let leap = path.iter().fold((0, 0), |sum, step| (sum.0 + step.0, sum.1 + step.1));
            match all.iter_mut().find(|it| it.direction == leap) {
                // A leap that nothing can block needs no path.
                Some(known) if known.paths.is_empty() => {}
                Some(known) => known.paths.push(path),
                None if leap == (0, 0) => {}
                None => all.push(Capability { paths: vec![path], ..new(leap, 1) }),
            }
        }
    }
    Some(())
}

/// Every way to go on along `path`.
fn routes(path: &Path, so_far: Route) -> Option<Vec<Route>> {
    let with = |leg: Leg, heading| Route { legs: [&so_far.legs[..], &[leg]].concat(), heading };
    let headings = |directions: &[Direction]| {
        let vectors = |direction: &Direction| match *direction {
            Direction::Exact(vector) => Some(vec![vector]),
            Direction::Reflected(vector) => Some(reflections(vector)),
            _ => None,
        };
        let all = directions.iter().map(vectors).collect::<Option<Vec<_>>>()?.concat();
        Some(if all.is_empty() { vec![so_far.heading] } else { all }.into_iter())
    };
    Some(match path {
        Path::Step(directions) => headings(directions)?.map(|it| with(Leg::Step(it), it)).collect(),
        Path::Ride(directions, most) => {
            let most = most.map_or(UNLIMITED, |most| most as i32);
            headings(directions)?.map(|it| with(Leg::Ride(it, most), it)).collect()
        }
        Path::Mark(mark) => vec![with(Leg::Mark(*mark), so_far.heading)],
        &Path::Turn { eighths, signed } => {
            let turns = [eighths, -eighths].into_iter().take(if signed { 1 } else { 2 });
            turns.map(|by| Route { heading: turned(so_far.heading, by), ..so_far.clone() }).collect()
        }
        Path::Either(choices) => {
            choices.iter().map(|it| routes(it, so_far.clone())).collect::<Option<Vec<_>>>()?.concat()
        }
        Path::Sequence(parts) => parts.iter().try_fold(vec![so_far.clone()], |open, part| {
            Some(open.into_iter().map(|it| routes(part, it)).collect::<Option<Vec<_>>>()?.concat())
        })?,
        // XBetza says a ride as a step and its repetitions.
        Path::Repeat { least: 0, most, .. } => {
            let mut route = so_far.clone();
            let Leg::Step(direction) = route.legs.pop()? else { return None };
            route.legs.push(Leg::Ride(direction, most.map_or(UNLIMITED, |most| most as i32 + 1)));
            vec![route]
        }
        _ => return None,
    })
}
