//! Cross-checks a game against reference positions.

use heterodox::{Engine, Suite};

const SUITE: &str = "
source: the published perft figures for chess
variant: chess
cases:
  - name: start
    perft: [20, 400, 8902]
  - name: fool's mate
    play: [f3, e5, g4, Qh4]
    result: 0-1
";

fn main() -> Result<(), heterodox::Error> {
    for report in Suite::parse(SUITE)?.run(Engine::Fast, || ()) {
        println!(
            "{}: {}",
            report.name(),
            if report.passed() { "passed".to_owned() } else { report.failures().join("; ") }
        );
    }
    Ok(())
}
