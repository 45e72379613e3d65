//! What to load, and the pipeline that loads it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Error, Fault, resolved};
use crate::engine::{Engine, Factory};
use crate::ir::{Argument, Name, Unit, UnitKind};
use crate::notation::fen::{self, Reading};
use crate::read::{self, ADDITION, Format, GAME, Loader, Request, UnitId};
use crate::source::Span;
use crate::{Category, Variant, graph, position, rules};

/// A game with the conditions and pieces to add to it, not yet compiled.
///
/// ```
/// use heterodox::Recipe;
///
/// let variant = Recipe::named("chess").with("circe").with("grasshopper").compile()?;
/// assert_eq!(variant.start().legal_moves().len(), 20);
/// # Ok::<(), heterodox::Error>(())
/// ```
///
/// # Parameters
/// The name of a game, a condition or a piece may end in values for its parameters, as in `circe(mirror)`.
#[derive(Clone, Debug)]
pub struct Recipe {
    game: Ingredient,
    additions: Vec<Ingredient>,
    folder: PathBuf,
    engine: Engine,
    /// With the file that `each` has read, which its recipes would otherwise all read again.
    loader: Loader,
}

#[derive(Clone, Debug)]
enum Ingredient {
    Named(String),
    Text(String),
}

impl Recipe {
    /// A built-in game's name, a path, or `FILE#NAME` (or `FILE#2`) for one game of several.
    /// `FILE#Castling=Long` and `FILE#NAME,Castling=Long` set a variable of a ChessV script.
    pub fn named(game: &str) -> Recipe {
        Recipe::of(Ingredient::Named(game.to_owned()))
    }

    /// A definition in any format. It can build on built-in games, but cannot name a file.
    pub fn text(definition: &str) -> Recipe {
        Recipe::of(Ingredient::Text(definition.to_owned()))
    }

    fn of(game: Ingredient) -> Recipe {
        let (additions, folder, engine, loader) = Default::default();
        Recipe { game, additions, folder, engine, loader }
    }

    /// Adds a condition or a piece, named as a game is. `camel=L` gives a piece another letter.
    /// Brackets after a name set [parameters](Recipe#parameters). The order of additions does not matter.
    #[must_use]
    pub fn with(mut self, addition: &str) -> Recipe {
        self.additions.push(Ingredient::Named(addition.to_owned()));
        self
    }

    /// Adds the conditions and pieces that a text defines.
    #[must_use]
    pub fn with_text(mut self, definition: &str) -> Recipe {
        self.additions.push(Ingredient::Text(definition.to_owned()));
        self
    }

    /// Takes paths from this folder, and not from the current one.
    #[must_use]
    pub fn relative_to(self, folder: impl AsRef<Path>) -> Recipe {
        Recipe { folder: folder.as_ref().to_owned(), ..self }
    }

    /// Gets the text of every file from `read`, and not from the disk, as an editor does for what is not
    /// saved yet. An error of `read` is reported where the file is named.
    ///
    /// ```
    /// let text = "variant a extends chess {}\nvariant b extends shogi {}";
    /// let recipe = heterodox::Recipe::named("mine.variant#b").reading(move |_| Ok(text.to_owned()));
    /// assert_eq!(recipe.compile()?.dimensions(), (9, 9));
    /// assert_eq!(recipe.definitions()[1], (heterodox::Category::Game, "b".to_owned(), 2));
    /// # Ok::<(), heterodox::Error>(())
    /// ```
    #[must_use]
    pub fn reading(
        mut self,
        read: impl Fn(&Path) -> Result<String, String> + Send + Sync + 'static,
    ) -> Recipe {
        self.loader.sources.reader = Some(Arc::new(read));
        self
    }

