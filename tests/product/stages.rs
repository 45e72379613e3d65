//! Each stage imports only those before it, and files do not import each other in a circle.

use std::path::Path;

use crate::imports::Crate;
use crate::support::in_project;

const STAGES: [&str; 10] =
    ["source", "diagnostic", "board", "ir", "read", "rules", "graph", "engine", "survey", "notation"];

/// The folders of `src` that have no circle, counting their subfolders.
const WITHOUT_CIRCLES: &[&str] = &["cli", "engine", "popeye", "read/chessv"];

fn code(path: &Path) -> String {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| code(&entry.unwrap().path())).collect(),
        Err(_) => std::fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn no_stage_imports_a_later_one() {
    for (index, stage) in STAGES.iter().enumerate() {
        let code = code(&in_project(&format!("src/{stage}")));
        for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
            for path in line.split("crate::").skip(1) {
                let module = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(STAGES[..=index].contains(&module), "in {stage}: {line}");
            }
        }
    }
}

/// Each Rust file under `folder`, with its path from `root`.
fn sources(root: &Path, folder: &Path) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(sources(root, &path));
        } else if path.extension().is_some_and(|it| it == "rs") {
            let name = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
            found.push((name, std::fs::read_to_string(path).unwrap()));
        }
    }
    found
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for folder in WITHOUT_CIRCLES {
        // The command is a crate of its own.
        let (root, within) = if *folder == "cli" { ("src/cli", "") } else { ("src", *folder) };
        let root = in_project(root);
        let files = Crate::new(sources(&root, &root).into_iter().filter(|it| !it.0.starts_with("cli/")));
        assert!(files.imports(within).values().any(|it| !it.is_empty()), "no import is found in {folder}");
        assert_eq!(files.circle(within).map(|it| it.join(" -> ")), None, "in {folder}");
    }
}

#[test]
fn a_circle_is_found_however_it_is_spelt() {
    let circle = |last: &str| {
        let files = [
            ("lib.rs", "mod x; pub use x::a::A as Renamed; pub use x::a::*;"),
            ("x/mod.rs", "mod a; mod b; pub struct Parent; fn run() { a::start() }"),
            ("x/a.rs", "use super::b::B; pub struct A; pub fn start() {}"),
            ("x/b.rs", last),
        ];
        let files = Crate::new(files.map(|(name, text)| (name.to_owned(), text.to_owned())));
        files.circle("x").map(|it| it.join(" "))
    };
    for text in [
        "use super::a::A;",
        "use crate::{x::{a::{self, A}}};",
        "use super::a::*;",
        "fn f() { let _ = ('\"', \"\\\\\"); crate::x::a::start::<u8>() }",
        "use crate::Renamed;",
        "use crate::start;",
        "mod tests { use super::super::a::A; }",
    ] {
        assert_eq!(circle(text).as_deref(), Some("x/a.rs x/b.rs x/a.rs"), "{text}");
    }
    assert_eq!(circle("use super::Parent;").as_deref(), Some("x/a.rs x/b.rs x/mod.rs x/a.rs"));
    for text in [
        "// use super::a::A;",
        "const TEXTS: [&str; 2] = [\"super::a::A\", r#\"\" super::a::A\"#];",
        "pub(in crate::x) struct B;",
        "mod tests { use super::*; }",
    ] {
        assert_eq!(circle(text), None, "{text}");
    }
}
