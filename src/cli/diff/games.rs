//! Plays two games side by side. Neither is ever set up from the other's FEN, so whatever they differ
//! in has come up in play.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use heterodox::{Error, Move, Position, Side};
use rayon::prelude::*;

use super::difference::{Difference, Effort, Finding, Quarrel};
use super::shrink::shrink;
use crate::output::progress;
use crate::player::{Player, advance};
use crate::show::squares;

/// How many of the moves of each position of a game are made, to see where they lead.
const MOST_TRIED: usize = 48;

/// Why a comparison ends early.
enum Stop {
    Differ(Box<Difference>),
    Overrun(Error),
}

impl From<Error> for Stop {
    fn from(limit: Error) -> Stop {
        Stop::Overrun(limit)
    }
}

type Compared<T = ()> = Result<T, Stop>;

/// Both positions are within the limits, for `play` stops at one that is not.
#[derive(Clone)]
struct Pair {
    positions: [Position; 2],
    line: Vec<[Move; 2]>,
    compared: u64,
}

pub fn compare(positions: [Position; 2], effort: Effort) -> Result<Finding, Error> {
    let mut root = Pair { positions, line: Vec::new(), compared: 1 };
    let names = |position: &Position| {
        squares(position.variant()).map(|it| (it, position.variant().square_name(it))).collect::<Vec<_>>()
    };
    if names(&root.positions[0]) != names(&root.positions[1]) || !root.look_alike() {
        return Ok(Err(root.difference(Quarrel::Start)));
    }
    let mut found = match search(&mut root, effort) {
        Ok(compared) => return Ok(Ok(compared)),
        Err(Stop::Overrun(limit)) => return Err(limit),
        Err(Stop::Differ(found)) => found,
    };
    let quarrel = found.quarrel.clone();
    found.is_shrunk = shrink(&mut found.positions, |positions| {
        let positions = [0, 1].map(|index| positions[index].clone());
        Pair { positions, line: Vec::new(), compared: 0 }.shows(&quarrel)
    });
    Ok(Err(found))
}

fn search(root: &mut Pair, effort: Effort) -> Compared<u64> {
    // Shallow trees come first, for the shortest line.
    for depth in 1..=effort.depth {
        root.compared = 1;
        root.tree(depth)?;
    }
    let (bar, compared) = (progress(effort.games), AtomicU64::new(root.compared));
    let play = |game| {
        let mut pair = Pair { compared: 0, ..root.clone() };
        let difference = pair.game(Player::new(effort.seed, game)).err();
        compared.fetch_add(pair.compared, Relaxed);
        bar.inc(1);
        difference
    };
    (0..effort.games)
        .into_par_iter()
        .by_exponential_blocks()
        .find_map_first(play)
        .map_or(Ok(compared.into_inner()), Err)
}

impl Pair {
    fn tree(&mut self, depth: u8) -> Compared {
        for moves in self.shared_moves()? {
            self.try_move(moves, |pair| if depth > 1 { pair.tree(depth - 1) } else { pair.glance() })?;
        }
        Ok(())
    }

    fn game(&mut self, mut player: Player) -> Compared {
        loop {
            let moves = self.shared_moves()?;
            for &tried in &player.sample(moves.clone(), MOST_TRIED) {
                self.try_move(tried, Pair::glance)?;
            }
            let chosen = player.choose(&self.positions[0])?;
            let Some(&chosen) = moves.iter().find(|moves| Some(moves[0]) == chosen) else { return Ok(()) };
            self.play(chosen)?;
        }
    }

    /// Whether they have this same quarrel here.
    fn shows(&mut self, quarrel: &Quarrel) -> bool {
        let [a, b] = &self.positions;
        let moves = self.positions.each_ref().map(named_moves);
        let find = |index: usize, text: &str| {
            moves[index].iter().find(|&(_, &mv)| self.positions[index].coordinates(mv) == text).map(|it| it.0)
        };
        match quarrel {
            Quarrel::Move(index, text) => {
                find(*index, text).is_some_and(|name| !moves[1 - index].contains_key(name))
            }
            Quarrel::Effect(text) => find(0, text)
                .and_then(|name| Some([moves[0][name], *moves[1].get(name)?]))
                .is_some_and(|moves| matches!(self.play(moves), Err(Stop::Differ(_)))),
            Quarrel::Check => a.is_check() != b.is_check(),
            _ => result(a) != result(b),
        }
    }

