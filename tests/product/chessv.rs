//! The ChessV reader, on scripts of our own.
//!
//! The perft counts were printed by ChessV's engine (chesslogic/chessv at 8381db9) for the same scripts.
//! It was patched to stop at a decided position, and not to end a castling right on en passant.

use heterodox::{Recipe, Side, Variant};

use crate::properties::{check_game, for_games};
use crate::support::{ENGINES, game, moves, played, rendered, targets};
use crate::tier::size;

const SCRIPT: &str = include_str!("../samples/games.cvc");

/// Loads `FILE` followed by `selector`, for a file with these bytes and no telling name.
fn load(script: impl AsRef<[u8]>, selector: &str) -> Result<Variant, heterodox::Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("script"), script).unwrap();
    Recipe::named(&format!("script{selector}")).relative_to(folder.path()).compile()
}

fn named(name: &str) -> Variant {
    load(SCRIPT, &format!("#{name}")).unwrap_or_else(|error| panic!("{}", rendered(&error)))
}

fn on_chess(members: &str) -> String {
    format!("Game Mine : Chess {{\n{members}\n}}")
}

fn board(variant: &Variant, moves: &str) -> String {
    played(variant.start(), moves).fen().split(' ').next().unwrap().to_owned()
}

fn warnings(variant: &Variant) -> Vec<String> {
    variant.warnings().iter().map(ToString::to_string).collect()
}

/// Both engines, and the game's printed text, must give the count.
fn assert_perft(variant: &Variant, depth: u8, leaves: u64) {
    let [fast, plain] = ENGINES.map(|engine| variant.on(engine).start().perft(depth));
    assert_eq!([fast, plain, game(&variant.to_text()).start().perft(depth)], [leaves; 3], "{variant:?}");
}

#[test]
fn rules_give_chessvs_counts() {
    let counts = [
        ("mirrored", 11863),
        ("turned", 7992),
        ("unturned", 2640),
        ("triple", 1913984),
        ("advance", 98602),
        ("changes", 1389617),
        ("replacing", 2374313),
        ("baring", 1512),
        ("sliding", 879507),
        ("camp", 305804),
        ("survival", 108964),
    ];
    for (name, leaves) in counts {
        let variant = named(name);
        assert_perft(&variant, 2, variant.start().perft(2));
        if leaves <= size(200_000, u64::MAX) {
            assert_perft(&variant, 4, leaves);
        }
    }
}

#[test]
fn each_stop_of_a_flexible_castling_has_its_own_spelling() {
    let variant = game(
        r#"Game Mine : 'Generic 8x8' {
            Symmetry = MirrorSymmetry;
            SetGameVariables { Array = "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R"; Castling = "Flexible"; PromotionTypes = "R"; }
            AddPieceTypes { AddPieceType( Rook, "Rook", "R", 1, 1 ); }
        }"#,
    );
    let start = variant.start();
    assert_eq!(
        ["e1b1", "e1c1"].map(|text| start.long_notation(start.parse_move(text).unwrap())),
        ["0-0-0b1", "0-0-0c1"]
    );
    for_games(4, |picks| check_game(&variant, picks));
}

#[test]
fn random_games_are_the_same_every_way() {
    for name in "mirrored turned unturned triple advance changes replacing baring camp survival".split(' ') {
        let variant = named(name);
        for_games(4, |picks| check_game(&variant, picks));
    }
}

#[test]
fn base_games_give_chessvs_counts() {
    let counts = [
        ("Chess", 8902),
        ("Shatranj", 4176),
        ("Capablanca Chess", 25228),
        ("Grand Chess", 259514),
        ("Wildebeest Chess", 95829),
    ];
    for (base, leaves) in counts {
        let variant = game(&format!("Game Mine : '{base}' {{}}"));
        assert_eq!(warnings(&variant), [""; 0]);
        assert_perft(&variant, 3, leaves);
    }
}

