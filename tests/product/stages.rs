//! Each stage imports only those before it.

use std::path::Path;

use crate::support::in_project;

const STAGES: [&str; 10] =
    ["source", "diagnostic", "board", "ir", "read", "rules", "graph", "engine", "survey", "notation"];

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
