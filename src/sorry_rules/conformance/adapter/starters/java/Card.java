public enum Card {
    ONE(1), TWO(2), THREE(3), FOUR(4), FIVE(5), SEVEN(7), EIGHT(8), TEN(10), ELEVEN(11), TWELVE(12),
    SORRY(0);

    /** The number on the card, or 0 for Sorry!. */
    public final int number;

    Card(int number) {
        this.number = number;
    }
}
