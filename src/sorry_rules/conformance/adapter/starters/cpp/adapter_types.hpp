// The types that the engine works with. There are no rules here.
#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

enum class Color { Red, Blue, Yellow, Green };  // in the order of play

// The colour on the opposite side of the board.
inline Color partner(Color color) { return static_cast<Color>((static_cast<int>(color) + 2) % 4); }

// static_cast<int>(card) is the number on the card.
enum class Card { Sorry = 0, One, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Eleven, Twelve };

// A track square, or the pawn's own Start, Safety or Home.
struct Square {
    enum Kind { Start, Track, Safe, Home };
    Kind kind = Start;
    int number = 0;  // 0 to 59 on the track, 1 to 5 in Safety, and otherwise 0

    static Square start() { return {Start, 0}; }
    static Square track(int number) { return {Track, number}; }
    static Square safe(int number) { return {Safe, number}; }
    static Square home() { return {Home, 0}; }

    bool operator==(const Square& other) const { return kind == other.kind && number == other.number; }
    bool operator!=(const Square& other) const { return !(*this == other); }
};

using Pawns = std::map<Color, std::vector<Square>>;

// The board after a move. A field that has no value is not checked.
struct Board {
    Pawns pawns;
    std::optional<Color> turn{};
    std::optional<std::vector<Color>> saved{};
    std::optional<std::vector<Color>> winners{};
};

struct Position {
    Pawns pawns;  // only the colours that are playing, in the order of play
    Color turn = Color::Red;
    std::vector<Color> saved;  // a colour for each Sorry! card that is being kept
    std::string rules;         // such as "classic" or "classic+teams"

    // Returns a board with a copy of the pawns, for you to move.
    Board board() const { return Board{pawns}; }

    // Returns whether the rule set's name has this option after a +, as in classic+teams.
    bool has_option(const std::string& option) const {
        return (rules + "+").find("+" + option + "+") != std::string::npos;
    }
};

// What the engine says about itself.
struct Hello {
    std::string name;
    std::string rules;
    std::map<Card, int> deck;
    std::optional<Board> opening;
    std::vector<std::vector<Color>> seats;  // empty means all
    std::vector<Card> cards;                // empty means all
};

// Throw this for a case that the engine does not handle yet.
struct Unsupported : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// These two are in engine.cpp.
Hello hello();
std::vector<Board> outcomes(const Position& position, Card card);
