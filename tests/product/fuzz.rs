//! A seeded run of each fuzz target. `FUZZ=100 cargo test fuzz` makes it a hundred times as long.

#[path = "../fuzz/agreement.rs"]
mod agreement;
#[path = "../fuzz/generator.rs"]
pub mod generator;
#[path = "../fuzz/mutation.rs"]
mod mutation;
#[path = "../fuzz/targets.rs"]
mod targets;

use rayon::prelude::*;

use crate::support::in_project;
use crate::tier::size;

#[test]
fn no_text_panics_or_splits_the_engines() {
    let scale: u64 = std::env::var("FUZZ").map_or(1, |scale| scale.parse().unwrap());
    let mut failures = Vec::new();
    for target in targets::all(&in_project("")) {
        let count = scale * if target.name == "generated" { size(100, 600) } else { size(50, 150) };
        let attempt = |seed| {
            let random = &mut fastrand::Rng::with_seed(seed);
            let text = match target.name {
                "generated" => (0..100).map(|_| random.char('\0'..='\x7f')).collect(),
                _ => mutation::mutated(random.choice(&target.seeds).unwrap(), &target.seeds, random),
            };
            std::panic::catch_unwind(|| (target.check)(&text))
                .map_err(|_| format!("{} {seed}: {text:?}", target.name))
        };
        let results: Vec<_> = (0..count).into_par_iter().map(attempt).collect();
        // Texts that are all refused would test the parser alone.
        let accepted = results.iter().filter(|it| **it != Ok(false)).count() as u64;
        assert!(accepted > count / 10, "{} accepts {accepted} of {count}", target.name);
        failures.extend(results.into_iter().filter_map(Result::err));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
