//! Loads Bull's eye, plays into the eye, and shows the board.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut position = heterodox::Variant::load("bulls-eye")?.start();
    for text in ["e4", "Nc6", "exh7"] {
        position.play(position.parse_move(text)?)?;
    }
    println!("{position}\n\n{}", position.fen());
    Ok(())
}
