//! The `why` command.

use heterodox::{Explanation, MoveError, Position};
use serde_json::{Value, json};

use crate::output::{Answer, Failure, Output, Reply, describe};

pub fn run(position: &Position, text: &str, out: &mut Output) -> Reply {
    // Text that is no move, or is several, is neither legal nor illegal.
    match position.parse_move(text) {
        Ok(_) | Err(MoveError::Illegal(_) | MoveError::Overrun(_)) => {}
        Err(why) => return Err(Failure::Other(why.to_string())),
    }
    let explanation = position.try_why(text)?;
    print(&explanation, out)?;
    let mut value = to_json(&explanation);
    (value["move"], value["fen"]) = (text.into(), position.fen().into());
    out.value(value)?;
    Ok(if explanation.is_legal() { Answer::Yes } else { Answer::No })
}

pub fn print(explanation: &Explanation, out: &mut Output) -> Result<(), Failure> {
    out.line(headline(explanation))?;
    explanation.reasons().iter().try_for_each(|reason| out.reason(reason))
}

/// The verdict, without the cause that its reasons are about to repeat.
pub fn headline(explanation: &Explanation) -> String {
    let (verdict, cause) = (explanation.to_string(), explanation.reasons().first());
    cause.and_then(|cause| verdict.strip_suffix(&format!(": {cause}"))).unwrap_or(&verdict).to_owned()
}

pub fn to_json(explanation: &Explanation) -> Value {
    let reasons: Vec<Value> = explanation.reasons().iter().map(describe).collect();
    json!({ "legal": explanation.is_legal(), "verdict": explanation.to_string(), "reasons": reasons })
}
