//! Passes requests from `sorry-rules check` to engine.rs. You need not change this file.

mod engine;
pub mod game;
mod json;

use std::io::{self, BufRead, Write};
use std::panic;
use std::sync::Mutex;

use game::{Board, Card, Color, Position, Square, Unsupported};
use json::Json;

type Fields = Vec<(String, Json)>;

/// The message and location of the last panic. Only a panic hook can see the location.
static LAST_PANIC: Mutex<String> = Mutex::new(String::new());

fn main() -> io::Result<()> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        *LAST_PANIC.lock().unwrap() = info.to_string().replace(":\n", ": ");
        usual_hook(info);
    }));
    for line in io::stdin().lock().lines() {
        let line = line?;
        if !line.trim().is_empty() {
            let request = json::read(&line).expect("a request is a line of JSON");
            let reply = reply_to(&request);
            writeln!(io::stdout(), "{reply}")?;
            io::stdout().flush()?;
        }
    }
    Ok(())
}

fn reply_to(request: &Json) -> Json {
    let mut reply = Fields::new();
    reply.extend(request.get("id").map(|id| field("id", id.clone())));
    match panic::catch_unwind(|| answer(request)) {
        Ok(Ok(fields)) => reply.extend(fields),
        Ok(Err(Unsupported(why))) => reply.push(field("unsupported", string(why))),
        Err(_) => reply.push(field("error", string(&LAST_PANIC.lock().unwrap()))),
    }
    Json::Object(reply)
}

fn answer(request: &Json) -> Result<Fields, Unsupported> {
    match request.at("op").text() {
        "hello" => Ok(hello()),
        "outcomes" => {
            let position = read_position(request.at("state"));
            let boards = engine::outcomes(&position, read_card(request.at("card").text()))?;
            let boards = boards.iter().map(write_board).collect();
            Ok(vec![field("outcomes", Json::Array(boards))])
        }
        _ => Err(Unsupported("this adapter only lists outcomes")),
    }
}

fn hello() -> Fields {
    let about = engine::hello();
    let mut fields = vec![
        field("name", string(about.name)),
        field("rules", string(about.rules)),
    ];
    if let Some(deck) = about.deck {
        let count = |(card, n): (Card, i32)| (card_name(card), Json::Literal(n.to_string()));
        let deck = deck.into_iter().map(count).collect();
        fields.push(field("deck", Json::Object(deck)));
    }
    if let Some(opening) = about.opening {
        fields.push(field("opening", write_board(&opening)));
    }
    if let Some(seats) = about.seats {
        let seats = seats.iter().map(|seating| names(seating, color_name));
        fields.push(field("seats", Json::Array(seats.collect())));
    }
    if let Some(cards) = about.cards {
        fields.push(field("cards", names(&cards, card_name)));
    }
    fields
}

fn read_position(state: &Json) -> Position {
    let pawns = state.at("pawns").fields().iter().map(|(color, squares)| {
        let squares = squares.items().iter().map(|each| read_square(each.text()));
        (read_color(color), squares.collect())
    });
    let saved = state.at("saved").items().iter();
    Position {
        pawns: pawns.collect(),
        turn: read_color(state.at("turn").text()),
        saved: saved.map(|each| read_color(each.text())).collect(),
        rules: state.at("rules").text().to_string(),
    }
}

fn write_board(board: &Board) -> Json {
    let pawns = board.pawns.iter();
    let pawns = pawns.map(|(&color, squares)| (color_name(color), names(squares, square_name)));
    let mut fields = vec![field("pawns", Json::Object(pawns.collect()))];
    if let Some(turn) = board.turn {
        fields.push(field("turn", Json::String(color_name(turn))));
    }
    if let Some(saved) = &board.saved {
        fields.push(field("saved", names(saved, color_name)));
    }
    if let Some(winners) = &board.winners {
        fields.push(field("winners", names(winners, color_name)));
    }
    Json::Object(fields)
}

fn color_name(color: Color) -> String {
    ["red", "blue", "yellow", "green"][color as usize].to_string()
}

fn card_name(card: Card) -> String {
    match card {
        Card::Sorry => "sorry".to_string(),
        _ => (card as i32).to_string(),
    }
}

fn square_name(square: Square) -> String {
    match square {
        Square::Start => "start".to_string(),
        Square::Track(number) => number.to_string(),
        Square::Safe(number) => format!("safe{number}"),
        Square::Home => "home".to_string(),
    }
}

fn read_color(name: &str) -> Color {
    let found = Color::ALL.into_iter().find(|&c| color_name(c) == name);
    found.expect("no such colour")
}

fn read_card(name: &str) -> Card {
    let found = Card::ALL.into_iter().find(|&c| card_name(c) == name);
    found.expect("no such card")
}

fn read_square(name: &str) -> Square {
    match (name, name.strip_prefix("safe")) {
        ("start", _) => Square::Start,
        ("home", _) => Square::Home,
        (_, Some(number)) => Square::Safe(number.parse().expect("no such square")),
        (number, None) => Square::Track(number.parse().expect("no such square")),
    }
}

fn names<T: Copy>(items: &[T], name: fn(T) -> String) -> Json {
    Json::Array(items.iter().map(|&item| Json::String(name(item))).collect())
}

fn field(key: &str, value: Json) -> (String, Json) {
    (key.to_string(), value)
}

fn string(text: &str) -> Json {
    Json::String(text.to_string())
}
