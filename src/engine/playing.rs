//! What the opponent alone asks of a position. The answers come from the movement tables, without bans or
//! effects, so they guide a search and never decide what is legal.

use smallvec::SmallVec;

use super::fast::tables::movements::Tables;
use super::machine::{Interpreter, Machine};
use super::state::moves::Move;
use super::state::position::State;
use crate::board::{Kind, NOWHERE, Piece, Set, Side, SidedKind, Square, Wide};

/// Kinds are graded by worth, and royal ones have the highest grade.
pub(crate) const GRADES: usize = 6;

/// The part that a kind plays in its game.
#[derive(Clone, Copy, Default)]
pub(crate) struct Role {
    pub grade: u8,
    /// It is cheap, and never moves back.
    pub is_pawn: bool,
    /// The game is lost with the last of them.
    pub is_vital: bool,
}

/// The squares that matter to a piece of one side on one square.
#[derive(Clone)]
pub(crate) struct Surroundings {
    /// Ahead on its file.
    pub ahead: Wide,
    /// Ahead on its own file and those beside it.
    pub front: Wide,
    pub side_files: Wide,
    pub beside: Wide,
    pub neighbours: Wide,
}

pub(crate) struct Lens {
    /// By kind.
    pub roles: Vec<Role>,
    /// By side and square.
    pub surroundings: [Vec<Surroundings>; 2],
}

/// How one piece stands.
#[derive(Clone, Copy)]
pub(crate) struct Post {
    pub sided: SidedKind,
    pub square: Square,
    /// Its moves to squares that no cheaper enemy attacks.
    pub mobility: u16,
    /// The squares beside the enemy king that it attacks, and those from which it could check unpunished.
    pub king_attacks: u8,
    pub safe_checks: u8,
    pub flags: u16,
}

impl Post {
    pub const ATTACKED: u16 = 1;
    pub const ATTACKED_BY_CHEAPER: u16 = 2;
    pub const DEFENDED: u16 = 4;
    pub const SUPPORTED: u16 = 8;
    pub const OWN_PAWN_AHEAD: u16 = 16;
    pub const ENEMY_PAWN_AHEAD: u16 = 32;
    /// No enemy pawn can stop it or drive it off.
    pub const PASSED: u16 = 64;
    pub const ISOLATED: u16 = 128;
    pub const ABREAST: u16 = 256;
    pub const BLOCKED: u16 = 512;

    #[inline(always)]
    pub fn is(&self, flag: u16) -> bool {
        self.flags & flag != 0
    }
}

/// How a side's king stands.
#[derive(Clone, Copy)]
pub(crate) struct Shelter {
    pub king: Square,
    pub flights: u8,
    /// The attacked squares beside it that nothing else defends.
    pub weak: u8,
}

#[derive(Clone, Copy)]
pub(crate) struct Held {
    pub sided: SidedKind,
    pub count: u16,
    pub safe_checks: u8,
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub turn: Side,
    pub posts: Vec<Post>,
    pub held: Vec<Held>,
    pub shelters: [Shelter; 2],
    pub memory: Vec<i64>,
}

impl Default for Scene {
    fn default() -> Scene {
        let shelters = [Shelter { king: NOWHERE, flights: 0, weak: 0 }; 2];
        Scene { turn: Side::White, posts: Vec::new(), held: Vec::new(), shelters, memory: Vec::new() }
    }
}

/// What can be told of a move at a glance.
#[derive(Clone, Copy)]
pub(crate) struct Outline {
    pub mover: SidedKind,
    /// The first enemy that it takes, and how many it takes.
    pub victim: Option<Kind>,
    pub victims: u8,
    /// Whether the piece attacks a royal one from its arrival.
    pub checks: bool,
}

