//! Compiles a draft's game, and sets up each of its twins.

use std::time::Duration;

use super::draft::{Diagram, Draft, Man, Options, Walk, WalkSource};
use super::home_made::HomeMade;
use super::keywords::{self, Language};
use super::pieces::ROYAL;
use super::words::square_name;
use super::{conditions, heading, twins};
use crate::board::{Field, Kind, Piece, Side, SidedKind};
use crate::diagnostic::{Diagnostic, Fault, resolved};
use crate::engine::{Passing, Setup};
use crate::ir::UnitKind;
use crate::notation::fen;
use crate::notation::long::Alphabet;
use crate::read::library;
use crate::rules::Rules;
use crate::rules::action::Operation;
use crate::solve::{Problem, Stipulation};
use crate::source::Sources;
use crate::{Engine, Error, Recipe, Variant};

/// One problem of a file, with its twins.
///
/// ```
/// let text = "Begin Pieces White Kb6 Rc1 Black Ka8 Stipulation #1 Twin move c1 d1 End";
/// let composition = heterodox::popeye::Reader::new().parse(text)?.next().unwrap()?;
/// assert_eq!(composition.twins()[1].label().map(str::trim), Some("b) wRc1-->d1"));
/// # Ok::<(), heterodox::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Composition {
    language: Language,
    heading: String,
    twins: Vec<Twin>,
    time_limit: Option<Duration>,
    warnings: Vec<Diagnostic>,
}

/// One position to solve.
#[derive(Clone, Debug)]
pub struct Twin {
    label: Option<String>,
    problem: Problem,
}

impl Composition {
    /// The file's language.
    pub fn language(&self) -> Language {
        self.language
    }

    /// The credits, the diagram and what stands under it, as Popeye prints them.
    pub fn heading(&self) -> &str {
        &self.heading
    }

    /// The diagram, unless it is a zero position, and then each twin.
    pub fn twins(&self) -> &[Twin] {
        &self.twins
    }

    /// The option `MaxTime`, which counts for all the twins together.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time_limit
    }

    /// What was ignored, or is not played as in Popeye.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}

impl Twin {
    /// Such as `b) wRc1-->d1`; `None` for a problem without twins.
    pub fn label(&self) -> Option<&str> {
        self.label.as_deref()
    }

    /// What to solve.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }
}

pub(super) struct Composer {
    pub sources: Sources,
    pub language: Language,
    pub home_made: HomeMade,
    pub engine: Engine,
    /// The last game and its additions, which the next twin or problem often shares.
    pub last: Option<(Vec<String>, Variant)>,
}

impl Composer {
    pub fn compose(&mut self, mut draft: Draft) -> Result<Composition, Error> {
        let mut faults = std::mem::take(&mut draft.faults);
        let first =
            (!draft.is_zero).then(|| ((!draft.twins.is_empty()).then(|| twins::letter(0)), &draft.diagram));
        let others = draft.twins.iter().map(|(label, diagram)| (Some(label.clone()), diagram));
        let mut twins = Vec::new();
        for (label, diagram) in first.into_iter().chain(others) {
            if faults.iter().any(Fault::is_error) {
                break;
            }
            let problem = match conditions::built_in(diagram, self.language) {
                Ok(built_in) => {
                    let variant = self.compile(diagram, &built_in)?;
                    self.set_up(variant, diagram, &draft.options, &mut faults)
                }
                Err(fault) => Err(fault),
            };
            match problem {
                Ok(problem) => {
                    faults.extend(conditions::clashes(diagram, &problem.starters(), self.language));
                    twins.push(Twin { label, problem });
                }
                Err(fault) => faults.push(fault),
            }
        }
        if faults.iter().any(Fault::is_error) {
            return Err(Error::new(faults, &self.sources));
        }
        let warnings = resolved(faults, &self.sources);
        let stipulation = self.stipulation(&draft.diagram, &draft.options, &mut Vec::new());
        let heading = heading::write(&draft, stipulation.ok(), self.home_made.everywhere(), self.language);
        Ok(Composition {
            language: self.language,
            heading,
            twins,
            time_limit: draft.options.time_limit,
            warnings,
        })
    }

    fn compile(&mut self, diagram: &Diagram, conditions: &[&str]) -> Result<Variant, Error> {
        let mut walks: Vec<&Walk> = diagram.all_men().map(|man| &man.walk).collect();
        walks.sort_by_key(|walk| &walk.name);
        walks.dedup();
        let mut additions: Vec<String> = conditions.iter().map(|&name| name.to_owned()).collect();
        additions.extend(self.home_made.needed(diagram).map(str::to_owned));
        let named = additions.len();
        let pieces = library::names(UnitKind::Piece);
        for (index, Walk { name, source, .. }) in walks.into_iter().enumerate() {
            // Letters only have to differ: moves are written with the file's own.
            let letter: String =
                [25, index / 26 % 26, index % 26].map(|it| char::from(b'A' + it as u8)).iter().collect();
            match source {
                WalkSource::BuiltIn if pieces.contains(&name.as_str()) => {
                    additions.push(format!("{name}={letter}"))
                }
                WalkSource::Rule(rule) => additions.push(format!("piece {name} {letter} {{ {rule} }}")),
                _ => {}
            }
        }
        if let Some((_, variant)) = self.last.as_ref().filter(|last| last.0 == additions) {
            return Ok(variant.clone());
        }
        let add = |recipe: Recipe, (index, addition): (usize, &String)| match index >= named
            && addition.ends_with('}')
        {
            true => recipe.with_text(addition),
            false => recipe.with(addition),
        };
        let variant =
            additions.iter().enumerate().fold(Recipe::named("chess"), add).engine(self.engine).compile()?;
        Ok(self.last.insert((additions, variant)).1.clone())
    }

