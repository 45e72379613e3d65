//! What must hold of any game that loads, however odd.

use heterodox::{Engine, Error, Move, MoveError, Picture, Position, Variant};

/// A position with more moves than this takes too long to look at from every side.
const MOST_MOVES: usize = 300;

fn sorted(position: &Position) -> Result<Vec<Move>, Error> {
    let mut moves = position.try_legal_moves()?;
    moves.sort();
    Ok(moves)
}

fn spelled(position: &Position) -> Result<Vec<String>, Error> {
    let mut moves: Vec<String> = sorted(position)?.into_iter().map(|mv| position.coordinates(mv)).collect();
    moves.sort();
    Ok(moves)
}

/// The engines count their work differently, so one may pass a limit where the other does not.
fn both<T>(answers: [Result<T, Error>; 2]) -> Option<[T; 2]> {
    let [first, second] =
        answers.map(|it| it.inspect_err(|error| assert!(error.is_overrun(), "{error}")).ok());
    Some([first?, second?])
}

/// It prints as the same game, can be drawn, and plays alike on both engines.
pub fn check_game(variant: &Variant, plies: usize, random: &mut fastrand::Rng) {
    let start = variant.start();
    if random.u8(..4) == 0 {
        let text = variant.to_text();
        let reread = Variant::parse(&text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
        if let Some([found, expected]) = both([spelled(&reread.on(Engine::Plain).start()), spelled(&start)]) {
            assert_eq!(found, expected, "{text}");
        }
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

/// Plays on at random in one position on each engine. A move that leads past a limit is not played.
pub fn check_play([mut fast, mut plain]: [Position; 2], plies: usize, random: &mut fastrand::Rng) {
    if both([fast.validate(), plain.validate()]).is_none() {
        return;
    }
    for ply in 0..plies {
        let facts = |it: &Position| (spelled(it).unwrap(), it.is_check(), it.outcome(), it.fen());
        let (found, expected, legal) = (facts(&fast), facts(&plain), sorted(&fast).unwrap());
        assert_eq!(found, expected);
        assert_eq!(found.0.windows(2).find(|pair| pair[0] == pair[1]), None, "{fast:?}");
        if ply % 8 == 1
            && legal.len() < 60
            && let Some(counts) = both([fast.try_perft(2), plain.try_perft(2)])
        {
            assert_eq!(counts[0], counts[1], "perft 2 in {fast:?}");
        }

        let takes = |mv: &&Move| mv.arrival().is_some_and(|to| fast.piece_at(to).is_some());
        let captures: Vec<Move> = legal.iter().filter(takes).copied().collect();
        let pool = if captures.is_empty() || random.bool() { &legal } else { &captures };
        let Some(&mv) = random.choice(pool).filter(|_| legal.len() <= MOST_MOVES) else { return };
        let text = fast.coordinates(mv);
        if ply % 4 == 0 {
            if let Some(names) = both([fast.try_san(mv), fast.try_long_notation(mv)]) {
                assert!(names.iter().all(|name| !name.is_empty()));
            }
            assert_eq!(fast.parse_move(&text), Ok(mv), "{fast:?}");
        }
        if ply == 2
            && let Some(explanations) = both([fast.try_why(&text), plain.try_why(&text)])
        {
            assert!(explanations.iter().all(|it| it.is_legal()), "{text} in {fast:?}");
        }
        let played = [&mut fast, &mut plain].map(|position| match position.play(mv) {
            Ok(()) => true,
            Err(MoveError::Overrun(_)) => false,
            Err(error) => panic!("{error} in {position:?}"),
        });
        match played {
            [true, false] => assert_eq!(fast.undo(), Some(mv)),
            [false, true] => assert_eq!(plain.undo(), Some(mv)),
            // The move just made is seldom legal again, so this explains a refusal.
            [true, true] if ply == 2 => {
                let is_legal = fast.parse_move(&text).is_ok();
                assert!(
                    fast.try_why(&text).map_or_else(|it| it.is_overrun(), |it| it.is_legal() == is_legal)
                );
            }
            _ => {}
        }
    }
}
