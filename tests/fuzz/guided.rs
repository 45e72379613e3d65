//! The entry for libFuzzer, which `run` builds and starts. `READER` names the target.

#![no_main]

mod agreement;
mod generator;
mod mutation;
mod targets;

use std::path::Path;
use std::sync::LazyLock;

use targets::Target;

static TARGET: LazyLock<Target> = LazyLock::new(|| {
    let name = std::env::var("READER").unwrap_or_default();
    let all = targets::all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."));
    let names: Vec<&str> = all.iter().map(|target| target.name).collect();
    all.into_iter().find(|target| target.name == name).unwrap_or_else(|| panic!("READER is one of {names:?}"))
});

fn sow() {
    for (index, seed) in TARGET.seeds.iter().enumerate() {
        std::fs::write(format!("corpus/{}/seed-{index}", TARGET.name), seed).expect("`run` makes the folder");
    }
}

libfuzzer_sys::fuzz_target!(init: sow(), |bytes: &[u8]| {
    (TARGET.check)(&String::from_utf8_lossy(bytes));
});

// Changes of single bytes seldom get past a parser, so most changes are of whole words.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    let random = &mut fastrand::Rng::with_seed(seed.into());
    if random.u8(..3) == 0 {
        return libfuzzer_sys::fuzzer_mutate(bytes, size, most);
    }
    let text = mutation::mutated(&String::from_utf8_lossy(&bytes[..size]), &TARGET.seeds, random);
    let size = text.len().min(most);
    bytes[..size].copy_from_slice(&text.as_bytes()[..size]);
    size
});
