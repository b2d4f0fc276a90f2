import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Your engine. README.md says what to do. Position, Card, Board and Square are the types. */
public final class Engine {
    static final String NAME = "my-engine";
    static final String RULES = "classic";

    // Optional: how many of each card your deck has, and the board on which your game begins.
    static Map<Card, Integer> deck = new EnumMap<>(Card.class);
    static Board opening = null;
    static {
        // for (Card card : Card.values()) deck.put(card, card == Card.ONE ? 5 : 4);
        // deck.keySet().removeAll(List.of(Card.SIX, Card.NINE));
        // List<Square> four = List.of(Square.START, Square.START, Square.START, Square.START);
        // opening = new Board(Map.of(Color.RED, four, Color.YELLOW, four));
    }

    // Optional: the only seatings and cards that your engine supports.
    static List<List<Color>> seats = null;
    static List<Card> cards = null;
    static {
        // seats = List.of(List.of(Color.RED, Color.YELLOW));
        // cards = List.of(Card.ONE, Card.TWO);
    }

    static final Map<Color, Integer> START_CIRCLE =
        Map.of(Color.RED, 4, Color.BLUE, 19, Color.YELLOW, 34, Color.GREEN, 49);

    /** Returns every board that the card can lead to. */
    static List<Board> outcomes(Position position, Card card) {
        // A worked case: while every pawn is in Start, a 1 brings one out to its start circle.
        boolean allInStart =
            position.pawns.values().stream().flatMap(List::stream).allMatch(Square.START::equals);
        if (card == Card.ONE && allInStart && position.saved.isEmpty()) {
            List<Color> movers = new ArrayList<>(List.of(position.turn));
            if (position.hasOption("teams")) movers.add(position.turn.partner());
            List<Board> boards = new ArrayList<>();
            for (Color color : movers) {
                Board board = position.board();
                board.pawns.get(color).set(0, Square.track(START_CIRCLE.get(color)));
                // Set board.turn, board.saved and board.winners to have them checked too.
                boards.add(board);
            }
            return boards;
        }

        throw new Unsupported("not written yet");
    }
}
