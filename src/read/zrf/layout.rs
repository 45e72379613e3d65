//! Puts Zillions' squares on our grid, under their own names. A direction that is the same leap from
//! every square of the grid is written as that leap, and any other as a link.

use std::collections::{HashMap, HashSet};

use super::board::Board;
use crate::board::{self, MAX_SQUARES};

type Cell = (usize, usize);

pub(super) struct Layout {
    pub files: Vec<String>,
    pub ranks: usize,
    pub first_rank: usize,
    /// File and rank by square.
    cells: HashMap<usize, Cell>,
    pub squares: HashMap<Cell, usize>,
}

/// The file and the rank of a name such as `e4`.
fn coordinates(name: &str) -> Option<(String, usize)> {
    let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_alphabetic())?);
    let rank = digits.parse::<usize>().ok().filter(|&rank| rank < 100 && rank.to_string() == digits)?;
    (1..=2).contains(&letters.len()).then(|| (letters.to_lowercase(), rank))
}

impl Layout {
    pub fn of(board: &Board) -> Layout {
        let mut attempts = [Layout::by_name(board), Layout::by_grid(board)].into_iter().flatten();
        let fitted = attempts.find_map(|layout| layout.completed(board));
        fitted.unwrap_or_else(|| {
            let ranks = board.alive().count().min(MAX_SQUARES.isqrt());
            Layout::new(Vec::new(), ranks, 1, HashMap::new()).completed(board).expect("a full grid has room")
        })
    }

    fn new(files: Vec<String>, ranks: usize, first_rank: usize, cells: HashMap<usize, Cell>) -> Layout {
        let squares = cells.iter().map(|(&square, &cell)| (cell, square)).collect();
        Layout { files, ranks, first_rank, cells, squares }
    }

    /// If most squares have names like ours.
    fn by_name(board: &Board) -> Option<Layout> {
        let (mut named, mut seen) = (Vec::new(), HashSet::new());
        for square in board.alive() {
            let place = coordinates(&board.squares[square].name).filter(|it| seen.insert(it.clone()));
            named.extend(place.map(|(file, rank)| (square, file, rank)));
        }
        let in_grid = |square: usize| board.squares[square].cell.is_some();
        let is_whole = board.alive().filter(|&it| in_grid(it)).count()
            == named.iter().filter(|it| in_grid(it.0)).count();
        if !is_whole || named.len() * 2 < board.alive().count() {
            return None;
        }
        // Other squares do not change the shape of a grid, so that its FENs stay as people know them.
        let gridded: Vec<_> = named.iter().filter(|it| in_grid(it.0)).cloned().collect();
        named.retain(|(square, file, rank)| {
            let is_beside = gridded.iter().all(|it| it.1 != *file) && gridded.iter().any(|it| it.2 == *rank);
            in_grid(*square) || gridded.is_empty() || is_beside
        });
        // A grid's files keep their order, and others follow by the alphabet.
        named.sort_by_key(|(square, file, _)| {
            if in_grid(*square) { (*square, String::new()) } else { (usize::MAX, file.clone()) }
        });
        let mut files: Vec<String> = Vec::new();
        for (_, file, _) in &named {
            files.extend((!files.contains(file)).then(|| file.clone()));
        }
        let (low, high) = (named.iter().map(|it| it.2).min()?, named.iter().map(|it| it.2).max()?);
        let cell = |(square, file, rank): &(usize, String, usize)| {
            Some((*square, (files.iter().position(|it| it == file)?, rank - low)))
        };
        let cells = named.iter().filter_map(cell).collect();
        Some(Layout::new(files, high - low + 1, low, cells))
    }

    fn by_grid(board: &Board) -> Option<Layout> {
        let drawn: Vec<(usize, Cell)> =
            board.alive().filter_map(|it| Some((it, board.squares[it].cell?))).collect();
        let (files, ranks) =
            (drawn.iter().map(|it| it.1.0).max()? + 1, drawn.iter().map(|it| it.1.1).max()? + 1);
        let cells =
            drawn.into_iter().map(|(square, (across, down))| (square, (across, ranks - 1 - down))).collect();
        (files <= MAX_SQUARES)
            .then(|| Layout::new((0..files).map(board::file_name).collect(), ranks, 1, cells))
    }

    /// With the other squares on further files, if there is room.
    fn completed(mut self, board: &Board) -> Option<Layout> {
        let others: Vec<usize> = board.alive().filter(|square| !self.cells.contains_key(square)).collect();
        for column in others.chunks(self.ranks) {
            for (rank, &square) in column.iter().enumerate() {
                self.cells.insert(square, (self.files.len(), rank));
                self.squares.insert((self.files.len(), rank), square);
            }
            let name = (0..).map(board::file_name).find(|name| !self.files.contains(name))?;
            self.files.push(name);
        }
        (self.files.len() * self.ranks <= MAX_SQUARES).then_some(self)
    }

    pub fn cell_name(&self, (file, rank): Cell) -> String {
        format!("{}{}", self.files[file], rank + self.first_rank)
    }

    /// What our rules call a square.
    pub fn name(&self, square: usize) -> String {
        self.cell_name(self.cells[&square])
    }

    /// Some cells as a set, with runs along a rank as `a1..h1`.
    pub fn set(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable_by_key(|&(file, rank)| (rank, file));
        cells.dedup();
        let run = |run: &[Cell]| match run {
            [first, _, .., last] => format!("{}..{}", self.cell_name(*first), self.cell_name(*last)),
            _ => run.iter().map(|&cell| self.cell_name(cell)).collect::<Vec<_>>().join(" "),
        };
        let runs: Vec<String> = cells.chunk_by(|a, b| (a.0 + 1, a.1) == *b).map(run).collect();
        match cells.len() {
            0 => "(everywhere - everywhere)".to_owned(),
            1 => format!("{0}..{0}", runs[0]),
            _ => runs.join(" "),
        }
    }

    pub fn set_of(&self, squares: &[usize]) -> String {
        self.set(squares.iter().map(|square| self.cells[square]))
    }

    /// The leap, to the right and up, that has exactly these edges.
    pub fn leap(&self, edges: &HashMap<usize, usize>) -> Option<(i64, i64)> {
        let signed = |square: &usize| (self.cells[square].0 as i64, self.cells[square].1 as i64);
        let (from, to) = edges.iter().next().map(|(from, to)| (signed(from), signed(to)))?;
        let (right, up) = (to.0 - from.0, to.1 - from.1);
        let fits = |square: &usize| {
            let (file, rank) = signed(square);
            let cell = usize::try_from(file + right).ok().zip(usize::try_from(rank + up).ok());
            cell.and_then(|cell| self.squares.get(&cell)) == edges.get(square)
        };
        (right.abs().max(up.abs()) <= 100 && self.cells.keys().all(fits)).then_some((right, up))
    }
}