pub(crate) trait Playing {
    fn observe(&self, lens: &Lens, scene: &mut Scene);
    /// Among named sides: this player's team as White and the rest as Black, each as if it faced the usual way.
    fn observe_for(&mut self, player: usize, lens: &Lens, scene: &mut Scene);
    /// With `by_trial` the move is made, to see whether effects take a piece.
    fn outline(&mut self, mv: Move, by_trial: bool) -> Outline;
    /// Keeps those from `start` on that may take a piece or promote.
    fn keep_forcing(&self, moves: &mut Vec<Move>, start: usize);
    /// Whether a move wins at least so much, if both sides go on to capture on its arrival, cheapest first.
    fn exchange_wins(&self, mv: Move, least: i32, values: &[i32]) -> bool;
    /// How many pieces the side to move has besides kings and pawns, with those in its hand.
    fn officers(&self, lens: &Lens) -> u32;
}

/// Where a kind could go from a square if that were empty, and where it attacks.
#[inline(always)]
fn routes<S: Set>(tables: &Tables<S>, sided: SidedKind, from: Square, occupied: S) -> (S, S) {
    tables.kinds[sided].reaches[usize::from(from)][0].get(&tables.pool, occupied)
}

/// What one side has and attacks.
#[derive(Clone, Copy)]
struct Forces<S> {
    kings: S,
    pawns: S,
    /// The attacks of each grade and those below it.
    up_to: [S; GRADES],
    twice: S,
    by_pawns: S,
}

impl<S: Set> Forces<S> {
    fn attacks(&self) -> S {
        self.up_to[GRADES - 1]
    }
}

impl<S: Set, I: Interpreter<S>> Playing for Machine<S, I> {
    fn observe(&self, lens: &Lens, scene: &mut Scene) {
        let state = &self.history.state;
        scene.posts.clear();
        scene.held.clear();
        scene.memory.clone_from(&state.memory);
        scene.turn = state.turn;
        if let Some(tables) = self.engine.tables() {
            observe(state, tables, !state.neutrals, lens, scene);
        }
    }

    fn observe_for(&mut self, player: usize, lens: &Lens, scene: &mut Scene) {
        let (game, before) = (self.game.clone(), self.history.state.moment());
        let Some(players) = &game.rules.setting.players else { return };
        self.history.state.seat(player, players);
        self.observe(lens, scene);
        let (state, board) = (&mut self.history.state, game.rules.board());
        let out = players.out(&state.memory);
        scene.posts.retain_mut(|post| {
            let owner = players.owner(state.at(post.square));
            let seen = board.turned(players.0[owner].view(post.square, board), 2 * post.sided.side() as u8);
            post.square = if seen == NOWHERE { post.square } else { seen };
            out >> owner & 1 == 0
        });
        state.rewind(before);
    }

    fn outline(&mut self, mv: Move, by_trial: bool) -> Outline {
        // Among named sides, the pieces have other colours once the move is made.
        let is_coloured_anew = self.game.rules.setting.players.is_some();
        let state = &self.history.state;
        let (turn, kind) = (state.turn, state.mover(mv, &self.game.rules).kind());
        let mover = SidedKind::new(kind, turn);
        let (enemies, occupied) = (state.of_side(turn.opponent()), state.occupied() & !S::of_any(mv.from));
        let arriving = mv.promoted_kind().map_or(mover, |kind| SidedKind::new(kind, turn));
        let checks = mv.to != NOWHERE
            && (self.engine.tables())
                .is_some_and(|it| routes(it, arriving, mv.to, occupied).1.meets(state.royals & enemies));
        let taken = if (by_trial || mv.script_number() != 0) && !is_coloured_anew {
            self.engine.play(&mut self.history, mv);
            let left = self.history.state.of_side(turn.opponent()) | self.history.state.neutrals;
            self.history.undo();
            // An enemy that is only pushed elsewhere is not taken.
            (enemies & !left & !S::of_any(mv.from) | enemies & S::of_any(mv.to))
                .only_if(left.len() < enemies.len())
        } else if mv.is(Move::EN_PASSANT | Move::TAKES | Move::CONTINUED | Move::UNLOAD) {
            enemies & S::gather(state.victims(mv, None).iter().map(|&it| Piece::from_value(it).1))
        } else {
            enemies & S::of_any(mv.to)
        };
        match taken.squares().next() {
            None => Outline { mover, victim: None, victims: 0, checks },
            Some(first) => Outline {
                mover,
                victim: Some(self.history.state.at(first).kind()),
                victims: taken.len() as u8,
                checks,
            },
        }
    }

