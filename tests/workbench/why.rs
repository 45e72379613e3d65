//! The `why` command, and its reasons in `validate`.

use crate::{Folder, source};

#[test]
fn an_illegal_move_points_at_the_authors_line() {
    let folder = Folder::with(&[("mine.variant", &source("examples/bulls-eye.variant"))]);
    let (status, answer) = folder.json("why mine.variant d4e5 --play \"d4 e5\"");
    let reason = &answer["reasons"][0];
    assert_eq!(
        (status, &answer["legal"], &reason["file"], &reason["line"]),
        (1, &false.into(), &"mine.variant".into(), &5.into())
    );
    assert_eq!(
        folder.json("validate mine.variant d4 e5 d4e5").1["games"][0]["illegal"]["reasons"],
        answer["reasons"]
    );
    for line in ["why mine.variant d4e5 --play \"d4 e5\"", "validate mine.variant d4 e5 d4e5"] {
        assert!(
            folder.run(line).stdout.contains("5 │   forbid reach when from in eye and to in eye"),
            "{line}"
        );
    }
}

#[test]
fn a_legal_move_has_its_effects_and_other_text_is_bad_input() {
    let folder = Folder::with(&[]);
    let (status, answer) = folder.json("why chess --with circe exd5 --play \"e4 d5\"");
    let is_circe =
        |reason: &serde_json::Value| reason["file"].as_str().is_some_and(|file| file.contains("circe"));
    assert!(status == 0 && answer["reasons"].as_array().unwrap().iter().any(is_circe), "{answer}");
    assert_eq!(folder.run("why chess hello").status, 2);
}
