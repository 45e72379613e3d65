//! Fairy-Stockfish's dialect of Betza, term by term as XBetza.

use crate::diagnostic::Fault;
use crate::ir::{Name, Vector};
use crate::read::xbetza;

pub(super) struct Term {
    /// Without `i` and `e`, which the dialect reads in its own way.
    pub xbetza: String,
    pub initial: bool,
    pub lame: bool,
    pub quiet: bool,
    pub captures: bool,
    pub rides: bool,
    /// Its first steps.
    pub leaps: Vec<Vector>,
}

pub(super) fn terms(betza: &Name) -> Result<Vec<Term>, Fault> {
    let mut terms = Vec::new();
    let mut rest = betza.text.as_str();
    while !rest.is_empty() {
        let (modifiers, tail) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_lowercase()).unwrap_or(rest.len()));
        let refuse = |what: String| Fault::new(betza.span, format!("in `{betza}`, {what}"));
        let atom = tail.chars().next().filter(|&atom| "WFDNAHCLZJGKRBQ".contains(atom));
        let atom = atom.ok_or_else(|| refuse(format!("expected an atom such as W, F or N at `{rest}`")))?;
        let doubled = tail[1..].starts_with(atom);
        let after = &tail[1 + usize::from(doubled)..];
        let (digits, next) = after.split_at(after.find(|c: char| !c.is_ascii_digit()).unwrap_or(after.len()));
        rest = next;

        let rides = doubled || !digits.is_empty() || "RBQ".contains(atom);
        if let Some(letter) = modifiers.chars().find(|&letter| !"mcpgniefbrlvsh".contains(letter)) {
            return Err(refuse(format!("`{letter}` is not part of this format's Betza")));
        }
        let (lame, hops) = (modifiers.contains('n'), modifiers.contains(['p', 'g']));
        if (lame && (rides || !"NAZJD".contains(atom)))
            || (rides && !"WFNKRBQ".contains(atom))
            || (hops && (!rides || atom == 'N'))
        {
            return Err(refuse(format!(
                "Fairy-Stockfish does not support `{modifiers}{}`",
                &tail[..tail.len() - next.len()]
            )));
        }
        let initial = modifiers.contains('i');
        let kept = modifiers.replace(['i', 'e'], "");
        let range = if digits.is_empty() && doubled { "0" } else { digits };
        // Here a king's or a queen's directions are those of its two halves.
        let halves = match atom {
            'K' if kept.contains(xbetza::is_direction) => "WF".to_owned(),
            'Q' if kept.contains(xbetza::is_direction) => "RB".to_owned(),
            _ => atom.to_string(),
        };
        for atom in halves.chars() {
            let (moves, takes) = (kept.contains('m'), kept.contains('c'));
            terms.push(Term {
                xbetza: format!("{kept}{atom}{range}"),
                initial,
                lame,
                quiet: moves || !takes,
                captures: (takes || !moves) && !initial,
                rides,
                leaps: xbetza::first_steps(&kept, atom),
            });
        }
    }
    Ok(terms)
}
