/** Throw this for a case that the engine does not handle yet. */
public final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    public Unsupported(String why) {
        super(why);
    }
}
