//! One leg of an XBetza move, as a path.

use crate::ir::{Direction, Expr, Mark, Modes, Operator, Path, Vector, turned};
use crate::source::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Range {
    UpTo(u32),
    Unlimited,
    /// As far as the piece's own half of the board goes, leaving a trail.
    OwnHalf,
}

impl Range {
    pub const LEAP: Range = Range::UpTo(1);

    /// A rider becomes a leaper, and a leaper a rider.
    pub fn swapped(self) -> Range {
        if self == Range::LEAP { Range::Unlimited } else { Range::LEAP }
    }
}

pub(super) struct Leg<'a> {
    pub letters: &'a str,
    pub range: Range,
    pub first: bool,
    pub last: bool,
    pub span: Span,
}

/// The first path, and then each of the others in turn for as long as the squares are empty.
fn while_empty(first: Path, others: Vec<Path>) -> Path {
    let maybe = |path| Path::Repeat { path: Box::new(path), least: 0, most: Some(1) };
    let go_on = |rest, path| maybe(Path::Sequence(vec![Path::Mark(Mark::Empty), path, rest]));
    Path::Sequence(vec![first, others.into_iter().rev().fold(Path::Sequence(Vec::new()), go_on)])
}

impl Leg<'_> {
    fn has(&self, letter: char) -> bool {
        self.letters.contains(letter)
    }

    /// Whether the next leg rides if this one leaps, and the reverse.
    pub fn swaps(&self) -> bool {
        self.has('y') || self.has('g')
    }

    /// What a last leg may end on.
    pub fn modes(&self) -> Modes {
        let capture = match (self.has('c'), self.has('k')) {
            (true, true) => Modes::COMMONER,
            (true, false) => Modes::CAPTURE,
            (false, true) => Modes::ROYAL,
            (false, false) => Modes::NONE,
        };
        let others = [('m', Modes::QUIET), ('e', Modes::EN_PASSANT), ('d', Modes::FRIEND)];
        let modes = others
            .iter()
            .filter(|(letter, _)| self.has(*letter))
            .fold(capture, |all, (_, mode)| all.or(*mode));
        if modes == Modes::NONE { Modes::QUIET.or(Modes::CAPTURE) } else { modes }
    }

    /// What an earlier leg may end on, and what it does there.
    pub fn stop(&self) -> Path {
        let taking = |whom| Path::Sequence(vec![Path::Mark(whom), Path::Mark(Mark::Take)]);
        let stops = [
            ("c", taking(Mark::Enemy)),
            ("d", taking(Mark::Friend)),
            ("pg", Path::Mark(Mark::Occupied)),
            ("m", Path::Mark(Mark::Empty)),
        ];
        let wanted = stops.into_iter().filter(|(letters, _)| letters.chars().any(|letter| self.has(letter)));
        let stops: Vec<Path> = wanted.map(|(_, stop)| stop).collect();
        if stops.is_empty() { Path::Mark(Mark::Empty) } else { Path::Either(stops) }
    }

    fn step(&self, vector: Vector) -> Path {
        let wraps = self.letters.matches('o').count();
        Path::Step(vec![if wraps == 0 {
            Direction::Exact(vector)
        } else {
            Direction::Wrapping(vector, wraps > 1)
        }])
    }

    pub fn path(&self, heading: Vector) -> Path {
        Path::Sequence(
            self.has('u')
                .then_some(Path::Mark(Mark::Unload))
                .into_iter()
                .chain([self.course(heading)])
                .collect(),
        )
    }

    fn course(&self, heading: Vector) -> Path {
        if self.first && (self.has('z') || self.has('q')) {
            return Path::Either([-1, 1].map(|hand| self.winding(heading, hand)).into());
        }
        if !self.last || !(self.has('p') || self.has('g')) {
            return self.ride(heading, self.range);
        }
        let hop = |before, after| {
            Path::Sequence(vec![before, Path::Mark(Mark::Occupied), self.ride(heading, after)])
        };
        match self.range {
            range if self.has('g') => hop(self.ride(heading, range), range.swapped()),
            // The range counts from the start, not from the hurdle.
            Range::UpTo(most @ 2..) => {
                let over =
                    |hurdle| hop(self.steps(heading, hurdle, Some(hurdle)), Range::UpTo(most - hurdle));
                Path::Either((1..most).map(over).collect())
            }
            range => hop(self.ride(heading, range), range),
        }
    }

    /// The squares passed must be empty, and may be left open to capture en passant.
    fn passage(&self) -> Vec<Path> {
        let initial_then_lame = self.letters.find('i').is_some_and(|at| self.letters[at..].contains('n'));
        let trail =
            initial_then_lame || self.letters.matches('n').count() > 1 || self.range == Range::OwnHalf;
        [Mark::Empty, Mark::Trail][..1 + usize::from(trail)].iter().map(|&mark| Path::Mark(mark)).collect()
    }

    fn ride(&self, heading: Vector, range: Range) -> Path {
        let most = if let Range::UpTo(most) = range { Some(most) } else { None };
        if self.has('j') && range != Range::LEAP {
            let skip = self.step((heading.0 * 2, heading.1 * 2));
            return Path::Sequence(vec![skip, self.more(heading, 0, most.map(|most| most - 2))]);
        }
        self.steps(heading, 1, most)
    }

    fn steps(&self, heading: Vector, least: u32, most: Option<u32>) -> Path {
        Path::Sequence(vec![self.leap(heading), self.more(heading, least - 1, most.map(|most| most - 1))])
    }

    fn more(&self, heading: Vector, least: u32, most: Option<u32>) -> Path {
        let mut again = self.passage();
        again.push(self.leap(heading));
        if self.range == Range::OwnHalf {
            let test = Expr::name("here", self.span).binary(Operator::In, Expr::name("own-half", self.span));
            again.push(Path::If(Box::new(test)));
        }
        Path::Repeat { path: Box::new(Path::Sequence(again)), least, most }
    }

    /// A lame or jumping leap goes square by square: straight first, then diagonally.
    fn leap(&self, heading: Vector) -> Path {
        let between = if self.has('n') {
            self.passage()
        } else if self.has('j') && self.range == Range::LEAP {
            vec![Path::Mark(Mark::Occupied)]
        } else {
            return self.step(heading);
        };
        let (mut right, mut up) = heading;
        let mut parts = Vec::new();
        while (right, up) != (0, 0) {
            let unit = |own: i8, other: i8| if own.abs() >= other.abs() { own.signum() } else { 0 };
            let next = (unit(right, up), unit(up, right));
            if !parts.is_empty() {
                parts.extend(between.iter().cloned());
            }
            parts.push(self.step(next));
            (right, up) = (right - next.0, up - next.1);
        }
        Path::Sequence(parts)
    }

    /// A crooked or circular ride whose first turn is to the given hand.
    fn winding(&self, heading: Vector, hand: i8) -> Path {
        let heading_at = |n: u32| turned(heading, hand * if self.has('q') { n % 8 } else { n % 2 * 2 } as i8);
        let most = match self.range {
            Range::UpTo(most @ 2..) => most,
            _ => 40,
        };
        let most = most.min(if self.has('q') { 7 } else { 40 });
        while_empty(self.leap(heading), (1..most).map(|n| self.leap(heading_at(n))).collect())
    }
}
