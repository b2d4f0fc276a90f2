// Your engine. README.md says what to do, and adapter_types.hpp has the types.
#include "adapter_types.hpp"

Hello hello() {
    Hello about;
    about.name = "my-engine";
    about.rules = "classic";
    // Optional: how many of each card your deck has, and the board on which your game begins.
    // about.deck = {{Card::One, 5}, {Card::Two, 4}, {Card::Three, 4}, {Card::Four, 4},
    //               {Card::Five, 4}, {Card::Seven, 4}, {Card::Eight, 4}, {Card::Ten, 4},
    //               {Card::Eleven, 4}, {Card::Twelve, 4}, {Card::Sorry, 4}};
    // const std::vector<Square> four(4, Square::start());
    // about.opening = Board{{{Color::Red, four}, {Color::Yellow, four}}};

    // Optional: the only seatings and cards that your engine supports.
    // about.seats = {{Color::Red, Color::Yellow}};
    // about.cards = {Card::One, Card::Two};
    return about;
}

const std::map<Color, int> START_CIRCLE = {
    {Color::Red, 4}, {Color::Blue, 19}, {Color::Yellow, 34}, {Color::Green, 49}};

// Returns every board that the card can lead to.
std::vector<Board> outcomes(const Position& position, Card card) {
    // A worked case: while every pawn is in Start, a 1 brings one out to its start circle.
    bool all_in_start = true;
    for (const auto& [color, squares] : position.pawns) {
        for (Square square : squares) {
            if (square != Square::start()) all_in_start = false;
        }
    }
    if (card == Card::One && all_in_start && position.saved.empty()) {
        std::vector<Color> movers = {position.turn};
        if (position.has_option("teams")) movers.push_back(partner(position.turn));
        std::vector<Board> boards;
        for (Color color : movers) {
            Board board = position.board();
            board.pawns.at(color).at(0) = Square::track(START_CIRCLE.at(color));
            // Set board.turn, board.saved and board.winners to have them checked too.
            boards.push_back(board);
        }
        return boards;
    }

    throw Unsupported("not written yet");
}