    fn keep_forcing(&self, moves: &mut Vec<Move>, start: usize) {
        let mut kept = start;
        for index in start..moves.len() {
            let mv = moves[index];
            let is_forcing = self.history.state.at(mv.to).exists()
                || mv.promotion != 0
                || mv.script_number() != 0
                || mv.is(Move::EN_PASSANT | Move::TAKES | Move::CONTINUED);
            moves[kept] = mv;
            kept += usize::from(is_forcing);
        }
        moves.truncate(kept);
    }

    fn exchange_wins(&self, mv: Move, least: i32, values: &[i32]) -> bool {
        let state = &self.history.state;
        let Some(tables) = self.engine.tables() else { return true };
        if mv.flags & !(Move::TRAIL | Move::DROP) != 0 || mv.promotion != 0 {
            return least <= 0 || !mv.is(Move::CASTLING | Move::PASS);
        }
        let value = |piece: Piece| if piece.is_man() { values[usize::from(piece.kind())] } else { 0 };
        let mut swing = value(state.at(mv.to)) - least;
        if swing < 0 {
            return false;
        }
        let mover = state.mover(mv, &self.game.rules);
        swing = value(mover) - swing;
        if swing <= 0 || mover.is_royal() {
            return true;
        }
        let mut occupied = state.occupied() & !S::of_any(mv.from) | S::of(mv.to);
        let attackers = |side, occupied: S| tables.attackers(state, side, occupied, mv.to, occupied);
        let (mut side, mut wins) = (state.turn.opponent(), true);
        let cost = |from: &Square| (state.royals.has(*from), value(state.at(*from)));
        while let Some(from) = attackers(side, occupied).squares().min_by_key(cost) {
            occupied &= !S::of(from);
            side = side.opponent();
            if state.royals.has(from) {
                return wins != attackers(side, occupied).is_empty();
            }
            wins = !wins;
            swing = value(state.at(from)) - swing;
            if swing < i32::from(wins) {
                break;
            }
        }
        wins
    }

    fn officers(&self, lens: &Lens) -> u32 {
        let state = &self.history.state;
        let kinds = state.kinds(state.turn).iter().zip(&lens.roles);
        let officers = kinds
            .fold(S::EMPTY, |all, (&pieces, role)| all | pieces.only_if(!role.is_pawn && !role.is_vital));
        (officers & !state.royals).len() + state.hand_sizes[state.turn as usize]
    }
}

