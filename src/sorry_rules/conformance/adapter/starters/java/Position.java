import java.util.List;
import java.util.Map;

public final class Position {
    /** Only the colours that are playing, in the order of play. */
    public final Map<Color, List<Square>> pawns;
    public final Color turn;
    /** A colour for each Sorry! card that is being kept. */
    public final List<Color> saved;
    /** Such as "classic" or "classic+teams". */
    public final String rules;

    public Position(Map<Color, List<Square>> pawns, Color turn, List<Color> saved, String rules) {
        this.pawns = pawns;
        this.turn = turn;
        this.saved = saved;
        this.rules = rules;
    }

    /** Returns a board with a copy of the pawns, for you to move. */
    public Board board() {
        return new Board(pawns);
    }

    /** Returns whether the rule set's name has this option after a +, as in classic+teams. */
    public boolean hasOption(String option) {
        return (rules + "+").contains("+" + option + "+");
    }
}
