//! Your engine. README.md says what to do, and game.rs has the types.

use crate::game::{Board, Card, Color, Hello, Position, Square, Unsupported};

pub fn hello() -> Hello {
    Hello {
        name: "my-engine",
        rules: "classic",
        // Optional: how many of each card your deck has, and the board on which your game begins.
        // deck: Some(
        //     Card::ALL
        //         .into_iter()
        //         .filter(|card| ![Card::Six, Card::Nine].contains(card))
        //         .map(|card| (card, if card == Card::One { 5 } else { 4 }))
        //         .collect(),
        // ),
        // opening: Some(Board::new(
        //     [Color::Red, Color::Yellow].map(|color| (color, vec![Square::Start; 4])).into(),
        // )),

        // Optional: the only seatings and cards that your engine supports.
        // seats: Some(vec![vec![Color::Red, Color::Yellow]]),
        // cards: Some(vec![Card::One, Card::Two]),
        ..Hello::default()
    }
}

fn start_circle(color: Color) -> Square {
    Square::Track(match color {
        Color::Red => 4,
        Color::Blue => 19,
        Color::Yellow => 34,
        Color::Green => 49,
    })
}

/// Returns every board that `card` can lead to.
pub fn outcomes(position: &Position, card: Card) -> Result<Vec<Board>, Unsupported> {
    // A worked case: while every pawn is in Start, a 1 brings one out to its start circle.
    let mut squares = position.pawns.values().flatten();
    let all_in_start = squares.all(|&square| square == Square::Start);
    if card == Card::One && all_in_start && position.saved.is_empty() {
        let mut movers = vec![position.turn];
        if position.has_option("teams") {
            movers.push(position.turn.partner());
        }
        let mut boards = Vec::new();
        for color in movers {
            let mut board = position.board();
            board.pawns.get_mut(&color).unwrap()[0] = start_circle(color);
            // Set board.turn, board.saved and board.winners to have them checked too.
            boards.push(board);
        }
        return Ok(boards);
    }

    Err(Unsupported("not written yet"))
}
