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
        int length = to - from;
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

    /** Of two floats, a NaN goes last, which {@code max} sees to and {@code min} does not. */
    private static void order(Object array, int i, int j) {
        switch (array) {
            case float[] a -> {
                float most = Math.max(a[i], a[j]);
                a[i] = Float.isNaN(a[i]) ? a[j] : Float.isNaN(a[j]) ? a[i] : Math.min(a[i], a[j]);
                a[j] = most;
            }
            case double[] a -> {
                double most = Math.max(a[i], a[j]);
                a[i] = Double.isNaN(a[i]) ? a[j] : Double.isNaN(a[j]) ? a[i] : Math.min(a[i], a[j]);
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
