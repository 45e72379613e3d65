//! The moves of the game and of the line that is being searched.

use std::sync::Arc;

use crate::board::{Players, Side};
use crate::engine::Core;
use crate::notation::fen::Clocks;
use crate::rules::Question;
use crate::{Engine, Move, Position};

const BUCKETS: usize = 4096;

#[derive(Clone, Copy)]
pub struct Step {
    pub key: u64,
    pub turn: Side,
    pub in_check: bool,
    pub idle_plies: u32,
    /// How many steps back a repetition can lie. None reaches across a null move.
    horizon: u32,
}

pub struct Path {
    pub core: Box<dyn Core>,
    /// The present position is the last.
    steps: Vec<Step>,
    /// How many steps have keys with each value of the low bits.
    seen: Box<[u32; BUCKETS]>,
    count_start: Option<Question>,
    /// Among named sides, the player who searches. Its team counts as White, and all others as Black.
    pub hero: Option<(usize, Arc<Players>)>,
}

impl Path {
    /// The game so far, on the fast engine.
    pub fn of(position: &Position) -> Path {
        let mut first = position.clone();
        let moves: Vec<Move> = std::iter::from_fn(|| first.undo()).collect();
        let (setup, clocks) = (first.core().setup(), Clocks { idle_plies: 0, move_number: 1 });
        let core = position.variant().on(Engine::Fast).set_up(&setup, clocks).core().fork();
        let count_start = position.variant().rules().endings.count_start;
        let players = position.variant().rules().setting.players.clone();
        let hero = players.map(|players| (position.turn().index(), Arc::new(players)));
        let mut path = Path { core, steps: Vec::new(), seen: Box::new([0; BUCKETS]), count_start, hero };
        path.arrive(first.halfmove_clock(), 0);
        moves.into_iter().rev().for_each(|mv| path.play(mv));
        path
    }

    pub fn fork(&self) -> Path {
        Path {
            core: self.core.fork(),
            steps: self.steps.clone(),
            seen: self.seen.clone(),
            hero: self.hero.clone(),
            ..*self
        }
    }

    #[inline(always)]
    pub fn now(&self) -> Step {
        self.steps[self.steps.len() - 1]
    }

    #[inline(always)]
    fn arrive(&mut self, idle_plies: u32, horizon: u32) {
        let (mut key, mut turn) = (self.core.key(), self.core.turn());
        let in_check = self.core.in_check(turn);
        if let Some((hero, players)) = &self.hero {
            turn = Side::from_bit((!players.are_allies(*hero, players.turn(self.core.memory()))).into());
            // The table outlives the search, and a score is true for one hero.
            key ^= crate::engine::solving::mixed(*hero as u64);
        }
        self.steps.push(Step { key, turn, in_check, idle_plies, horizon });
        self.seen[key as usize % BUCKETS] += 1;
    }

    #[inline]
    pub fn play(&mut self, mv: Move) {
        let (before, played) = (self.now(), self.core.play_in_game(mv));
        let idle_plies = match self.count_start {
            _ if !played.is_progress() => before.idle_plies.saturating_add(1),
            Some(question) => {
                self.core.answer(question, self.core.turn().opponent()).clamp(0, 100_000) as u32
            }
            None => 0,
        };
        self.arrive(idle_plies, before.horizon + 1);
    }

    pub fn pass(&mut self) {
        self.core.pass(true);
        self.arrive(self.now().idle_plies, 0);
    }

    #[inline]
    pub fn undo(&mut self) {
        self.seen[self.now().key as usize % BUCKETS] -= 1;
        self.steps.pop();
        self.core.undo();
    }

    #[inline(always)]
    pub fn may_repeat(&self) -> bool {
        self.seen[self.now().key as usize % BUCKETS] > 1
    }

    /// If the position has occurred so many times: whether each side has checked with every move since. Coming
    /// back within the last `ply` half moves is enough, since the side that wants that can do it again.
    pub fn repetition(&self, times: u32, ply: usize) -> Option<[bool; 2]> {
        let (now, mut occurred, mut checking) = (self.now(), 1, [true; 2]);
        let horizon = if self.may_repeat() { now.horizon as usize } else { 0 };
        for (back, pair) in (1..=horizon).zip(self.steps.windows(2).rev()) {
            checking[pair[1].turn.opponent() as usize] &= pair[1].in_check;
            occurred += u32::from(pair[0].key == now.key);
            if pair[0].key == now.key && (back < ply || occurred >= times) {
                return Some(checking);
            }
        }
        None
    }
}