#[test]
fn built_in_pieces_give_chessvs_counts() {
    let counts = "
        Queen 7340, Rook 2337, Bishop 2504, Knight 2041, Berolina Pawn 494, Wazir 720, Ferz 692,
        Elephant 826, Dabbabah 793, Tribbabah 753, Camel 1517, Zebra 1248, Nightrider 2985, Cannon 1782,
        Vao 2863, Amazon 16208, Archbishop 7543, Caliph 5343, Camel General 5277, Centaur 7048,
        Champion 3866, Chancellor 7545, Dragon Horse 4593, Dragon King 4254, Elephant Ferz 1965, Frog 1773,
        General 1798, High Priestess 6995, Jumping General 6592, Ministor 7346, Scout 1924, Squirrel 6501,
        Squirrel General 16177, Unicorn 8557, Wildebeest 5587, Wizard 2766, Gold General 1231,
        Silver General 952, Copper General 672, Side Mover 1907, Side Mover General 3628,
        Vertical Mover 971, Vertical Mover General 2324, Charging Knight 2074, Charging Rook 2799,
        Cleric 3803, Colonel 6135, Lion 3695, Narrow Knight 1737, Phoenix 2087, Short Rook 2359, Tower 2005,
        War Elephant 3613, Mao 1215, Falcon 3167, Free Padwar 3059, Free Warrior 3023,
        Sliding General 13788, Bent Hero 9699, Bent Shaman 6182, Lightning Warmachine 4606, Oliphant 3333";
    for (class, leaves) in counts.split(',').map(|entry| entry.trim().rsplit_once(' ').unwrap()) {
        let variant = game(&format!(
            r#"Game Mine : 'Generic 8x8' {{
                Symmetry = MirrorSymmetry;
                SetGameVariables {{ Array = "1k6/8/2p1x3/3p4/1p1X4/3PP3/8/7K"; PromotionTypes = "X"; }}
                AddPieceTypes {{ AddPieceType( '{class}', "Count", "X", 1, 1 ); }}
            }}"#
        ));
        assert_eq!(variant.start().perft(3).to_string(), leaves, "{class}");
    }
}

/// It takes exactly two diagonal steps, straight or bent. ChessV's count is off: it sees check at one step.
#[test]
fn a_chained_padwar_needs_a_clear_first_step() {
    let variant =
        game(&on_chess(r#"AddPieceTypes { AddPieceType( 'Chained Padwar', "Padwar", "X", 1, 1 ); }"#));
    assert_eq!(targets(&variant, "7k/8/8/2P1P3/3X4/2P5/8/K7 w", "d4"), "d2 f2 f4");
}

#[test]
fn castling_options_move_the_king_as_named() {
    let cases = [
        ("8x8", "Long", "R2K3R", "d1", "b1 g1"),
        ("8x8", "Flexible", "R3K2R", "e1", "b1 c1 g1"),
        ("9x8", "Close-Rook", "1R2K2R1", "e1", "c1 g1"),
        ("10x8", "Standard", "R3K4R", "e1", "b1 h1"),
        ("10x8", "Long", "R4K3R", "f1", "b1 i1"),
        ("12x8", "Close Rook 3-4", "1R4K3R1", "g1", "c1 j1"),
        ("12x8", "4-5", "R4K5R", "f1", "b1 k1"),
    ];
    for (size, option, rank, king, ends) in cases {
        let empty = format!("{}/", size.split('x').next().unwrap()).repeat(6);
        let array = format!("{}/{empty}{rank}", rank.to_lowercase());
        let variant = game(&format!(
            r#"Game Mine : 'Generic {size}' {{
                Symmetry = MirrorSymmetry;
                SetGameVariables {{ Array = "{array}"; Castling = "{option}"; PromotionTypes = "R"; }}
                AddPieceTypes {{ AddPieceType( Wazir, "Tower", "R", 1, 1 ); }}
            }}"#
        ));
        let position = variant.start();
        let castlings = position.legal_moves().into_iter().filter(|mv| mv.is_castling());
        let mut found: Vec<String> = castlings.map(|mv| position.coordinates(mv).replace(king, "")).collect();
        found.sort();
        assert_eq!(found.join(" "), ends, "{option} on {size}");
    }
}

