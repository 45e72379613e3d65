//! Compares a game's perft counts with an engine's, and follows a wrong count down to its move.

use std::collections::BTreeMap;

use heterodox::{Error, Move, Position};

use super::difference::{Difference, Effort, Finding, Quarrel};
use super::shrink::shrink;
use super::uci::Peer;
use crate::output::{Failure, progress};
use crate::player::{Player, advance};

/// With more moves than this, a position of a game is compared at depth 1 and not 2.
const WIDEST: u64 = 150;

#[derive(Clone)]
struct Walk {
    position: Position,
    line: Vec<String>,
}

impl Walk {
    fn play(&mut self, mv: Move) -> Result<(), Error> {
        self.line.push(self.position.coordinates(mv));
        advance(&mut self.position, mv)
    }
}

struct Search<'a> {
    peer: &'a mut Peer,
    root: String,
    leaves: u64,
}

/// If `from_start`, the engine sets up its own start position, so that that is compared too.
pub fn compare(
    position: &Position,
    from_start: bool,
    peer: &mut Peer,
    effort: Effort,
) -> Result<Finding, Failure> {
    let root = if from_start {
        "startpos".to_owned()
    } else {
        let unsayable = "this position has more to it than an engine's FEN can say; give an earlier one";
        as_root(position).ok_or_else(|| Failure::Other(unsayable.to_owned()))?
    };
    let mut search = Search { peer, root, leaves: 0 };
    let Some(mut found) = search.run(&Walk { position: position.clone(), line: Vec::new() }, effort)? else {
        return Ok(Ok(search.leaves));
    };
    if let Quarrel::Move(index, text) = found.quarrel.clone() {
        // An engine that has failed is not waited for again.
        let mut is_alive = true;
        let differ = |positions: &[Position]| {
            let Some(root) = as_root(&positions[0]).filter(|_| is_alive) else { return false };
            let theirs = search.peer.divide(&root, &[], 1);
            is_alive = theirs.is_ok();
            theirs.ok().zip(own_counts(&positions[0], 1).ok()).is_some_and(|(theirs, ours)| {
                let has = [ours.contains_key(&text), theirs.contains_key(&text)];
                has[index] && !has[1 - index]
            })
        };
        found.is_shrunk = shrink(&mut found.positions, differ);
    }
    Ok(Err(found))
}

/// `None` if the FEN has fields that only this program reads.
fn as_root(position: &Position) -> Option<String> {
    Some(format!("fen {}", position.fen())).filter(|root| !root.contains('='))
}

fn own_counts(position: &Position, depth: u8) -> Result<BTreeMap<String, (Move, u64)>, Error> {
    let counts = position.try_divide(depth, |_| ())?;
    Ok(counts.into_iter().map(|(mv, leaves)| (position.coordinates(mv), (mv, leaves))).collect())
}

impl Search<'_> {
    fn run(&mut self, start: &Walk, effort: Effort) -> Result<Option<Box<Difference>>, Failure> {
        for depth in 1..=effort.depth {
            if let Some(found) = self.probe(start, depth)? {
                return Ok(Some(found));
            }
        }
        let bar = progress(effort.games);
        for game in bar.wrap_iter(0..effort.games) {
            let (mut player, mut walk) = (Player::new(effort.seed, game), start.clone());
            while let Some(mv) = player.choose(&walk.position)? {
                walk.play(mv)?;
                if let Some(found) =
                    self.probe(&walk, if walk.position.try_perft(1)? > WIDEST { 1 } else { 2 })?
                {
                    return Ok(Some(found));
                }
            }
        }
        Ok(None)
    }

    fn probe(&mut self, walk: &Walk, depth: u8) -> Result<Option<Box<Difference>>, Failure> {
        let (ours, theirs) =
            (own_counts(&walk.position, depth)?, self.peer.divide(&self.root, &walk.line, depth)?);
        let difference = |quarrel| {
            let (positions, line) = (vec![walk.position.clone()], walk.line.clone());
            Some(Box::new(Difference { positions, quarrel, line, is_shrunk: false }))
        };
        let only_ours = ours.keys().find(|text| !theirs.contains_key(*text)).map(|text| (0, text));
        let only_theirs = theirs.keys().find(|text| !ours.contains_key(*text)).map(|text| (1, text));
        if let Some((index, text)) = only_ours.or(only_theirs) {
            return Ok(difference(Quarrel::Move(index, text.clone())));
        }
        let Some((_, &(mv, _))) = ours.iter().find(|(text, (_, leaves))| theirs[*text] != *leaves) else {
            self.leaves += theirs.values().sum::<u64>();
            return Ok(None);
        };
        let mut next = walk.clone();
        next.play(mv)?;
        let deeper = if depth > 1 { self.probe(&next, depth - 1)? } else { None };
        Ok(deeper.or_else(|| difference(Quarrel::Count(depth))))
    }
}
