//! The routes reversed: who may attack a square, and through which others.

use super::routes::Route;
use crate::board::{Kind, Set, Square};
use crate::ir::Modes;

/// Kinds are taken so many at a time, which suits vector instructions.
const LANES: usize = 4;

/// For one attacking side, by target and kind: the squares from which that kind may attack it.
pub struct Spans<S> {
    kinds: usize,
    spans: Vec<S>,
}

impl<S: Set> Spans<S> {
    pub fn new(kinds: usize, squares: usize) -> Spans<S> {
        let kinds = kinds.next_multiple_of(LANES);
        Spans { kinds, spans: vec![S::EMPTY; squares * kinds] }
    }

    #[inline(always)]
    fn row(&self, kind: Kind, target: Square) -> usize {
        usize::from(target) * self.kinds + usize::from(kind)
    }

    pub fn add(&mut self, kind: Kind, from: Square, target: Square) {
        let row = self.row(kind, target);
        self.spans[row].add_if(from, true);
    }

    #[inline(always)]
    pub fn of(&self, kind: Kind, target: Square) -> S {
        self.spans[self.row(kind, target)]
    }

    /// The pieces that would attack `target` if the right squares were empty or occupied.
    #[inline(always)]
    pub fn suspects(&self, by_kind: &[S], target: Square) -> S {
        let spans = &self.spans[usize::from(target) * self.kinds..][..self.kinds];
        let mut found = [S::EMPTY; LANES];
        for (spans, pieces) in spans.as_chunks::<LANES>().0.iter().zip(by_kind.as_chunks::<LANES>().0) {
            found = std::array::from_fn(|lane| found[lane] | spans[lane] & pieces[lane]);
        }
        found.into_iter().fold(S::EMPTY, |all, lane| all | lane)
    }
}

/// How a piece on one square bears on another.
#[derive(Clone, Copy)]
pub enum Line<S> {
    /// It attacks exactly when these squares are empty, so it can pin and be blocked.
    Open(S),
    /// It hops, or has several ways. Only these squares matter.
    Hopping(S),
}

/// A line with its target, kind and departure.
pub type LineTo<S> = ((Square, Kind, Square), Line<S>);

pub struct Lines<S> {
    pub spans: Spans<S>,
    /// Where each span's lines begin, in the order of its squares.
    starts: Vec<u32>,
    lines: Vec<Line<S>>,
}

/// The lines of the routes from one square, which must come in the order of their destinations.
pub fn lines_of<S: Set>(routes: &[Route<S>], kind: Kind, from: Square, out: &mut Vec<LineTo<S>>) {
    let captures: Vec<&Route<S>> = routes.iter().filter(|route| route.modes.has(Modes::CAPTURE)).collect();
    let line = |ways: &[&Route<S>]| match ways {
        [only] if only.hurdles.is_empty() => Line::Open(only.clear),
        _ => Line::Hopping(ways.iter().fold(S::EMPTY, |all, way| all | way.conditions())),
    };
    out.extend(captures.chunk_by(|a, b| a.to == b.to).map(|ways| ((ways[0].to, kind, from), line(ways))));
}

impl<S: Set> Lines<S> {
    pub fn new(all: &[LineTo<S>], kinds: usize, squares: usize) -> Lines<S> {
        let mut spans = Spans::new(kinds, squares);
        all.iter().for_each(|&((target, kind, from), _)| spans.add(kind, from, target));
        let starts =
            spans.spans.iter().scan(0, |next, span: &S| Some(std::mem::replace(next, *next + span.len())));
        let mut lines =
            Lines { starts: starts.collect(), spans, lines: vec![Line::Open(S::EMPTY); all.len()] };
        for &((target, kind, from), line) in all {
            let index = lines.index(kind, from, target);
            lines.lines[index] = line;
        }
        lines
    }

    pub fn are_all_open(&self) -> bool {
        self.lines.iter().all(|line| matches!(line, Line::Open(_)))
    }

    #[inline(always)]
    fn index(&self, kind: Kind, from: Square, target: Square) -> usize {
        let row = self.spans.row(kind, target);
        self.starts[row] as usize + self.spans.spans[row].rank_of(from)
    }

    /// `from` must be in the kind's span.
    #[inline(always)]
    pub fn line(&self, kind: Kind, from: Square, target: Square) -> Line<S> {
        self.lines[self.index(kind, from, target)]
    }
}
