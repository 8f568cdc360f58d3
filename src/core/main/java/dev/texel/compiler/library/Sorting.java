package dev.texel.compiler.library;

import java.lang.reflect.Array;

/**
 * What kernels run for {@code Arrays.sort} of primitives: Batcher's merge exchange (Knuth, algorithm 5.2.2M). Which
 * elements it compares depends on the length alone, so a short array's sort unrolls to code with no index.
 */
public final class Sorting {
    private Sorting() {}

    static void sort(Object array) {
        sort(array, 0, Array.getLength(array));
    }

    static void sort(Object array, int from, int to) {
        if (from > to) {
            throw new IllegalArgumentException();
        }
        if (from < 0 || to > Array.getLength(array)) {
            throw new ArrayIndexOutOfBoundsException();
        }
        int firstNaN = to - replaceNaNs(array, from, to);
        mergeExchange(array, from, to - from);
        restoreNaNs(array, from, to, firstNaN);
    }

    /** NaNs go last, but would win every minimum. So infinities stand in for them. Returns how many there were. */
    private static int replaceNaNs(Object array, int from, int to) {
        int count = 0;
        if (array instanceof float[] a) {
            for (int i = from; i < to; i++) {
                float value = a[i];
                count += Float.isNaN(value) ? 1 : 0;
                a[i] = Float.isNaN(value) ? Float.POSITIVE_INFINITY : value;
            }
        } else if (array instanceof double[] a) {
            for (int i = from; i < to; i++) {
                double value = a[i];
                count += Double.isNaN(value) ? 1 : 0;
                a[i] = Double.isNaN(value) ? Double.POSITIVE_INFINITY : value;
            }
        }
        return count;
    }

    private static void restoreNaNs(Object array, int from, int to, int firstNaN) {
        if (array instanceof float[] a) {
            for (int i = from; i < to; i++) {
                float value = a[i];
                a[i] = i < firstNaN ? value : Float.NaN;
            }
        } else if (array instanceof double[] a) {
            for (int i = from; i < to; i++) {
                double value = a[i];
                a[i] = i < firstNaN ? value : Double.NaN;
            }
        }
    }

    private static void mergeExchange(Object array, int from, int length) {
        int top = Integer.highestOneBit(length - 1);
        for (int p = top; p > 0; p >>= 1) {
            exchangeAll(array, from, length, p, 0, p);
            for (int q = top; q > p; q >>= 1) {
                exchangeAll(array, from, length, p, p, q - p);
            }
        }
    }

    /** Orders each element whose index has these bits under a mask with the one at a distance after it. */
    private static void exchangeAll(Object array, int from, int length, int mask, int bits, int distance) {
        for (int i = 0; i < length - distance; i++) {
            if ((i & mask) == bits) {
                order(array, from + i, from + i + distance);
            }
        }
    }

    private static void order(Object array, int i, int j) {
        switch (array) {
            case float[] a -> {
                float most = Math.max(a[i], a[j]);
                a[i] = Math.min(a[i], a[j]);
                a[j] = most;
            }
            case double[] a -> {
                double most = Math.max(a[i], a[j]);
                a[i] = Math.min(a[i], a[j]);
                a[j] = most;
            }
            case long[] a -> {
                long most = Math.max(a[i], a[j]);
                a[i] = Math.min(a[i], a[j]);
                a[j] = most;
            }
            case int[] a -> {
                int most = Math.max(a[i], a[j]);
                a[i] = Math.min(a[i], a[j]);
                a[j] = most;
            }
            case short[] a -> {
                int most = Math.max(a[i], a[j]);
                a[i] = (short) Math.min(a[i], a[j]);
                a[j] = (short) most;
            }
            case char[] a -> {
                int most = Math.max(a[i], a[j]);
                a[i] = (char) Math.min(a[i], a[j]);
                a[j] = (char) most;
            }
            default -> {
                byte[] a = (byte[]) array;
                int most = Math.max(a[i], a[j]);
                a[i] = (byte) Math.min(a[i], a[j]);
                a[j] = (byte) most;
            }
        }
    }
}
