//! What compiled rules run on.

use rustc_hash::FxHashSet;

use crate::board::{Piece, Side, Square};
use crate::engine::state::landing::{Candidates, Landings, Marks};
use crate::engine::state::moves::Move;
use crate::engine::state::position::State;
use crate::engine::state::script::{Draft, Script};
use crate::rules::Rules;
use crate::rules::code::Layer;

pub struct Context<'a, S> {
    pub state: &'a mut State<S>,
    pub rules: &'a Rules,
    pub queries: &'a dyn Queries<S>,
    pub spares: &'a mut Spares<S>,
    /// Whether a move is being tried only to see if it gives check.
    pub in_trial: bool,
    /// How many rules are asking if there is a legal move, one within the search of another.
    pub searches: u8,
}

/// What an expression can ask that only the move generator knows. `World` says what each means.
pub trait Queries<S> {
    fn in_check(&self, cx: &mut Context<S>, side: Side) -> bool;
    fn is_attacked(&self, cx: &mut Context<S>, square: Square) -> bool;
    fn is_exposed(&self, cx: &mut Context<S>, piece: Piece, way: [Square; 2], labels: u8) -> bool;
    fn can_move(&self, cx: &mut Context<S>, side: Side, from: S, to: S) -> bool;
    fn destinations(&self, cx: &mut Context<S>, from: Square) -> S;
    fn watchers(&self, cx: &mut Context<S>, layer: Layer, among: S, target: Square) -> S;
    fn watched(&self, cx: &mut Context<S>, layer: Layer, targets: S, by: S) -> S;
}

/// The lists that one piece's paths need. They are used again, so that no move allocates.
pub struct Paths<S> {
    pub landings: Landings,
    pub candidates: Candidates,
    pub open: Vec<(u32, Marks)>,
    pub drafts: Vec<Draft<S>>,
    pub seen: FxHashSet<(u32, Marks, Draft<S>)>,
    /// By node: the number of the walk that last came there with nothing done.
    pub visits: Vec<u64>,
    pub walk: u64,
}

/// A rule that runs during one walk may start another, so there can be several in use.
pub struct Spares<S> {
    // They are boxed so that to take one moves a word.
    #[allow(clippy::vec_box)]
    paths: Vec<Box<Paths<S>>>,
    /// The scripts of the moves that a preference is about to score, so that no path is walked twice.
    pub scripts: Vec<(Move, Script)>,
    /// By departure.
    pub choices: Vec<Choices>,
    /// Which of a move's choices is still open, and the squares that it may be.
    pub offered: Option<(usize, S)>,
}

/// The choices that a piece's quiet moves were last found to have, with all that decided them.
#[derive(Clone, Default)]
pub struct Choices {
    pub mover: Piece,
    pub hand: Vec<u16>,
    pub memory: Vec<i64>,
    pub found: Vec<[u16; 2]>,
}

impl<S> Spares<S> {
    pub fn new() -> Spares<S> {
        Spares { paths: Vec::new(), scripts: Vec::new(), choices: Vec::new(), offered: None }
    }

    #[inline]
    pub fn take(&mut self) -> Box<Paths<S>> {
        self.paths.pop().unwrap_or_else(|| {
            Box::new(Paths {
                landings: Landings::default(),
                candidates: Candidates::default(),
                open: Vec::new(),
                drafts: Vec::new(),
                seen: FxHashSet::default(),
                visits: Vec::new(),
                walk: 0,
            })
        })
    }

    #[inline]
    pub fn give_back(&mut self, mut paths: Box<Paths<S>>) {
        paths.landings.list.clear();
        paths.landings.scripts.clear();
        paths.candidates.plain.clear();
        paths.candidates.scripted.clear();
        self.paths.push(paths);
    }
}
