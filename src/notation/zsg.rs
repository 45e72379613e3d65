//! Reads a game saved by Zillions.

use crate::diagnostic::Fault;
use crate::read::syntax::{Place, Tree};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/zsg.pest"]
struct Grammar;

pub(super) type Tags = Vec<(String, String)>;

pub(super) fn recognises(text: &str) -> bool {
    let is_heading =
        |line: &str| line.to_lowercase().split_whitespace().take(3).eq(["zillions", "save", "game"]);
    text.lines().take(20).any(is_heading)
}

/// The tags and the moves.
pub(super) fn read(text: &str, source: u32) -> Result<(Tags, Vec<String>), Fault> {
    let describe = |rule| (rule == Rule::number).then(|| "a numbered move".to_owned());
    let file = Tree::parse::<Grammar>(Rule::file, text, Place::At(source, 0), describe)?;
    if let Some(edit) = file.find(Rule::edit) {
        return Err(edit.fault("a saved game that starts from an edited board is not supported"));
    }
    let value = |line: &Tree<Rule>| line.get(Rule::value).text().trim().to_owned();
    let tags = file.all(Rule::tag).map(|tag| (tag.first().text().to_owned(), value(&tag)));
    let spelled = |text: String| if text == "Pass" { "pass".to_owned() } else { text };
    Ok((tags.collect(), file.all(Rule::turn).map(|turn| spelled(value(&turn))).collect()))
}
