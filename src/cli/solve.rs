//! The `solve` command.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use clap::Args;
use heterodox::popeye::{Language, Latex, Reader};
use heterodox::report::describe;
use heterodox::solve::{Completion, Event, Problem, Shard, Sides, Solver, Stipulation};
use heterodox::{Engine, Side};

use crate::output::{Answer, Failure, Output, Reply, note, progress, report};
use crate::setup::Game;
use crate::solve_report::{Report, Sheet, SolvedTwin, conclude, print};
use crate::threads::Threads;

#[derive(Args)]
#[command(mut_arg("variant", |arg| arg.value_name("FILE|VARIANT").help("A Popeye file; with --stipulation, a game")))]
pub struct Solve {
    #[command(flatten)]
    game: Game,
    /// Such as "#2", "h=2.5", "ser-s#6", "dia6.5", "white 3a[x]d", or with set play "hs#3*"
    #[arg(long)]
    stipulation: Option<Stipulation>,
    /// The diagram; by default the game's start
    #[arg(long, requires = "stipulation")]
    fen: Option<String>,
    /// For `a=>b`, the position from which the diagram is to be reached
    #[arg(long, value_name = "FEN", requires = "fen")]
    from: Option<String>,
    /// Also give the tries, with up to N refutations each
    #[arg(long, value_name = "N", requires = "stipulation", num_args = 0..=1, default_missing_value = "1")]
    tries: Option<usize>,
    /// Give keys without their threats and variations
    #[arg(long, requires = "stipulation")]
    keys_only: bool,
    /// Also solve with the colours' parts swapped
    #[arg(long, requires = "stipulation")]
    duplex: bool,
    /// Print a document for LaTeX's `diagram` package
    #[arg(long, conflicts_with_all = ["stipulation", "shard", "json"])]
    latex: bool,
    #[command(flatten)]
    threads: Threads,
    /// The most that the transposition table may take: 512M, 2G; 0 for none
    #[arg(long, value_name = "SIZE", default_value = "1G", value_parser = bytes)]
    memory: usize,
    /// Stop after this long, and print what was found: 90, 1.5m, 2h
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Do the Kth of N parts of the work, and print JSON for `merge`
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Search without the table, the move ordering and the last-move filter
    #[arg(long)]
    no_shortcuts: bool,
}

