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

    /// For each square, the spans of all these targets together.
    pub fn around(&self, targets: &[S]) -> Spans<S> {
        let row = |(&targets, kind): (&S, Kind)| targets.union_of(|target| self.of(kind, target));
        let rows =
            targets.iter().flat_map(|targets| (0..self.kinds).map(move |kind| (targets, kind as Kind)));
        Spans { kinds: self.kinds, spans: rows.map(row).collect() }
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
    /// It hops, or has several ways: those of this range.
    Hopping(u32, u32),
}

/// The squares that must be empty or occupied for one way of attacking, and those that must be occupied.
pub type Way<S> = (S, S);

/// A side's lines as they are found, each with its target, kind and departure.
pub struct Draft<S>(pub Vec<((Square, Kind, Square), Line<S>)>, pub Vec<Way<S>>);

pub struct Lines<S> {
    pub spans: Spans<S>,
    /// Where each span's lines begin, in the order of its squares.
    starts: Vec<u32>,
    lines: Vec<Line<S>>,
    ways: Vec<Way<S>>,
}

impl<S: Set> Draft<S> {
    /// The routes from one square must come in the order of their destinations.
    pub fn add(&mut self, routes: &[Route<S>], kind: Kind, from: Square) {
        for routes in routes.chunk_by(|a, b| a.to == b.to) {
            let start = self.1.len();
            self.1.extend(
                routes
                    .iter()
                    .filter(|it| it.modes.has(Modes::CAPTURE))
                    .map(|it| (it.conditions(), it.hurdles)),
            );
            let line = match self.1[start..] {
                [] => continue,
                [(clear, hurdles)] if hurdles.is_empty() => {
                    self.1.pop();
                    Line::Open(clear)
                }
                _ => Line::Hopping(start as u32, self.1.len() as u32),
            };
            self.0.push(((routes[0].to, kind, from), line));
        }
    }
}

impl<S: Set> Lines<S> {
    pub fn new(Draft(all, ways): Draft<S>, kinds: usize, squares: usize) -> Lines<S> {
        let mut spans = Spans::new(kinds, squares);
        all.iter().for_each(|&((target, kind, from), _)| spans.add(kind, from, target));
        let starts =
            spans.spans.iter().scan(0, |next, span: &S| Some(std::mem::replace(next, *next + span.len())));
        let mut lines =
            Lines { starts: starts.collect(), spans, lines: vec![Line::Open(S::EMPTY); all.len()], ways };
        for &((target, kind, from), line) in &all {
            let index = lines.index(kind, from, target);
            lines.lines[index] = line;
        }
        lines
    }

    pub fn are_all_open(&self) -> bool {
        self.ways.is_empty()
    }

    #[inline(always)]
    pub fn ways(&self, start: u32, end: u32) -> &[Way<S>] {
        &self.ways[start as usize..end as usize]
    }

    /// Whether such a piece would attack from a square in its span.
    #[inline(always)]
    pub fn hits(&self, kind: Kind, from: Square, target: Square, occupied: S) -> bool {
        match self.line(kind, from, target) {
            Line::Open(between) => !between.meets(occupied),
            Line::Hopping(start, end) => {
                self.ways(start, end).iter().any(|&(squares, hurdles)| occupied & squares == hurdles)
            }
        }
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
