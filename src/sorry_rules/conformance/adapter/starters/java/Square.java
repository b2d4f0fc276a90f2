/** A track square, or the pawn's own Start, Safety or Home. Compare squares with equals. */
public final class Square {
    public enum Kind { START, TRACK, SAFE, HOME }

    public static final Square START = new Square(Kind.START, 0);
    public static final Square HOME = new Square(Kind.HOME, 0);

    public final Kind kind;
    /** 0 to 59 on the track, 1 to 5 in Safety, and otherwise 0. */
    public final int number;

    private Square(Kind kind, int number) {
        this.kind = kind;
        this.number = number;
    }

    public static Square track(int number) {
        return new Square(Kind.TRACK, number);
    }

    public static Square safe(int number) {
        return new Square(Kind.SAFE, number);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Square
            && kind == ((Square) other).kind
            && number == ((Square) other).number;
    }

    @Override
    public int hashCode() {
        return number * 4 + kind.ordinal();
    }

    @Override
    public String toString() {
        switch (kind) {
            case START: return "start";
            case SAFE: return "safe" + number;
            case HOME: return "home";
            default: return String.valueOf(number);
        }
    }
}
