/** The colours, in the order of play. */
public enum Color {
    RED, BLUE, YELLOW, GREEN;

    /** The colour on the opposite side of the board. */
    public Color partner() {
        return values()[(ordinal() + 2) % 4];
    }
}
