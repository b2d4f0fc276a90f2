// Passes requests from `sorry-rules check` to engine.cpp. You need not change this file.
#include <iostream>

#include "adapter_json.hpp"
#include "adapter_types.hpp"

namespace {

const std::vector<std::string> COLOR_NAMES = {"red", "blue", "yellow", "green"};

std::string name_of(Color color) { return COLOR_NAMES.at(static_cast<std::size_t>(color)); }

std::string name_of(Card card) {
    return card == Card::Sorry ? "sorry" : std::to_string(static_cast<int>(card));
}

std::string name_of(Square square) {
    if (square.kind == Square::Start) return "start";
    if (square.kind == Square::Home) return "home";
    return (square.kind == Square::Safe ? "safe" : "") + std::to_string(square.number);
}

Color read_color(const std::string& name) {
    for (Color color : {Color::Red, Color::Blue, Color::Yellow, Color::Green}) {
        if (name_of(color) == name) return color;
    }
    throw std::invalid_argument("no colour " + name);
}

Card read_card(const std::string& name) {
    return name == "sorry" ? Card::Sorry : static_cast<Card>(std::stoi(name));
}

Square read_square(const std::string& name) {
    if (name == "start") return Square::start();
    if (name == "home") return Square::home();
    if (name.substr(0, 4) == "safe") return Square::safe(std::stoi(name.substr(4)));
    return Square::track(std::stoi(name));
}

Position read_position(const Json& state) {
    Position position;
    const Json& pawns = state.at("pawns");
    for (const std::string& color : pawns.keys) {
        std::vector<Square>& squares = position.pawns[read_color(color)];
        for (const Json& square : pawns.at(color).items) squares.push_back(read_square(square.text));
    }
    position.turn = read_color(state.at("turn").text);
    for (const Json& color : state.at("saved").items) position.saved.push_back(read_color(color.text));
    position.rules = state.at("rules").text;
    return position;
}

template <typename Item>
Json write_names(const std::vector<Item>& items) {
    Json names = Json::array();
    for (Item item : items) names.items.push_back(Json::string(name_of(item)));
    return names;
}

Json write_board(const Board& board) {
    Json pawns = Json::object();
    for (const auto& [color, squares] : board.pawns) pawns.add(name_of(color), write_names(squares));
    Json json = Json::object();
    json.add("pawns", pawns);
    if (board.turn) json.add("turn", Json::string(name_of(*board.turn)));
    if (board.saved) json.add("saved", write_names(*board.saved));
    if (board.winners) json.add("winners", write_names(*board.winners));
    return json;
}

void add_hello(Json& reply) {
    const Hello about = hello();
    reply.add("name", Json::string(about.name));
    reply.add("rules", Json::string(about.rules));
    Json deck = Json::object();
    for (const auto& [card, count] : about.deck) deck.add(name_of(card), Json::number(count));
    if (!about.deck.empty()) reply.add("deck", deck);
    if (about.opening) reply.add("opening", write_board(*about.opening));
    Json seats = Json::array();
    for (const auto& seating : about.seats) seats.items.push_back(write_names(seating));
    if (!about.seats.empty()) reply.add("seats", seats);
    if (!about.cards.empty()) reply.add("cards", write_names(about.cards));
}

void add_outcomes(Json& reply, const Json& request) {
    const Position position = read_position(request.at("state"));
    Json boards = Json::array();
    for (const Board& board : outcomes(position, read_card(request.at("card").text))) {
        boards.items.push_back(write_board(board));
    }
    reply.add("outcomes", boards);
}

Json reply_to(const Json& request) {
    Json reply = Json::object();
    if (const Json* id = request.find("id")) reply.add("id", *id);
    try {
        const std::string op = request.at("op").text;
        if (op == "hello") add_hello(reply);
        else if (op == "outcomes") add_outcomes(reply, request);
        else throw Unsupported("this adapter only lists outcomes");
    } catch (const Unsupported& why) {
        reply.add("unsupported", Json::string(why.what()));
    } catch (const std::exception& error) {
        reply.add("error", Json::string(error.what()));
    } catch (const std::string& message) {
        reply.add("error", Json::string(message));
    } catch (const char* message) {
        reply.add("error", Json::string(message));
    } catch (...) {
        reply.add("error", Json::string("it threw something that is not a std::exception"));
    }
    return reply;
}

}  // namespace

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
        const std::string reply = reply_to(JsonReader::read(line)).write();
        std::cout << reply << std::endl;  // endl flushes
    }
}