/// A number times the factor of its unit.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let factor = units.iter().find(|it| it.0.eq_ignore_ascii_case(unit))?.1;
    number.trim().parse().ok().filter(|&it: &f64| it >= 0.0).map(|it| it * factor)
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let unit = text.trim_end_matches(['B', 'b']).trim_end_matches('i');
    let mebibytes = quantity(unit, &[("", 1.0), ("k", 1.0 / 1024.0), ("m", 1.0), ("g", 1024.0)]);
    mebibytes
        .map(|it| (it * 1024.0 * 1024.0) as usize)
        .ok_or("expected megabytes, or a size such as 512M or 2G")
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let seconds = quantity(text, &[("", 1.0), ("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)]);
    let duration = seconds.and_then(|it| Duration::try_from_secs_f64(it).ok());
    duration.ok_or("expected seconds, or a time such as 1.5m or 2h")
}

fn within(solver: Solver, limit: Option<Duration>) -> Solver {
    limit.and_then(|limit| Instant::now().checked_add(limit)).into_iter().fold(solver, Solver::deadline)
}

pub fn run(args: &Solve, engine: Engine, out: &mut Output) -> Reply {
    out.json |= args.shard.is_some();
    let solver = args.solver()?;
    let mut all = Report::default();
    let mut answer = Answer::Yes;
    if let Some(stipulation) = args.stipulation {
        let problem = args.problem(stipulation, engine)?;
        let heading = format!("{}\n  {stipulation}\n", problem.position());
        let mut sheet = Sheet { language: Language::English, heading, twins: Vec::new() };
        answer = solve(&solver, &mut sheet, &[(None, &problem)], out)?;
        all.problems.push(sheet);
    } else {
        let reader = args.game.with.names().fold(Reader::new().engine(engine), Reader::with);
        let (compositions, mut document) = (reader.load(args.file()?)?, Latex::new());
        // Like JSON, it is printed once all is solved.
        out.json |= args.latex;
        for composition in compositions {
            let composition = match composition {
                Ok(composition) => composition,
                Err(error) => {
                    error.diagnostics().iter().for_each(|diagnostic| report(diagnostic));
                    all.refused.push(error.diagnostics().iter().map(describe).collect());
                    answer = Answer::BadInput;
                    continue;
                }
            };
            composition.warnings().iter().for_each(|warning| report(warning));
            if !composition.refused_twins().is_empty() {
                all.refused
                    .push(composition.warnings().iter().filter(|it| it.is_error()).map(describe).collect());
                answer = Answer::BadInput;
            }
            let twins: Vec<_> =
                composition.twins().iter().map(|twin| (twin.label(), twin.problem())).collect();
            let (language, heading) = (composition.language(), composition.heading().to_owned());
            let mut sheet = Sheet { language, heading, twins: Vec::new() };
            let solver = within(solver.clone(), composition.time_limit());
            answer = answer.max(solve(&solver, &mut sheet, &twins, out)?);
            if args.latex {
                document.add(&composition, &Vec::from_iter(sheet.twins.drain(..).map(|it| it.solution)));
            }
            all.problems.push(sheet);
        }
        if args.latex {
            out.json = false;
            print(&document.to_string(), out)?;
        }
    }
    all.print_json(out)?;
    Ok(answer)
}

impl Solve {
    fn solver(&self) -> Result<Solver, Failure> {
        let interrupt = Arc::new(AtomicBool::new(false));
        let flag = interrupt.clone();
        let on_interrupt = move || {
            // The second Ctrl-C does not wait for the output.
            if flag.swap(true, Relaxed) {
                std::process::exit(130);
            }
        };
        ctrlc::set_handler(on_interrupt)
            .map_err(|why| Failure::Other(format!("cannot catch Ctrl-C: {why}")))?;
        let solver =
            Solver::new().memory(self.memory).shortcuts(!self.no_shortcuts).interrupted_by(interrupt);
        let solver = self.threads.count().into_iter().fold(solver, Solver::threads);
        Ok(within(self.shard.into_iter().fold(solver, Solver::shard), self.time_limit))
    }

    fn file(&self) -> Result<&Path, Failure> {
        let name = &self.game.variant;
        if name == "-" {
            return Ok(Path::new("/dev/stdin"));
        }
        if !Path::new(name).exists() && heterodox::Variant::load(name).is_ok() {
            return Err(Failure::Other(format!("`{name}` is a game, so it needs `--stipulation`")));
        }
        Ok(Path::new(name))
    }

    fn problem(&self, stipulation: Stipulation, engine: Engine) -> Result<Problem, Failure> {
        let variant = self.game.load(engine)?;
        let diagram = self.fen.as_ref().map_or_else(|| Ok(variant.start()), |fen| variant.diagram(fen))?;
        let start = self.from.as_ref().map(|fen| variant.diagram(fen)).transpose()?;
        let problem = match &start {
            Some(start) => Problem::between(start, &diagram, stipulation)?,
            None => Problem::new(&diagram, stipulation)?,
        };
        let black_to_move = match &start {
            Some(start) => start.turn() == Side::Black,
            None => self.fen.is_some() && diagram.turn() == Side::Black && !stipulation.is_proof_game(),
        };
        let sides = match self.duplex {
            true => Sides::Both,
            false if black_to_move && stipulation.starter() == Side::White => Sides::Swapped,
            false => Sides::Usual,
        };
        let problem = problem.tries(self.tries.unwrap_or(0)).sides(sides);
        Ok(if self.keys_only { problem } else { problem.variations() })
    }
}

/// Prints each finding as it comes, or under `--json` keeps them all in the sheet.
fn solve(solver: &Solver, sheet: &mut Sheet, twins: &[(Option<&str>, &Problem)], out: &mut Output) -> Reply {
    let (language, mut completion) = (sheet.language, Completion::Complete);
    print(&sheet.heading, out)?;
    for &(label, problem) in twins {
        print(&language.twin(label), out)?;
        let bar = progress(1).with_message(label.unwrap_or("").replace('\n', ""));
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        let show_progress = |event: Event| match event {
            Event::Phase(_) => bar.set_position(0),
            Event::Progress(done, all) if !bar.is_hidden() => {
                bar.set_length(all as u64);
                bar.set_position(done as u64);
            }
            Event::Overrun(limit) => bar.suspend(|| report(limit)),
            _ => {}
        };
        if out.json {
            let solution = solver.solve_with(problem, show_progress);
            completion = completion.max(solution.completion());
            let (fen, stipulation) = (problem.position().fen(), problem.stipulation().to_string());
            sheet.twins.push(SolvedTwin { label: label.map(str::to_owned), fen, stipulation, solution });
            continue;
        }
        let (mut printed, mut is_solved) = (Ok(()), false);
        let ending = solver.stream(problem, |event| {
            show_progress(event);
            let text = match event {
                Event::Phase(phase) => language.phase(phase),
                Event::Found(phase, finding) => {
                    is_solved |= finding.is_sound() && !phase.is_set_play();
                    language.finding(phase, finding)
                }
                _ => return ControlFlow::Continue(()),
            };
            printed = bar.suspend(|| print(&text, out));
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        drop(bar);
        printed?;
        if !is_solved && ending == Completion::Complete {
            note(format_args!("{} has no solution", label.map_or("this problem", str::trim_end)));
        }
        completion = completion.max(ending);
    }
    conclude(language, completion, out)
}
