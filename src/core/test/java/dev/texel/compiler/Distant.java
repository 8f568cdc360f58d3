package dev.texel.compiler;

/** A superclass in another package than the test kernels that extend it, for the rules of package-private methods. */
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
