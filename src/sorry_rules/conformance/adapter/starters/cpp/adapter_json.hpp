// Reading and writing JSON. You need not change this file.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

struct Json {
    enum Kind { Literal, String, Array, Object };  // a literal is a number, true, false or null
    Kind kind = Literal;
    std::string text{};               // a string's contents, or a literal as it is written
    std::vector<std::string> keys{};  // an object's keys
    std::vector<Json> items{};        // an array's items, or the values of those keys

    static Json number(int value) { return {Literal, std::to_string(value)}; }
    static Json string(const std::string& value) { return {String, value}; }
    static Json array() { return {Array}; }
    static Json object() { return {Object}; }

    void add(const std::string& key, Json value) {
        keys.push_back(key);
        items.push_back(std::move(value));
    }

    const Json* find(const std::string& key) const {
        for (std::size_t i = 0; i < keys.size(); i++) {
            if (keys[i] == key) return &items[i];
        }
        return nullptr;
    }

    const Json& at(const char* key) const {
        if (const Json* value = find(key)) return *value;
        throw std::invalid_argument(std::string("no field ") + key);
    }

    const Json& at(const std::string& key) const { return at(key.c_str()); }

    std::string write() const {
        if (kind == Literal) return text;
        if (kind == String) return quote(text);
        std::string out;
        for (std::size_t i = 0; i < items.size(); i++) {
            if (i > 0) out += ',';
            if (kind == Object) out += quote(keys[i]) + ':';
            out += items[i].write();
        }
        return kind == Object ? '{' + out + '}' : '[' + out + ']';
    }

private:
    static std::string quote(const std::string& value) {
        const std::string hex = "0123456789abcdef";
        std::string out = "\"";
        for (char c : value) {
            const auto byte = static_cast<unsigned char>(c);
            if (c == '"' || c == '\\') out += {'\\', c};
            else if (byte < 0x20) out += {'\\', 'u', '0', '0', hex[byte / 16], hex[byte % 16]};
            else out += c;
        }
        return out + '"';
    }
};

class JsonReader {
public:
    static Json read(const std::string& text) {
        JsonReader reader(text);
        Json json = reader.value();
        reader.skip_space();
        if (reader.at < text.size()) throw reader.expected("the end");
        return json;
    }

private:
    const std::string& text;
    std::size_t at = 0;

    explicit JsonReader(const std::string& source) : text(source) {}

    Json value() {
        if (take("{")) return object();
        if (take("[")) return array();
        if (take("\"")) return Json::string(string());
        for (const char* word : {"true", "false", "null"}) {
            if (take(word)) return {Json::Literal, word};
        }
        return number();
    }

    Json object() {
        Json json = Json::object();
        if (take("}")) return json;
        do {
            require("\"");
            const std::string key = string();
            require(":");
            json.add(key, value());
        } while (take(","));
        require("}");
        return json;
    }

    Json array() {
        Json json = Json::array();
        if (take("]")) return json;
        do {
            json.items.push_back(value());
        } while (take(","));
        require("]");
        return json;
    }

    Json number() {
        const std::size_t start = at;
        take_one_of("-");
        if (!take_one_of("0")) digits();
        if (take_one_of(".")) digits();
        if (take_one_of("eE")) {
            take_one_of("+-");
            digits();
        }
        return {Json::Literal, text.substr(start, at - start)};
    }

    void digits() {
        if (!take_one_of("0123456789")) throw expected("a value");
        while (take_one_of("0123456789")) {}
    }

    std::string string() {
        std::string out;
        for (char c = next(); c != '"'; c = next()) {
            if (c == '\\') out += escaped();
            else out += c;
        }
        return out;
    }

    std::string escaped() {
        const char letter = next();
        const std::size_t index = std::string("\"\\/bfnrt").find(letter);
        if (index != std::string::npos) return {"\"\\/\b\f\n\r\t"[index]};
        if (letter != 'u') throw expected("an escape");
        unsigned long code = four_hex_digits();
        if (code >= 0xD800 && code < 0xDC00) {  // the first half of a surrogate pair
            if (next() != '\\' || next() != 'u') throw expected("the rest of a surrogate pair");
            code = 0x10000 + ((code & 0x3FF) << 10) + (four_hex_digits() & 0x3FF);
        }
        return utf8(code);
    }

    unsigned long four_hex_digits() {
        for (int i = 0; i < 4; i++) {
            if (!take_one_of("0123456789abcdefABCDEF")) throw expected("a hexadecimal digit");
        }
        return std::stoul(text.substr(at - 4, 4), nullptr, 16);
    }

    static std::string utf8(unsigned long code) {
        const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
        const unsigned long first_byte[] = {0x00, 0xC0, 0xE0, 0xF0};
        std::string out(1, static_cast<char>(first_byte[more] | (code >> (6 * more))));
        for (int i = more - 1; i >= 0; i--) out += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
        return out;
    }

    char next() {
        if (at == text.size()) throw expected("the rest of a string");
        return text[at++];
    }

    bool take_one_of(const std::string& characters) {
        if (at == text.size() || characters.find(text[at]) == std::string::npos) return false;
        at++;
        return true;
    }

    bool take(const std::string& word) {
        skip_space();
        if (text.compare(at, word.size(), word) != 0) return false;
        at += word.size();
        return true;
    }

    void require(const std::string& word) {
        if (!take(word)) throw expected(word);
    }

    void skip_space() {
        while (take_one_of(" \t\r\n")) {}
    }

    std::invalid_argument expected(const std::string& what) const {
        return std::invalid_argument("invalid JSON: expected " + what + " at " + std::to_string(at));
    }
};
