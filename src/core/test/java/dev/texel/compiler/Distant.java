package dev.texel.compiler;

/** A superclass for the examples, which are in other packages. */
public class Distant {
    int local() {
        return 1;
    }

    public int callLocal() {
        return local();
    }

    /** Makes the method one that any subclass overrides. */
    public static class Opened extends Distant {
        @Override
        protected int local() {
            return 2;
        }
    }
}
