//! What the rules say of themselves: why a move is legal or is not, and which of them are slow.

use std::fmt::{self, Display};

use crate::diagnostic::{Diagnostic, Error, Fault};
use crate::engine::Refusal;
use crate::notation::attempt;
use crate::source::tidy;
use crate::{Engine, MoveError, Position, Variant};

/// What the rules make of a move. It prints as a verdict of one line.
///
/// ```
/// let why = heterodox::Variant::load("chess")?.start().why("Qh5");
/// assert_eq!(why.to_string(), "`Qh5` is illegal: the white pawn on e2 is in the way");
/// assert!(why.reasons()[0].place().is_some_and(|(file, ..)| file.ends_with("chess.variant")));
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explanation {
    is_legal: bool,
    verdict: String,
    reasons: Vec<Diagnostic>,
}

impl Explanation {
    /// Whether the text is one legal move.
    pub fn is_legal(&self) -> bool {
        self.is_legal
    }

    /// Sentences that point at the definition's own lines. For an illegal move the first is the cause,
    /// and for a legal one they are its movement and then each of its effects.
    pub fn reasons(&self) -> &[Diagnostic] {
        &self.reasons
    }
}

impl Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.verdict)
    }
}

impl Position {
    /// Explains a move, which is written as for [`parse_move`](Position::parse_move).
    pub fn why(&self, text: &str) -> Explanation {
        let (game, setup) = (self.variant().game(), self.core().setup());
        let (parsed, text) = (self.parse_move(text), tidy(text.trim()));
        let reasons = match &parsed {
            Ok(mv) => game.account(&setup, *mv),
            Err(error @ MoveError::Ambiguous(..)) => vec![Fault::plain(error.to_string())],
            Err(error) => match attempt::read(&text, &**self.core(), &game.rules) {
                Ok(attempts) => {
                    let refusals = attempts.into_iter().map(|attempt| game.refusal(&setup, attempt));
                    Refusal::furthest(refusals).map_or(Vec::new(), |refusal| refusal.reasons)
                }
                Err(_) if matches!(error, MoveError::Malformed(_)) => vec![Fault::plain(error.to_string())],
                Err(why) => vec![Fault::plain(why)],
            },
        };
        let reasons: Vec<Diagnostic> = reasons.into_iter().map(|it| it.advice(&game.rules.sources)).collect();
        let verdict = match (&parsed, reasons.first()) {
            (Ok(mv), _) => format!("{} is legal", self.san(*mv)),
            (Err(error), Some(cause)) if cause.to_string() != error.to_string() => {
                format!("`{text}` is illegal: {cause}")
            }
            (Err(error), _) => error.to_string(),
        };
        Explanation { is_legal: parsed.is_ok(), verdict, reasons }
    }
}

impl Variant {
    /// The pieces and rules that the fast engine could not put in its tables, each with the reason and its
    /// place. They are played rightly, but more slowly.
    ///
    /// ```
    /// use heterodox::Recipe;
    ///
    /// assert!(Recipe::named("chess").compile()?.slow_rules().is_empty());
    /// let annan = Recipe::named("chess").with("annan").compile()?;
    /// assert!(annan.slow_rules()[0].to_string().starts_with("every move is made and undone"));
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    pub fn slow_rules(&self) -> Vec<Diagnostic> {
        let notes = self.on(Engine::Fast).start().core().slow_rules();
        notes.into_iter().map(|note| note.0.advice(&self.rules().sources)).collect()
    }

    /// An error if some position so far has gone past a limit: of its moves, of the choices in one move, or
    /// of the work that its rules take. The moves found since then cannot be trusted. No built-in game
    /// comes near these limits, so only a program that loads other people's games need ask.
    ///
    /// ```
    /// let pick = "choose square in vacant { }";
    /// let text = format!("variant picky extends chess {{ after move {{ {pick}; {pick}; {pick} }} }}");
    /// let variant = heterodox::Variant::parse(&text)?;
    /// variant.start().legal_moves();
    /// assert_eq!(variant.overrun().unwrap().to_string(), "this is one choice too many in a position");
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    pub fn overrun(&self) -> Option<Error> {
        Some(Error::new(vec![self.start().core().take_overrun()?], &self.rules().sources))
    }
}