    /// Compares all that can be seen without making a move, and returns the moves.
    fn shared_moves(&self) -> Compared<Vec<[Move; 2]>> {
        let [a, b] = &self.positions;
        let moves = self.positions.each_ref().map(named_moves);
        let extra = |index: usize| {
            let (_, &mv) = moves[index].iter().find(|(name, _)| !moves[1 - index].contains_key(*name))?;
            Some(Quarrel::Move(index, self.positions[index].coordinates(mv)))
        };
        let quarrel = extra(0).or_else(|| extra(1));
        let quarrel = quarrel.or((a.is_check() != b.is_check()).then_some(Quarrel::Check));
        match quarrel.or((result(a) != result(b)).then_some(Quarrel::Result)) {
            Some(quarrel) => Err(Stop::Differ(self.difference(quarrel))),
            None => Ok(moves[0].values().zip(moves[1].values()).map(|(&a, &b)| [a, b]).collect()),
        }
    }

    /// The same, but it names the moves only if they are not as many.
    fn glance(&mut self) -> Compared {
        let [a, b] = self
            .positions
            .each_ref()
            .map(|it| it.try_perft(1).map(|count| (count, it.is_check(), result(it))));
        if a? == b? { Ok(()) } else { self.shared_moves().map(drop) }
    }

    fn try_move(&mut self, moves: [Move; 2], then: impl FnOnce(&mut Pair) -> Compared) -> Compared {
        self.play(moves)?;
        self.compared += 1;
        then(self)?;
        self.undo();
        Ok(())
    }

    fn play(&mut self, moves: [Move; 2]) -> Compared {
        self.positions.iter_mut().zip(moves).try_for_each(|(position, mv)| advance(position, mv))?;
        self.line.push(moves);
        if self.look_alike() {
            return Ok(());
        }
        self.undo();
        Err(Stop::Differ(self.difference(Quarrel::Effect(self.positions[0].coordinates(moves[0])))))
    }

    fn undo(&mut self) {
        self.line.pop();
        for position in &mut self.positions {
            position.undo();
        }
    }

    /// What the rules remember besides is each definition's own affair, until it shows in a move.
    fn look_alike(&self) -> bool {
        let [a, b] = &self.positions;
        let same_on = |square| {
            let [mine, theirs] = [a, b].map(|it| it.piece_at(square).map(|it| (it.side(), it.letter())));
            mine == theirs && (mine.is_some() || a.is_wall(square) == b.is_wall(square))
        };
        let [mine, theirs] = [a, b].map(|position| {
            let hands =
                position.hands().into_iter().map(|(piece, count)| ((piece.side(), piece.letter()), count));
            hands.collect::<BTreeMap<_, _>>()
        });
        a.turn() == b.turn() && mine == theirs && squares(a.variant()).all(same_on)
    }

    fn difference(&self, quarrel: Quarrel) -> Box<Difference> {
        let mut earlier = self.positions[0].clone();
        let mut line: Vec<String> =
            self.line.iter().filter_map(|_| earlier.undo().map(|mv| earlier.coordinates(mv))).collect();
        line.reverse();
        Box::new(Difference { positions: self.positions.to_vec(), quarrel, line, is_shrunk: false })
    }
}

/// One game may call the same ending a goal and the other a mate.
fn result(position: &Position) -> Option<Option<Side>> {
    position.outcome().map(|outcome| outcome.winner())
}

/// How a castling is spelled depends on the king's other moves, so it goes by its squares.
fn named_moves(position: &Position) -> BTreeMap<String, Move> {
    let mut named = BTreeMap::new();
    for mv in position.legal_moves() {
        let castling = mv.is_castling().then(|| format!("castling {:?}", mv.squares().collect::<Vec<_>>()));
        let name = castling.filter(|name| !named.contains_key(name));
        named.insert(name.unwrap_or_else(|| position.coordinates(mv)), mv);
    }
    named
}
