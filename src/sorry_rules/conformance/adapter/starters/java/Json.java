import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** JSON as Map, List, String, Number, Boolean and null. You need not change this file. */
final class Json {
    private static final Pattern NUMBER =
        Pattern.compile("-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?");

    private final String text;
    private int at = 0;

    private Json(String text) {
        this.text = text;
    }

    static Object read(String text) {
        Json reader = new Json(text);
        Object value = reader.value();
        reader.skipSpace();
        if (reader.at < text.length()) throw reader.expected("the end");
        return value;
    }

    static String write(Object value) {
        if (value instanceof String) return quoted((String) value);
        if (value instanceof List) {
            StringJoiner items = new StringJoiner(",", "[", "]");
            for (Object item : (List<?>) value) items.add(write(item));
            return items.toString();
        }
        if (value instanceof Map) {
            StringJoiner fields = new StringJoiner(",", "{", "}");
            ((Map<?, ?>) value).forEach((key, item) -> fields.add(write(key) + ":" + write(item)));
            return fields.toString();
        }
        return String.valueOf(value);
    }

    /** Writes only ASCII, so that the console's encoding does not matter. */
    private static String quoted(String string) {
        StringBuilder out = new StringBuilder("\"");
        for (char c : string.toCharArray()) {
            if (c == '"' || c == '\\') out.append('\\').append(c);
            else if (c < ' ' || c > '~') out.append(String.format("\\u%04x", (int) c));
            else out.append(c);
        }
        return out.append('"').toString();
    }

    private Object value() {
        if (take("{")) return object();
        if (take("[")) return array();
        if (take("\"")) return string();
        if (take("true")) return true;
        if (take("false")) return false;
        if (take("null")) return null;
        Matcher number = NUMBER.matcher(text).region(at, text.length());
        if (!number.lookingAt()) throw expected("a value");
        at = number.end();
        return new BigDecimal(number.group());
    }

    private Map<String, Object> object() {
        Map<String, Object> fields = new LinkedHashMap<>();
        if (take("}")) return fields;
        do {
            require("\"");
            String key = string();
            require(":");
            fields.put(key, value());
        } while (take(","));
        require("}");
        return fields;
    }

    private List<Object> array() {
        List<Object> items = new ArrayList<>();
        if (take("]")) return items;
        do {
            items.add(value());
        } while (take(","));
        require("]");
        return items;
    }

    private String string() {
        StringBuilder out = new StringBuilder();
        for (char c = next(); c != '"'; c = next()) out.append(c == '\\' ? escaped() : c);
        return out.toString();
    }

    private char escaped() {
        char letter = next();
        int index = "\"\\/bfnrt".indexOf(letter);
        if (index >= 0) return "\"\\/\b\f\n\r\t".charAt(index);
        if (letter != 'u') throw expected("an escape");
        return (char) Integer.parseInt("" + next() + next() + next() + next(), 16);
    }

    private char next() {
        if (at == text.length()) throw expected("the rest of a string");
        return text.charAt(at++);
    }

    private boolean take(String word) {
        skipSpace();
        if (!text.startsWith(word, at)) return false;
        at += word.length();
        return true;
    }

    private void require(String word) {
        if (!take(word)) throw expected(word);
    }

    private void skipSpace() {
        while (at < text.length() && " \t\r\n".indexOf(text.charAt(at)) >= 0) at++;
    }

    private IllegalArgumentException expected(String what) {
        return new IllegalArgumentException("invalid JSON: expected " + what + " at " + at);
    }
}