    /// What the named file defines, in its order, each with its name and its line. It is empty for a file
    /// that cannot be read.
    pub fn definitions(&self) -> Vec<(Category, String, usize)> {
        let Ingredient::Named(word) = &self.game else { return Vec::new() };
        let category = |kind| match kind {
            UnitKind::Game => Category::Game,
            UnitKind::Condition => Category::Condition,
            UnitKind::Piece => Category::Piece,
        };
        let mut loader = self.loader.clone();
        let units = loader.contents(word, &self.folder);
        let line = |span: Span| {
            let above = loader.sources.get(span.source).text.bytes().take(span.start as usize);
            1 + above.filter(|&byte| byte == b'\n').count()
        };
        units.iter().map(|it| (category(it.kind), it.name.text.clone(), line(it.name.span))).collect()
    }

    /// Chooses the engine.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Recipe {
        Recipe { engine, ..self }
    }

    /// Reads, checks and compiles it all.
    ///
    /// # Errors
    /// With every error that was found, each pointing at its place. A start position that passes a
    /// [limit](crate::Position#limits) is one.
    pub fn compile(&self) -> Result<Variant, Error> {
        let mut loader = self.loader.clone();
        let compiled = self.pipeline(&mut loader);
        compiled.map_err(|fault| {
            loader.faults.extend(fault);
            Error::new(loader.faults, &loader.sources)
        })
    }

    /// A recipe for each definition that this one's name stands for: every game of a file, or if it
    /// has none, each condition or piece added to chess. The file is read now, once for them all.
    pub fn each(&self) -> Vec<Recipe> {
        let Ingredient::Named(word) = &self.game else { return vec![self.clone()] };
        let mut loader = self.loader.clone();
        let mut names = |kinds| {
            let (found, _) = loader.find_with_arguments(word, &self.folder, kinds).unwrap_or_default();
            let pick = |&id: &UnitId| match (word.rsplit_once('#'), &loader.unit(id).name) {
                _ if found.len() == 1 => word.clone(),
                (Some((file, choices)), name) if choices.contains('=') => format!("{file}#{name},{choices}"),
                (_, name) => format!("{word}#{name}"),
            };
            found.iter().map(pick).collect::<Vec<_>>()
        };
        let (games, additions) = (names(GAME), names(ADDITION));
        let of_game = |name: &str| Recipe {
            game: Ingredient::Named(name.to_owned()),
            loader: loader.clone(),
            ..self.clone()
        };
        match (&games[..], &additions[..]) {
            ([], []) => vec![self.clone()],
            ([], _) => additions.iter().map(|name| of_game("chess").with(name)).collect(),
            _ => games.iter().map(|name| of_game(name)).collect(),
        }
    }

    fn find(
        &self,
        loader: &mut Loader,
        ingredient: &Ingredient,
        kinds: &[UnitKind],
    ) -> Result<(Vec<UnitId>, Vec<Argument>), Fault> {
        match ingredient {
            Ingredient::Named(word) => loader.find_with_arguments(word, &self.folder, kinds),
            Ingredient::Text(text) => Ok((loader.parse("definition", text, kinds)?, Vec::new())),
        }
    }

    /// An error without a fault has left its faults in the loader.
    fn pipeline(&self, loader: &mut Loader) -> Result<Variant, Option<Fault>> {
        let (games, arguments) = self.find(loader, &self.game, GAME)?;
        let game = Request { id: loader.only(&games, None)?, letter: None, arguments };
        let mut additions = Vec::new();
        for addition in &self.additions {
            let (addition, letter) = split_letter(addition, loader);
            let (found, arguments) = self.find(loader, &addition, ADDITION)?;
            let request = |id| Request { id, letter: letter.clone(), arguments: arguments.clone() };
            additions.extend(found.into_iter().map(request));
        }
        let ir = read::link(loader, &game, &additions).ok_or(None)?;
        if loader.faults.iter().any(Fault::is_error) {
            return Err(None);
        }
        let mut faults = Vec::new();
        let rules = rules::compile(&ir, &mut faults);
        let faults: Vec<_> =
            faults.into_iter().map(|it| read::blamed(it, loader.unit(game.id), &ir)).collect();
        loader.faults.extend(faults);
        let rules = rules.ok_or(None)?;
        let graphs = graph::build(&rules)?;
        loader.faults.extend(graph::warnings(&rules, &graphs));
        let factory = Factory::new(rules, graphs);
        let Name { text, span } = &factory.game.rules.start;
        // The plain engine needs no tables, but each of its tests for check walks every drop that has a path, and
        // walks a path again for each move that has actions.
        let rules = &factory.game.rules;
        let is_simple = rules.droppers.is_empty() && rules.path_actions().next().is_none();
        let engine = if is_simple { Engine::Plain } else { self.engine };
        let (mut start, clocks) =
            fen::read(text, Reading::Start, &factory, engine).map_err(|(range, why)| {
                let fault =
                    Fault::new(span.part(range.start, range.len()), format!("in the start position, {why}"));
                read::blamed(fault, loader.unit(game.id), &ir)
            })?;
        position::examine(&mut *start, &mut Vec::new());
        position::overrun(&mut *start)?;
        let is_zillions = || Format::of(&loader.sources.get(span.source).text) == Some(Format::Zillions);
        if !start.has_move() && is_zillions() {
            let fault = Fault::warning(ir.name.span, "this game has no first move");
            loader
                .faults
                .push(fault.help("its rules may be in an engine or a script that is not part of the file"));
        }
        let unused = unused_units(loader, &game, &additions);
        loader.faults.extend(unused);
        let start = (fen::essence(&mut *start, &factory.game.rules), clocks);
        let warnings = resolved(std::mem::take(&mut loader.faults), &loader.sources);
        Ok(Variant::new(ir, factory, start, warnings, self.engine))
    }
}