#[test]
fn en_passant_is_only_on_the_first_attacked_square() {
    let variant = named("triple");
    let captures = |fen: &str| {
        let position = played(variant.position(fen).unwrap(), "c2c5");
        let passants = position.legal_moves().into_iter().filter(|mv| mv.is_en_passant());
        passants.map(|mv| position.coordinates(mv)).collect::<Vec<_>>()
    };
    assert_eq!(captures("k9/10/10/10/10/1p8/3p6/10/2P7/K9 w"), ["d4c3"]);
    assert_eq!(captures("k9/10/10/10/10/1p8/10/10/2P7/K9 w"), ["b5c4"]);
}

#[test]
fn changes_of_type_become_a_capture_table() {
    let rows = "local rule = PieceChangeTypeRule();
        rule.TypeChangeOnCapture( Knight, Queen, Rook ); rule.TypeChangeOnCapture( Knight, Bishop );
        rule.TypeChangeOnCapture( Pawn, Rook ); AddRule( rule );";
    let variant = game(&on_chess(&format!("AddRules {{ {rows} }}")));
    assert!(variant.to_text().contains("capture table {\n    P Q R B N\n    N B B Q B B\n"));
    let after = |fen: &str, moves| played(variant.position(fen).unwrap(), moves).fen();
    assert!(after("k7/8/8/2r1p3/8/3N4/8/K7 w", "d3c5").starts_with("k7/8/8/2Q1p3/"));
    assert!(after("k7/8/8/2r1p3/8/3N4/8/K7 w", "d3e5").starts_with("k7/8/8/2r1B3/"));
    // En passant bypasses the table, and promotion comes before it.
    assert!(after("k7/3p4/8/4P3/8/8/8/K7 b", "d7d5 e5d6").starts_with("k7/8/3P4/"));
    assert!(after("k7/3p4/8/4P3/8/8/8/K7 b", "d7d6 e5d6").starts_with("k7/8/3R4/"));
    assert!(after("k5r1/7P/8/8/8/8/8/K7 w", "h7g8n").starts_with("k5N1/"));
}

