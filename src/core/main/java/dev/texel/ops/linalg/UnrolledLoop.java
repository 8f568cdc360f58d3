package dev.texel.ops.linalg;

/** A loop for kernels that takes several steps between tests, so that a GPU has all their loads in flight at once. */
final class UnrolledLoop {
    private static final int STEPS = 4;

    interface Iteration<S> {
        S apply(S state, int step);
    }

    private UnrolledLoop() {}

    /** Returns the state after the steps from {@code first} up to {@code end}, in order. */
    static <S> S fold(int first, int end, S start, Iteration<S> step) {
        S state = start;
        int next = first;
        for (; next <= end - STEPS; next += STEPS) {
            for (int ahead = 0; ahead < STEPS; ahead++) {
                state = step.apply(state, next + ahead);
            }
        }
        for (; next < end; next++) {
            state = step.apply(state, next);
        }
        return state;
    }
}
