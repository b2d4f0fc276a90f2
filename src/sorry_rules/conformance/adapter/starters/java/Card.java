/** A card. You are asked about a 6 or a 9 only if your rule set defines one. */
public enum Card {
    ONE(1), TWO(2), THREE(3), FOUR(4), FIVE(5), SIX(6), SEVEN(7), EIGHT(8), NINE(9), TEN(10),
    ELEVEN(11), TWELVE(12), SORRY(0);

    /** The number on the card, or 0 for Sorry!. */
    public final int number;

    Card(int number) {
        this.number = number;
    }
}