    fn stipulation(
        &self,
        diagram: &Diagram,
        options: &Options,
        faults: &mut Vec<Fault>,
    ) -> Result<Stipulation, Fault> {
        let given =
            diagram.stipulation.ok_or_else(|| Fault::new(diagram.span, "this problem has no stipulation"))?;
        let stipulation = options.place("WhiteToPlay").and(given.shortened()).unwrap_or(given);
        for (option, applies) in
            [("WhiteToPlay", stipulation != given), ("SetPlay", stipulation.allows_set_play())]
        {
            if let Some(span) = options.place(option).filter(|_| !applies) {
                let word = self.language.say("option", option);
                faults
                    .push(Fault::warning(span, format!("`{word}` is ignored: it does not apply to {given}")));
            }
        }
        Ok(stipulation)
    }

    fn set_up(
        &self,
        variant: Variant,
        diagram: &Diagram,
        options: &Options,
        faults: &mut Vec<Fault>,
    ) -> Result<Problem, Fault> {
        Problem::check_turns(&variant).map_err(|why| Fault::new(diagram.span, why))?;
        let (stipulation, rules) = (self.stipulation(diagram, options, faults)?, variant.rules());
        let piece = |man: &Man| {
            let message = || format!("`{}` is not a piece of this problem's game", man.walk.code);
            piece(man, rules).ok_or_else(|| Fault::new(diagram.span, message()))
        };
        let pieces = diagram.men.iter().map(|man| man.as_ref().map_or(Ok(Piece::NONE), piece));
        let mut setup = fen::plain_setup(pieces.collect::<Result<_, _>>()?, Side::White, rules);
        self.count_kings(&setup, diagram, options)?;
        fen::unmove_game_array(&mut setup.pieces, rules);
        for &square in &options.no_castling {
            setup.pieces[usize::from(square)] = setup.pieces[usize::from(square)].moved();
        }
        if let ([_, trail @ .., passer], Some(span)) = (&options.en_passant[..], options.place("EnPassant")) {
            let piece = setup.pieces[usize::from(*passer)];
            if piece.exists() {
                let trail = [trail[0], trail[trail.len() - 1]];
                setup.passing = Passing { passer: *passer, trail, side: piece.side() };
            } else {
                let message =
                    format!("no piece stands on {}, so none can be taken en passant", square_name(*passer));
                faults.push(Fault::warning(span, message));
            }
        }
        if rules.actions().any(|it| matches!(it.operation, Operation::Surface(_))) {
            for (square, man) in diagram.covered.iter().rev() {
                setup.buried.push((*square, piece(man)?));
            }
        }
        let mut wishes = options.wishes;
        wishes.set_play |= stipulation.has_set_play();
        Ok(Problem { alphabet: self.alphabet(diagram, rules), variant, setup, stipulation, wishes })
    }

    fn count_kings(&self, setup: &Setup, diagram: &Diagram, options: &Options) -> Result<(), Fault> {
        for (side, waiver) in Side::BOTH.into_iter().zip(["NoWk", "NoBk"]) {
            match setup.pieces.iter().filter(|piece| piece.is_royal() && piece.side() == side).count() {
                0 if options.place(waiver).is_none() => {
                    let help = format!(
                        "if that is meant, give the option `{}`",
                        self.language.say("option", waiver)
                    );
                    return Err(Fault::new(diagram.span, format!("{side} has no king here")).help(help));
                }
                0 | 1 => {}
                _ => {
                    return Err(Fault::new(
                        diagram.span,
                        format!("{side} has more than one royal piece here"),
                    ));
                }
            }
        }
        Ok(())
    }

    fn alphabet(&self, diagram: &Diagram, rules: &Rules) -> Alphabet {
        let language = self.language;
        let mut alphabet = Alphabet::of(rules);
        for (letter, kind) in alphabet.kinds.iter_mut().zip(&rules.setting.kinds) {
            let on_board =
                diagram.all_men().find(|man| man.walk.name == kind.name).map(|man| &*man.walk.code);
            let listed =
                || Some(keywords::class("piece").find(|row| row.meaning == kind.name)?.spelling(language));
            *letter = on_board.or_else(listed).unwrap_or(&kind.letter).to_owned();
        }
        let marks = keywords::class("attribute")
            .filter_map(|it| Some((field(it.english, rules)?, language.initial("attribute", it.english))));
        Alphabet {
            sides: Side::BOTH.map(|side| language.initial("colour", &side.to_string())),
            royal: language.initial("attribute", ROYAL),
            marks: marks.collect(),
            is_terse: true,
            ..alphabet
        }
    }
}

/// Where the rules keep an attribute, which they declare under Popeye's word for it.
fn field(attribute: &str, rules: &Rules) -> Option<Field> {
    rules.attributes.iter().find(|it| it.name.eq_ignore_ascii_case(attribute))?.field
}

fn piece(man: &Man, rules: &Rules) -> Option<Piece> {
    let kind = rules.setting.kinds.iter().position(|kind| kind.name == man.walk.name)?;
    man.attributes.iter().try_fold(
        rules.setting.new_piece(SidedKind::new(kind as Kind, man.side)),
        |piece, it| {
            Some(piece.with(if it.english == ROYAL { Field::ROYAL } else { field(it.english, rules)? }, 1))
        },
    )
}
