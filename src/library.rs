//! The list of what is built in.

use std::path::Path;
use std::sync::Arc;

use crate::ir::UnitKind;
use crate::read::{Loader, library};

/// A built-in game, condition or piece.
///
/// ```
/// let all = heterodox::BuiltIn::all();
/// assert!(all.iter().any(|it| it.name() == "chess" && it.category() == heterodox::Category::Game));
/// ```
#[derive(Clone, Debug)]
pub struct BuiltIn {
    category: Category,
    name: &'static str,
    summary: String,
    text: Arc<str>,
}

/// What a definition is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Category {
    /// A whole game.
    Game,
    /// Rules to add to a game.
    Condition,
    /// A piece to add to a game.
    Piece,
}

impl BuiltIn {
    /// The games, then the conditions, then the pieces, each by name.
    pub fn all() -> Vec<BuiltIn> {
        let mut loader = Loader::default();
        let mut all = Vec::new();
        for (category, kind) in [
            (Category::Game, UnitKind::Game),
            (Category::Condition, UnitKind::Condition),
            (Category::Piece, UnitKind::Piece),
        ] {
            for name in library::names(kind) {
                let found = loader.find(name, Path::new(""), &[kind]).unwrap_or_default();
                let about = found.first().map_or("", |&id| &loader.unit(id).about);
                let summary = about.split("\n\n").next().unwrap_or("").replace('\n', " ");
                let source = found.first().map(|&id| loader.sources.get(loader.unit(id).name.span.source));
                let text = source.map_or_else(Arc::default, |source| source.text.clone());
                all.push(BuiltIn { category, name, summary, text });
            }
        }
        all
    }

    /// Whether it is a game, a condition or a piece.
    pub fn category(&self) -> Category {
        self.category
    }

    /// The name to load it by.
    pub fn name(&self) -> &str {
        self.name
    }

    /// Its rule in a sentence: the first paragraph of the comment above it.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Its definition, with its comments.
    pub fn text(&self) -> &str {
        &self.text
    }
}
