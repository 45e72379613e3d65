//! Runs the examples in the README and in `docs/`.
//!
//! A `variant` block must pass `check`. A block whose opening line also has a file name is saved
//! under it. A `console` block must print what it shows, where a line of `...` stands for any lines.

use std::path::Path;

use crate::support::{files, heterodox, in_project};

fn matches(expected: &[&str], found: &[&str]) -> bool {
    match expected.split_first() {
        None => found.is_empty(),
        Some((&"...", rest)) => (0..=found.len()).any(|skipped| matches(rest, &found[skipped..])),
        Some((line, rest)) => found.first() == Some(line) && matches(rest, &found[1..]),
    }
}

fn run_session(folder: &Path, session: &str) {
    for exchange in format!("\n{session}").split("\n$ ").skip(1) {
        let (command, expected) = exchange.split_once('\n').unwrap_or((exchange, ""));
        let arguments =
            ["heterodox ", "cargo run --release -q -- "].iter().find_map(|it| command.strip_prefix(it));
        let run = heterodox(folder, arguments.unwrap_or_else(|| panic!("cannot run `{command}`")));
        let found = run.stderr + &run.stdout;
        let lines = |text| str::trim_end(text).lines().map(str::trim_end).collect::<Vec<_>>();
        assert!(matches(&lines(expected), &lines(&found)), "`{command}` printed:\n{found}");
    }
}

#[test]
fn examples_run() {
    let mut examples = 0;
    for page in files("docs").into_iter().chain([in_project("README.md")]) {
        let folder = tempfile::tempdir().unwrap();
        for example in ["examples", "examples/problems"] {
            std::fs::create_dir(folder.path().join(example)).unwrap();
            for file in files(example).into_iter().filter(|file| file.is_file()) {
                std::fs::copy(&file, folder.path().join(example).join(file.file_name().unwrap())).unwrap();
            }
        }
        for block in std::fs::read_to_string(&page).unwrap().split("```").skip(1).step_by(2) {
            let (opening, body) = block.split_once('\n').unwrap();
            let (language, name) = opening.split_once(' ').unwrap_or((opening, "example"));
            std::fs::write(folder.path().join(name), body).unwrap();
            match language {
                "variant" => {
                    let run = heterodox(folder.path(), &format!("check {name}"));
                    assert_eq!((run.status, run.stderr.as_str()), (0, ""), "in {page:?}");
                }
                "console" => run_session(folder.path(), body),
                _ => continue,
            }
            examples += 1;
        }
    }
    assert!(examples > 20);
}
