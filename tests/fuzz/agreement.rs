//! What must hold of any game that loads, however odd.

use heterodox::{Engine, Move, Picture, Position, Variant};

/// A position with more moves than this takes too long to look at from every side.
const MOST_MOVES: usize = 300;

fn sorted(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves();
    moves.sort();
    moves
}

fn spelled(position: &Position) -> Vec<String> {
    let mut moves: Vec<String> = sorted(position).into_iter().map(|mv| position.coordinates(mv)).collect();
    moves.sort();
    moves
}

/// It prints as the same game, can be drawn, and plays alike on both engines.
pub fn check_game(variant: &Variant, plies: usize, random: &mut fastrand::Rng) {
    let start = variant.start();
    if random.u8(..4) == 0 {
        let text = variant.to_text();
        let reread = Variant::parse(&text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
        assert_eq!(spelled(&reread.on(Engine::Plain).start()), spelled(&start), "{text}");
    }
    if random.u8(..8) == 0 {
        variant.lint();
        variant.slow_rules();
        assert!(
            Picture::of_position(&start).to_string().starts_with("<svg") && !start.to_string().is_empty()
        );
    }
    check_play([start, variant.on(Engine::Plain).start()], plies, random);
}

/// Plays on at random in one position on each engine.
pub fn check_play([mut fast, mut plain]: [Position; 2], plies: usize, random: &mut fastrand::Rng) {
    for ply in 0..plies {
        let facts = |it: &Position| (spelled(it), it.is_check(), it.outcome(), it.fen());
        let (found, expected, legal) = (facts(&fast), facts(&plain), sorted(&fast));
        let counts = (ply % 8 == 1 && legal.len() < 60).then(|| (fast.perft(2), plain.perft(2)));
        // The moves that are found after an overrun are said not to be trusted.
        if fast.variant().overrun().is_some() {
            return;
        }
        assert_eq!(found, expected);
        assert_eq!(found.0.windows(2).find(|pair| pair[0] == pair[1]), None, "{fast:?}");
        assert!(counts.is_none_or(|(fast, plain)| fast == plain), "perft 2 is {counts:?} in {fast:?}");

        let takes = |mv: &&Move| mv.arrival().is_some_and(|to| fast.piece_at(to).is_some());
        let captures: Vec<Move> = legal.iter().filter(takes).copied().collect();
        let pool = if captures.is_empty() || random.bool() { &legal } else { &captures };
        let Some(&mv) = random.choice(pool).filter(|_| legal.len() <= MOST_MOVES) else { return };
        if ply % 4 == 0 {
            assert!(!fast.san(mv).is_empty() && !fast.long_notation(mv).is_empty());
            assert_eq!(fast.parse_move(&fast.coordinates(mv)), Ok(mv), "{fast:?}");
        }
        let text = fast.coordinates(mv);
        for position in [&mut fast, &mut plain] {
            position.play(mv).unwrap_or_else(|error| panic!("{error} in {position:?}"));
        }
        if ply == 2 {
            fast.why(&text);
        }
    }
}
