//! The types that the engine works with. There are no rules here.

use std::collections::BTreeMap;

/// The colours, in the order of play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Color {
    Red,
    Blue,
    Yellow,
    Green,
}

impl Color {
    pub const ALL: [Color; 4] = [Color::Red, Color::Blue, Color::Yellow, Color::Green];

    /// The colour on the opposite side of the board.
    pub fn partner(self) -> Color {
        Color::ALL[(self as usize + 2) % 4]
    }
}

/// `card as i32` is the number on the card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Card {
    One = 1,
    Two = 2,
    Three = 3,
    Four = 4,
    Five = 5,
    Six = 6,
    Seven = 7,
    Eight = 8,
    Nine = 9,
    Ten = 10,
    Eleven = 11,
    Twelve = 12,
    Sorry = 0,
}

impl Card {
    pub const ALL: [Card; 13] = {
        use Card::*;
        [
            One, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Eleven, Twelve, Sorry,
        ]
    };
}

/// A track square, or the pawn's own Start, Safety or Home.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Square {
    Start,
    /// 0 to 59.
    Track(i32),
    /// 1 to 5.
    Safe(i32),
    Home,
}

pub type Pawns = BTreeMap<Color, Vec<Square>>;

/// The board after a move. A field that is `None` is not checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub pawns: Pawns,
    pub turn: Option<Color>,
    pub saved: Option<Vec<Color>>,
    pub winners: Option<Vec<Color>>,
}

impl Board {
    pub fn new(pawns: Pawns) -> Board {
        Board {
            pawns,
            turn: None,
            saved: None,
            winners: None,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Position {
    /// Only the colours that are playing, in the order of play.
    pub pawns: Pawns,
    pub turn: Color,
    /// A colour for each Sorry! card that is being kept.
    pub saved: Vec<Color>,
    /// Such as "classic" or "classic+teams".
    pub rules: String,
}

impl Position {
    /// Returns a board with a copy of the pawns, for you to move.
    pub fn board(&self) -> Board {
        Board::new(self.pawns.clone())
    }

    /// Returns whether the rule set's name has this option after a +, as in classic+teams.
    pub fn has_option(&self, option: &str) -> bool {
        self.rules.split('+').skip(1).any(|each| each == option)
    }
}

/// What the engine says about itself.
#[derive(Default)]
pub struct Hello {
    pub name: &'static str,
    pub rules: &'static str,
    pub deck: Option<BTreeMap<Card, i32>>,
    pub opening: Option<Board>,
    pub seats: Option<Vec<Vec<Color>>>,
    pub cards: Option<Vec<Card>>,
}

/// Return this for a case that the engine does not handle yet.
#[derive(Debug)]
pub struct Unsupported(pub &'static str);