/// A warning for each condition or piece that stands in a game's file and is not used, and for its first error.
fn unused_units(loader: &Loader, game: &Request, additions: &[Request]) -> Vec<Fault> {
    // Each is compiled with the game, which takes a while.
    const MOST_CHECKED: usize = 8;
    let unused =
        loader.unused_beside(game.id).into_iter().filter(|&id| additions.iter().all(|it| it.id != id));
    let mut warnings = Vec::new();
    for (index, id) in unused.enumerate() {
        let Unit { kind, name, .. } = loader.unit(id);
        let fault = Fault::warning(name.span, format!("the {kind} `{name}` is never used"));
        warnings.push(fault.help(format!("a line `use {name}` in a game adds it")));
        if index < MOST_CHECKED {
            let (mut loader, known) = (loader.clone(), loader.faults.len());
            let ir = read::link(&mut loader, game, &[Request { id, letter: None, arguments: Vec::new() }]);
            ir.and_then(|ir| rules::compile(&ir, &mut loader.faults));
            let error = loader.faults[known..]
                .iter()
                .filter(|it| it.is_error())
                .find_map(|it| Some((it.span()?, it.message())));
            let is_own = |it: &(Span, &str)| it.0.source == name.span.source;
            warnings.extend(
                error
                    .filter(is_own)
                    .map(|(span, why)| Fault::warning(span, format!("if `{name}` were used: {why}"))),
            );
        }
    }
    warnings
}

/// `camel=L` is the piece `camel` with the letter L.
fn split_letter(addition: &Ingredient, loader: &mut Loader) -> (Ingredient, Option<Name>) {
    if let Ingredient::Named(word) = addition
        && let Some((name, letter)) = word.rsplit_once('=')
        && !letter.is_empty()
        && letter.bytes().all(|c| c.is_ascii_alphabetic())
    {
        let source = loader.sources.add("--with", word);
        let span = Span::new(source, 0, loader.sources.get(source).text.len());
        return (Ingredient::Named(name.to_owned()), Some(Name { text: letter.to_uppercase(), span }));
    }
    (addition.clone(), None)
}
