//! Learning, and its file.

use heterodox::opponent::{Evaluation, Learner, Learnt, Level, Limits, Opponent};
use heterodox::{Side, Variant};

use crate::tier::size;

fn learn(mut learner: Learner, games: u64) -> Evaluation {
    while learner.evaluation().games() < games {
        learner.round(games - learner.evaluation().games(), || false, || {}).unwrap();
    }
    learner.evaluation().clone()
}

fn small() -> Learner {
    Learner::new(Evaluation::new(&Variant::load("gardner").unwrap())).nodes(60)
}

#[test]
fn the_same_seed_gives_the_same_file_on_any_number_of_threads() {
    let text = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Learnt::of(&learn(small().seed(seed), 5), None).to_string())
    };
    assert_eq!(text(1, 1), text(3, 1));
    assert_ne!(text(1, 1), text(1, 2));
}

/// The movement graph cannot show that this rook may take nothing while its king lives.
#[test]
fn learning_finds_what_the_movement_does_not_show() {
    let text =
        "variant v extends losalamos { forbid capture when mover is rook and (friends & king) exists }";
    let first = Evaluation::new(&Variant::parse(text).unwrap());
    let learnt = learn(Learner::new(first.clone()).nodes(200), size(80, 400));
    assert!(first.value("rook") > first.value("knight"));
    assert!(
        learnt.value("rook") < learnt.value("knight"),
        "{:?}",
        (learnt.value("rook"), learnt.value("knight"))
    );
}

#[test]
fn the_learnt_evaluation_beats_the_first() {
    let variant = Variant::load("breakthrough").unwrap();
    let (first, games) = (Evaluation::new(&variant), 100_u64);
    let learnt = learn(Learner::new(first.clone()).nodes(150), 600);
    let won = (0..games).filter(|&seed| {
        let (mut position, ours) = (variant.start(), if seed % 2 == 0 { Side::White } else { Side::Black });
        let mut players = [&first, &learnt, &first].map(|it| Opponent::with(it.clone()));
        players[2].set_level(Level::new(1).unwrap(), seed / 2);
        while position.outcome().is_none() {
            let player = if position.move_number() <= 2 { 2 } else { usize::from(position.turn() == ours) };
            position
                .play(players[player].search(&position, &Limits::new().nodes(300)).unwrap().line[0])
                .unwrap();
        }
        position.outcome().unwrap().winner() == Some(ours)
    });
    let won = won.count() as u64;
    assert!(won * 100 >= games * 65, "{won} of {games}");
}

#[test]
fn a_file_is_for_its_rules_whatever_they_are_called() {
    let learnt = Learnt::of(&learn(small(), 2), None);
    let again: Learnt = learnt.to_string().replace('\n', "\r\n").parse().unwrap();
    let renamed = Variant::parse("# Mine.\nvariant mine extends gardner { }").unwrap();
    assert_eq!(
        Learnt::of(&again.evaluation(&renamed).unwrap(), None).to_string().replace("mine", "gardner"),
        learnt.to_string()
    );
    let changed = Variant::parse("variant gardner2 extends gardner { win on stalemate }").unwrap();
    assert!(again.evaluation(&changed).unwrap_err().to_string().contains("other rules"));
}

#[test]
fn a_damaged_file_is_refused() {
    let text = Learnt::of(small().evaluation(), None).to_string();
    let cases = [
        (String::new(), "damaged"),
        (text[..text.len() / 2].to_owned(), "damaged"),
        (text.replacen("[0,0]", "[0,1]", 1), "checksum"),
        (text.replacen("[0,0]", "[0,99999]", 1), "damaged"),
        (text.replace("\"version\": 1", "\"version\": 2"), "version 2"),
        ("[1, 2]".to_owned(), "no learnt file"),
    ];
    for (text, reason) in cases {
        let refusal = text.parse::<Learnt>().unwrap_err().to_string();
        assert!(refusal.contains(reason), "{refusal}");
    }
}
