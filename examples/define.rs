//! Defines a variant in a string, adds a condition, and lists some moves.

use heterodox::Recipe;

const DEFINITION: &str = "
variant nightrider-chess extends chess {
  piece knight N moves NN
}";

fn main() -> Result<(), heterodox::Error> {
    let position = Recipe::text(DEFINITION).with("circe").compile()?.start();
    for mv in position.legal_moves() {
        println!("{}", position.long_notation(mv));
    }
    Ok(())
}