/// Only the pieces on the squares of `owned` count for a side. The others are neutral.
fn observe<S: Set>(state: &State<S>, tables: &Tables<S>, owned: S, lens: &Lens, scene: &mut Scene) {
    let (occupied, none) = (state.occupied(), S::EMPTY);
    let mut reaches: SmallVec<[(S, S); 48]> = SmallVec::new();
    let forces = Side::BOTH.map(|side| {
        let kings = state.royals_of(side) & owned;
        let mut own = Forces { kings, pawns: none, up_to: [none; GRADES], twice: none, by_pawns: none };
        let mut all = none;
        for (kind, (&pieces, role)) in (0..).zip(state.kinds(side).iter().zip(&lens.roles)) {
            let (sided, pieces, mut attacks) = (SidedKind::new(kind, side), pieces & owned, none);
            for square in pieces.squares() {
                let reach = routes(tables, sided, square, occupied);
                own.twice |= (all | attacks) & reach.1;
                attacks |= reach.1;
                reaches.push(reach);
                scene.posts.push(Post {
                    sided,
                    square,
                    mobility: 0,
                    king_attacks: 0,
                    safe_checks: 0,
                    flags: 0,
                });
            }
            all |= attacks;
            own.up_to[usize::from(role.grade)] |= attacks;
            own.pawns |= pieces.only_if(role.is_pawn);
            own.by_pawns |= attacks.only_if(role.is_pawn);
            own.kings |= pieces.only_if(role.is_vital && kings.is_empty() && pieces.len() == 1);
        }
        (1..GRADES).for_each(|grade| own.up_to[grade] |= own.up_to[grade - 1]);
        own
    });

    let kings = forces.map(|it| it.kings.squares().next().unwrap_or(NOWHERE));
    let rings = Side::BOTH.map(|side| {
        let around = lens.surroundings[side as usize].get(usize::from(kings[side as usize]));
        around.map_or(none, |it| S::narrowed(&it.neighbours))
    });
    // Where a piece of each side can go and not be taken for nothing.
    let safe = Side::BOTH.map(|side| {
        let (own, other) = (&forces[side as usize], &forces[side.opponent() as usize]);
        let ring = rings[side as usize];
        scene.shelters[side as usize] = Shelter {
            king: kings[side as usize],
            flights: (ring & !state.of_side(side) & !other.attacks()).len() as u8,
            weak: (ring & other.attacks() & !own.twice).len() as u8,
        };
        let by_king_alone = rings[side.opponent() as usize] & !other.twice;
        [own.twice, own.attacks()].map(|guarded| !other.attacks() | by_king_alone & guarded)
    });
    // The other side's routes are this side's reversed, so they lead from the king to where it is checked.
    let checking = |sided: SidedKind| {
        let them = sided.side().opponent();
        match kings[them as usize] {
            NOWHERE => none,
            king => routes(tables, SidedKind::new(sided.kind(), them), king, occupied).1,
        }
    };

    let mut known = (None, none);
    for (post, &(quiet, attacks)) in scene.posts.iter_mut().zip(&reaches) {
        let (side, role) = (post.sided.side(), lens.roles[usize::from(post.sided.kind())]);
        let (us, them) = (side as usize, side.opponent() as usize);
        let (own, other) = (&forces[us], &forces[them]);
        let around = &lens.surroundings[us][usize::from(post.square)];
        let cheaper = role.grade.checked_sub(1).map_or(none, |grade| other.up_to[usize::from(grade)]);
        let (here, ahead) = (S::of(post.square), S::narrowed(&around.ahead));
        let moves = quiet & !occupied | attacks & state.of_side(side.opponent());
        if known.0 != Some(post.sided) {
            known = (Some(post.sided), checking(post.sided) & safe[us][0]);
        }
        let flag = |flag: u16, test: bool| if test { flag } else { 0 };
        post.mobility = (moves & !cheaper).len() as u16;
        post.king_attacks = (attacks & rings[them]).len() as u8;
        post.safe_checks = u8::from(moves.meets(known.1));
        post.flags = flag(Post::ATTACKED, other.attacks().meets(here))
            | flag(Post::ATTACKED_BY_CHEAPER, cheaper.meets(here))
            | flag(Post::DEFENDED, own.attacks().meets(here))
            | flag(Post::SUPPORTED, own.by_pawns.meets(here))
            | flag(Post::OWN_PAWN_AHEAD, own.pawns.meets(ahead))
            | flag(Post::ENEMY_PAWN_AHEAD, other.pawns.meets(ahead))
            | flag(Post::PASSED, !other.pawns.meets(S::narrowed(&around.front)));
        if role.is_pawn {
            post.flags |= flag(Post::ISOLATED, !own.pawns.meets(S::narrowed(&around.side_files)))
                | flag(Post::ABREAST, own.pawns.meets(S::narrowed(&around.beside)))
                | flag(Post::BLOCKED, !quiet.meets(!occupied));
        }
    }

    for side in Side::BOTH.into_iter().filter(|&side| state.hand_sizes[side as usize] > 0) {
        for sided in (0..lens.roles.len()).map(|kind| SidedKind::new(kind as Kind, side)) {
            if let count @ 1.. = state.hands[sided.index()] {
                let safe_checks = (checking(sided) & safe[side as usize][1] & !occupied).len() as u8;
                scene.held.push(Held { sided, count, safe_checks });
            }
        }
    }
}
