import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The board after a move. A field that is null is not checked. */
public final class Board {
    public final Map<Color, List<Square>> pawns = new EnumMap<>(Color.class);
    public Color turn;
    public List<Color> saved;
    public List<Color> winners;

    /** A board with a copy of these pawns. */
    public Board(Map<Color, List<Square>> pawns) {
        pawns.forEach((color, squares) -> this.pawns.put(color, new ArrayList<>(squares)));
    }
}
