//! `diff --engine-command`, against scripts that stand in for an engine.

use crate::Folder;

/// An engine that plays the game in `$2`, by asking the command in `$1`.
const ENGINE: &str = r#"
while read -r order what rest; do
  case $order in
    uci) printf 'id name Mock\noption name UCI_Variant type combo default chess var chess var mine\nuciok\n' ;;
    isready) echo readyok ;;
    position)
      case $rest in *moves*) moves=${rest#*moves} ;; *) moves= ;; esac
      if [ "$what" = fen ]; then fen=--fen=${rest%%moves*}; else fen=--engine=fast; fi ;;
    go) "$1" perft "$2" "$rest" --divide "$fen" --play "$moves" | sed '$s/^/Nodes searched: /' ;;
  esac
done
"#;

fn against(game: &str, options: &str) -> (i32, serde_json::Value) {
    let folder = Folder::with(&[("engine.sh", ENGINE), ("theirs.variant", game)]);
    let command = format!("sh engine.sh '{}' theirs.variant", env!("CARGO_BIN_EXE_heterodox"));
    folder.json(&format!("diff {options} --engine-command \"{command}\""))
}

#[test]
fn an_engine_that_agrees() {
    let (status, answer) = against("variant a extends chess {}", "chess --depth 3 --games 0");
    assert_eq!(
        (status, &answer["names"][1], &answer["positions"]),
        (0, &"Mock".into(), &(20 + 400 + 8902).into())
    );
}

#[test]
fn a_wrong_count_is_followed_down_to_its_move() {
    let (status, answer) =
        against("variant a extends chess { forbid capture when en-passant }", "chess --depth 5");
    let difference = &answer["difference"];
    assert_eq!((status, &difference["summary"]), (1, &"a5b6 is legal only in chess".into()), "{answer}");
    assert_eq!(difference["line"].as_array().unwrap().len(), 4);
    assert_eq!(difference["sides"][0]["fen"], "4k3/8/8/Pp6/8/8/8/4K3 w - b6 0 3");
}

#[test]
fn a_move_that_only_the_engine_has_is_found_in_a_game() {
    let game = "variant a extends chess { any king in own-ranks(3, 8) also moves D }";
    let (status, answer) = against(game, "chess --depth 1");
    assert!(
        status == 1 && answer["difference"]["summary"].as_str().unwrap().ends_with("only in Mock"),
        "{answer}"
    );
    assert_eq!(answer["difference"]["sides"][0]["why"]["legal"], false);
}

#[test]
fn an_engine_is_never_compared_at_another_game() {
    for (options, complaint) in
        [("atomic", "no variant `atomic`"), ("chess --engine-option Hsah=1", "no option `Hsah`")]
    {
        let (status, answer) = against("", options);
        assert!(status == 2 && answer["error"].as_str().unwrap().contains(complaint), "{answer}");
    }
}

#[test]
fn an_engine_that_misbehaves_is_named() {
    let cases = [
        ("./missing", "cannot start"),
        ("true", "stopped before it answered `uci`"),
        ("sleep 60", "did not answer in time"),
        ("sh -c 'echo uciok; echo bestmove e2e4; exec sleep 60'", "played a move"),
    ];
    for (command, complaint) in cases {
        let run =
            Folder::with(&[]).run(&format!("diff chess --engine-timeout 2 --engine-command \"{command}\""));
        assert!(run.status == 2 && run.stderr.contains(complaint), "{command}: {}", run.stderr);
    }
    assert!(Folder::with(&[]).run("diff chess --engine-command yes").stderr.contains("did not stop talking"));
}

#[test]
#[ignore = "needs the path of a Fairy-Stockfish in FAIRY_STOCKFISH"]
fn fairy_stockfish_agrees() {
    // The benchmark takes a list of builds, and any of them has these games.
    let builds = std::env::var_os("FAIRY_STOCKFISH").unwrap();
    let engine = std::env::split_paths(&builds).next().unwrap().display().to_string();
    for game in ["chess", "atomic", "crazyhouse", "makruk"] {
        let run = Folder::with(&[]).run(&format!("diff {game} --games 8 --engine-command \"{engine}\""));
        assert_eq!(run.status, 0, "{}{}", run.stdout, run.stderr);
    }
}
