import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Passes requests from `sorry-rules check` to Engine. You need not change this file. */
public final class Adapter {
    public static void main(String[] args) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            if (line.isBlank()) continue;
            System.out.println(Json.write(replyTo((Map<?, ?>) Json.read(line))));
            System.out.flush();
        }
    }

    private static Map<String, Object> replyTo(Map<?, ?> request) {
        Map<String, Object> reply = new LinkedHashMap<>();
        if (request.containsKey("id")) reply.put("id", request.get("id"));
        try {
            reply.putAll(answer(request));
        } catch (Unsupported why) {
            reply.put("unsupported", String.valueOf(why.getMessage()));
        } catch (Throwable error) { // a StackOverflowError or a failed assert too
            reply.put("error", describe(error));
        }
        return reply;
    }

    private static Map<String, Object> answer(Map<?, ?> request) {
        if ("hello".equals(request.get("op"))) return hello();
        if (!"outcomes".equals(request.get("op"))) {
            throw new Unsupported("this adapter only lists outcomes");
        }
        Position position = readPosition((Map<?, ?>) request.get("state"));
        List<Board> boards = Engine.outcomes(position, readCard(request.get("card")));
        return Map.of("outcomes", each(boards, Adapter::writeBoard));
    }

    private static Map<String, Object> hello() {
        Map<String, Object> hello = new LinkedHashMap<>();
        hello.put("name", Engine.NAME);
        hello.put("rules", Engine.RULES);
        Map<String, Integer> deck = new LinkedHashMap<>();
        Engine.deck.forEach((card, count) -> deck.put(writeCard(card), count));
        if (!deck.isEmpty()) hello.put("deck", deck);
        if (Engine.opening != null) hello.put("opening", writeBoard(Engine.opening));
        if (Engine.seats != null) {
            hello.put("seats", each(Engine.seats, seating -> each(seating, Adapter::writeColor)));
        }
        if (Engine.cards != null) hello.put("cards", each(Engine.cards, Adapter::writeCard));
        return hello;
    }

    /** Describes the error, its cause, and the first stack frame outside Java's library. */
    private static String describe(Throwable error) {
        String message = error + (error.getCause() == null ? "" : ", from " + error.getCause());
        for (StackTraceElement frame : error.getStackTrace()) {
            if (frame.getModuleName() == null) return message + " at " + frame;
        }
        return message;
    }

    private static Position readPosition(Map<?, ?> state) {
        Map<Color, List<Square>> pawns = new EnumMap<>(Color.class);
        ((Map<?, ?>) state.get("pawns")).forEach((color, squares) ->
            pawns.put(readColor(color), each((List<?>) squares, Adapter::readSquare)));
        List<Color> saved = each((List<?>) state.get("saved"), Adapter::readColor);
        return new Position(pawns, readColor(state.get("turn")), saved, (String) state.get("rules"));
    }

    private static Map<String, Object> writeBoard(Board board) {
        Map<String, Object> pawns = new LinkedHashMap<>();
        board.pawns.forEach((color, squares) ->
            pawns.put(writeColor(color), each(squares, Square::toString)));
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("pawns", pawns);
        if (board.turn != null) json.put("turn", writeColor(board.turn));
        if (board.saved != null) json.put("saved", each(board.saved, Adapter::writeColor));
        if (board.winners != null) json.put("winners", each(board.winners, Adapter::writeColor));
        return json;
    }

    private static Square readSquare(Object json) {
        String name = (String) json;
        if (name.equals("start")) return Square.START;
        if (name.equals("home")) return Square.HOME;
        if (name.startsWith("safe")) return Square.safe(Integer.parseInt(name.substring(4)));
        return Square.track(Integer.parseInt(name));
    }

    private static Color readColor(Object json) {
        return Color.valueOf(((String) json).toUpperCase(Locale.ROOT));
    }

    private static String writeColor(Color color) {
        return color.name().toLowerCase(Locale.ROOT);
    }

    private static Card readCard(Object json) {
        for (Card card : Card.values()) {
            if (writeCard(card).equals(json)) return card;
        }
        throw new IllegalArgumentException("no card " + json);
    }

    private static String writeCard(Card card) {
        return card == Card.SORRY ? "sorry" : String.valueOf(card.number);
    }

    private static <A, B> List<B> each(List<A> items, Function<? super A, B> convert) {
        List<B> converted = new ArrayList<>();
        for (A item : items) converted.add(convert.apply(item));
        return converted;
    }
}
