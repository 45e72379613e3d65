//! Measures heterodox beside its peers, in one run. docs/performance.md has the method.
//!
//! `cargo run --release --example bench [SECTION...]`

mod perft;
mod solve;
mod timing;

type Section = fn() -> Result<(), Box<dyn std::error::Error>>;

const SECTIONS: &[(&str, Section)] =
    &[("perft", perft::games), ("conditions", perft::conditions), ("solve", solve::against_popeye)];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = SECTIONS.iter().map(|section| section.0).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("there is no section {unknown}; there are {}", names.join(", ")).into());
    }
    if cfg!(debug_assertions) {
        println!("This is not a release build, so these figures mean little.");
    }
    for (_, section) in
        SECTIONS.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|it| it == name))
    {
        section()?;
        println!();
    }
    Ok(())
}