#[test]
fn games_end_as_the_script_says() {
    let winner = |variant: &Variant, fen: &str, moves| {
        played(variant.position(fen).unwrap(), moves).outcome().map(|outcome| outcome.winner())
    };
    let (baring, camp) = (named("baring"), named("camp"));
    assert_eq!(winner(&baring, "k3/4/1w2/1W2/3K w", "b2b3"), Some(Some(Side::White)));
    assert_eq!(winner(&baring, "k3/1w2/1W2/4/3K w", "b3b4"), None);
    assert_eq!(winner(&baring, "k3/1w2/1W2/4/3K w", "b3b4 a5b4"), Some(None));
    // The knight starts on the fifth rank, and wins only by moving there.
    assert_eq!(camp.start().outcome(), None);
    assert_eq!(winner(&camp, "3k4/8/8/8/8/4N3/8/3K4 w", "e3f5"), Some(Some(Side::White)));

    let stalemate = game(&on_chess(r#"SetGameVariables { StalemateResult = "Win"; }"#));
    assert_eq!(winner(&stalemate, "k7/8/8/1Q6/8/8/8/K7 w", "b5b6"), Some(Some(Side::Black)));
    let short = game(&on_chess("AddRules { FindRule( Move50Rule ).HalfMoveCounterThreshold = 4; }"));
    assert_eq!(played(short.start(), "g1f3 g8f6 b1c3").outcome(), None);
    assert_eq!(played(short.start(), "g1f3 g8f6 b1c3 b8c6").outcome().map(|it| it.winner()), Some(None));
}

#[test]
fn expressions_have_the_usual_precedence() {
    let cases = [
        ("1 + 2 * 3 - 8 / 4 % 3", 5),
        ("10 - 4 - 3", 3),
        ("-2 + +5", 3),
        ("1 < 2 == !false && 2 >= 3 || 2 != 3 ? 4 : 1", 4),
        ("false ? 1 : true ? 2 : 3", 2),
        ("{ 7, 6, 5 }[1]", 6),
        ("n = m += 2", 3),
        ("n++ + n", 3),
        (r#""a" + 1 == "a1" ? NumFiles - 2 : 1"#, 6),
    ];
    for (expr, steps) in cases {
        let hook = format!(
            "local n = 1; var m = 1; Rook.ResetMoveCapabilities(); Rook.Slide( <1, 0>, {expr} );
            if( false ) ; else if( true ) return 0; else {{}} Rook.Step( <0, 1> );"
        );
        let variant = game(&on_chess(&format!("AddPieceTypes {{ {hook} }}")));
        assert_eq!(targets(&variant, "7k/8/8/8/8/8/8/R6K w", "a1").split(' ').count(), steps, "{expr}");
    }
}

const CHOOSY: &str = r##"Game First : Chess {
    Choice Army; IntRange Gap; Bool Swapped;
    SetGameVariables {
        Army = { "Rooks", "Heavy Guard" }; Gap = 3..5; Gap.Value = 4; Castling = "None";
        Array = "4k3/8/8/8/8/8/#{Gap}P#{Rest}/#{Home}";
    }
    SetOtherVariables {
        var Rest = 7 - Gap;
        var Home = Army == "Rooks" ? "R3K2R" : "Q3K2Q";
        if( Swapped ) FENStart = "#{Array} b - - 0 7";
    }
}
Game 'Second One' : First {
    SetGameVariables { Army.DefaultValue = "Heavy Guard"; }
}"##;

#[test]
fn choices_are_parameters() {
    let start = |selector| load(CHOOSY, selector).unwrap().start().fen();
    assert_eq!(start("#first"), "4k3/8/8/8/8/8/4P3/R3K2R w - - 0 1");
    assert_eq!(start("#Second One"), "4k3/8/8/8/8/8/4P3/Q3K2Q w - - 0 1");
    assert_eq!(start("#1,army=heavy-guard,Gap=5,Swapped=true"), "4k3/8/8/8/8/8/5P2/Q3K2Q b - - 0 7");
    assert_eq!(start("#second-one,Army=Rooks,Castling=None"), start("#first"));
    let warned = |selector| warnings(&load(CHOOSY, selector).unwrap());
    assert_eq!(warned("#first"), ["`Army` is left to the player; `Rooks` is assumed"]);
    assert_eq!([warned("#first,Army=Rooks"), warned("#2")].concat(), [""; 0]);

    let refusal = |script, selector| rendered(&load(script, selector).unwrap_err());
    assert!(refusal(CHOOSY, "#first,Amry=Rooks").contains("did you mean `Army`?"));
    assert!(refusal(CHOOSY, "#first,Gap=6").contains("it can be from 3 to 5"));
    assert!(refusal(CHOOSY, "#first,Swapped=maybe").contains("`Swapped` takes `true` or `false`"));
    assert!(
        refusal("variant mine extends chess {}", "#Gap=4").contains("only a ChessV script has variables")
    );
}

#[test]
fn one_bad_game_spoils_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let script = "Game Bad : Chess { AddRules { Nonsense(); } } Game Good : Chess {} Game Child : Bad {}";
    std::fs::write(folder.path().join("mine"), script).unwrap();
    let each = Recipe::named("mine#PawnDoubleMove=false").relative_to(folder.path()).each();
    let counts: Vec<_> = each.iter().map(|it| it.compile().ok().map(|it| it.start().perft(1))).collect();
    assert_eq!(counts, [None, Some(12), None]);
}

#[test]
fn pieces_may_have_two_letters_and_awkward_names() {
    let variant = game(&on_chess(
        r#"SetGameVariables { Array = "4k3/8/8/8/8/8/8/_KWZZ2K3"; Castling = "None"; }
        AddPieceTypes {
            AddPieceType( Wazir, "Capture", "_KW", 1, 1 );
            AddPieceType( Zebra, "e4", "ZZ", 1, 1 );
            PromotionTypes = "_KWZZ";
        }"#,
    ));
    assert_eq!(board(&variant, "a1a2 e8e7 b1d4"), "8/4k3/8/8/3(ZZ)4/8/(KW)7/4K3");
}

#[test]
fn files_read_the_same_however_they_were_saved() {
    let clean = on_chess("InventedBy = \"Jörg\";\n\tSetGameVariables { PawnDoubleMove = false; } // slow");
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = clean.chars().map(|c| c as u8).collect();
    let texts = [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        format!("Game notes: Ralph's \"slow chess (1977\n=====\n\n{clean}"),
        format!("/* variant mine extends chess {{\n[section]\nrook::::a1 */ {clean} // the end"),
    ];
    for bytes in [utf16, latin1].into_iter().chain(texts.map(String::into_bytes)) {
        assert_eq!(moves(&load(&bytes, "").unwrap().start()).len(), 12);
    }
    assert_eq!(game("# Game Mine : Shatranj {\nvariant mine extends chess {}").start().perft(1), 20);
}

/// Each case is a script's second line, the text that the fault points at, and words of the report.
#[test]
fn nothing_is_misread_in_silence() {
    let cases = [
        ("SetGameVariables { EnPasant = true; }", "EnPasant", "did you mean `EnPassant`?"),
        ("SetGameVariable { }", "SetGameVariable", "did you mean `SetGameVariables`?"),
        (r#"SetGameVariables { Castling = "Lung"; }"#, "\"Lung", "did you mean `Long`?"),
        ("SetGameVariables { BareKing = 1; }", "1;", "expected `true` or `false`, and found a number"),
        (r#"SetGameVariables { PromotionTypes = "QX"; }"#, "\"QX", "no piece has the letter `X`"),
        (r#"SetGameVariables { Array = "4k3/8/4K3"; }"#, "\"4k3", "this has 3 ranks"),
        (r##"SetGameVariables { Array = "#{Array}"; }"##, "\"#", "expand without end"),
        ("SetGameVariables { BareKing = true }", "}", "expected"),
        ("SetGameVariables { /* BareKing = true; }", "/*", "is never closed"),
        ("NumFiles = 10;", "10", "the base game fixes `NumFiles` at 8"),
        (r#"AddPieceTypes { AddPieceType( Camle, "C", "C", 1, 1 ); }"#, "Camle", "did you mean `Camel`?"),
        (
            r#"AddPieceTypes { AddPieceType( Camel, "C", "N", 1, 1 ); }"#,
            "AddPieceType(",
            "both have the letter N",
        ),
        ("AddPieceTypes { Queen @Impotant; }", "@", "did you mean `Impotent`?"),
        ("AddPieceTypes { Rook.RifleCapture( <1, 0>, 2 ); }", "Rifle", "`RifleCapture` is not a supported"),
        ("AddPieceTypes { Rook.FindMove( <1, 1> ).MaxSteps = 2; }", "Rook", "this finds nothing"),
        ("AddPieceTypes { Rook.Slide( <1, 1> ).AddPath( { <1, 0> } ); }", "Rook", "several steps"),
        ("AddPieceTypes { Rook.Step( <1, 1>, 2 ); }", "Rook", "`Step` takes 1 argument, and has 2"),
        ("AddPieceTypes { if( Rook.MidgameValue > 1 ) ; }", "Rook", "a value that is not kept"),
        ("AddRules { AddRule( KingFacingRule( King ) ); }", "KingF", "`KingFacingRule` is not a supported"),
        ("AddRules { Queen.Enabled = false; }", "Enabled", "comes too late"),
        ("AddRules { FindRule( Move50Rule ).HalfMoveCounterThreshold = 99; }", "99", "even number"),
        (r#"AddRules { CastlingMove( 0, "e1", "k1", "h1", "f1", `K` ); }"#, "\"k1", "not a square"),
        ("AddEvaluations { AddRule( BareKingRule() ); }", "AddRule", "not supported in `AddEvaluations`"),
    ];
    for (line, culprit, words) in cases {
        let error = Variant::parse(&on_chess(line)).unwrap_err();
        let place = Some(("definition", 2, line.find(culprit).unwrap() + 1));
        assert_eq!(error.diagnostics()[0].place(), place, "{line}");
        assert!(rendered(&error).contains(words), "{}", rendered(&error));
    }
    for (script, words) in [
        ("Game Mine : 'Grand Ches' {}", "did you mean `Grand Chess`?"),
        ("Game Mine : 'Alice Chess' {}", "`Alice Chess` is not a supported base game"),
        ("Gmae Mine : Chess\n{\nSetGameVariables {} }", "did you mean `Game`?"),
        ("PieceType Lonely {}", "this script has piece types but no game"),
    ] {
        let report = rendered(&Variant::parse(script).unwrap_err());
        assert!(report.contains(words), "{report}");
    }
}

#[test]
fn assumed_readings_give_a_warning() {
    for (line, words) in [
        ("AddRules { EnPassant = false; }", "setting `EnPassant` here changes no rule"),
        ("BareKing = true;", "`BareKing` is read as if it were in `SetGameVariables`"),
        (r#"SetGameVariables { PromotionTypes = ""; }"#, "`Pawn` has nothing to promote to"),
        (r#"SetGameVariables { PromotionTypes = "K"; }"#, "unlike in ChessV, a piece that promotes is royal"),
        (r#"SetGameVariables { Array = "4k2r/8/8/8/8/8/8/R3K2R"; }"#, "Black starts with no piece on a8"),
    ] {
        let found = warnings(&game(&on_chess(line)));
        assert!(found.len() == 1 && found[0].starts_with(words), "{line}: {found:?}");
    }
    assert_eq!(warnings(&named("sliding")), ["as in ChessV, this lets the king go 3 squares and not 4"]);
}

#[test]
fn runaway_scripts_are_refused() {
    let rules = |code: String| on_chess(&format!("AddRules {{ {code} }}"));
    let chain = |count: usize, body: &dyn Fn(usize) -> String| {
        let types = (0..count).map(|n| format!("PieceType P{n} {{ AddMoves {{ {} }} }}\n", body(n + 1)));
        let game = on_chess(r#"AddPieceTypes { AddPieceType( P0, "X", "X", 1, 1 ); }"#);
        format!("{} PieceType P{count} {{}} {game}", types.collect::<String>())
    };
    let many = |text: &str| text.repeat(10_000);
    let cases = [
        (rules(many("(")), "nested more than 48 deep"),
        (rules(many("{")), "nested more than 48 deep"),
        (rules(many("if( true ) ")), "nested more than 48 deep"),
        (rules(many("if( true ) { ; } else if( true ) if( true ) ")), "nested more than 48 deep"),
        (rules(many("true ? { 1 } + ")), "nested more than 48 deep"),
        (rules(many("1 + ") + "1;"), "more than 100 operators"),
        (rules(many("!") + "true;"), "more than 100 operators"),
        (rules(format!("King{};", many(".Name"))), "more than 100 operators"),
        (rules(format!("local s = \"ab\"; {}", many("s += s;"))), "longer than 10000 bytes"),
        (rules(many("King.AddMovesOf( King );")), "at most 256 move capabilities"),
        (rules("2147483647 + 1;".to_owned()), "too large"),
        (rules("1 / 0;".to_owned()), "divides by zero"),
        (on_chess("IntRange R; SetGameVariables { R = 0..2000000000; }"), "at most 1000 options"),
        (chain(1, &|_| "AddMovesOf( P0 );".to_owned()), "`P0` is defined by its own moves"),
        (chain(190, &|n| format!("AddMovesOf( P{n} );")), "nested more than 200 deep"),
        (chain(40, &|n| format!("AddMovesOf( P{n} ); AddMovesOf( P{n} );")), "more than 200000 steps"),
    ];
    for (script, words) in cases {
        let message = Variant::parse(&script).unwrap_err().to_string();
        assert!(message.contains(words), "{message}, and not: {words}");
    }
}
