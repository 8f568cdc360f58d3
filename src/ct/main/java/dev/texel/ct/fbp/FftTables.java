package dev.texel.ct.fbp;

import dev.texel.data.Floats;
import java.util.function.IntToDoubleFunction;

/**
 * The twiddle factors of a {@link RowFft}, and the spectrum of a symmetric kernel in the order of its results. They come
 * from {@link StrictMath}, so every JVM has the same.
 *
 * <p>A row is taken as a polynomial, and evaluated at the M roots of x<sup>M</sup> = i. With their conjugates, which a real
 * row gives for free, those are the 2M roots of -1. So this "right-angle" transform convolves with any kernel whose lags
 * are below M, at half the size of a cyclic one, and with no pass that untangles the real parts.
 *
 * <p>M is any multiple of {@link #SIZE}: x<sup>M</sup> - i is a product of factors x<sup>SIZE</sup> - c, and the row's residue by
 * each is transformed alone. A butterfly splits a residue by x<sup>2n</sup> - w² into those by x<sup>n</sup> - w and
 * x<sup>n</sup> + w. That makes a binary tree, whose root is node 1, and whose node k has the children 2k and 2k + 1.
 */
record FftTables(int residues, Floats powers, Floats twiddles, Floats gains) {
    static final int RADIX = 8;
    static final int SIZE_BITS = 9;
    static final int SIZE = 1 << SIZE_BITS;

    /** The nodes at which a pass of three levels can start lie below this. */
    private static final int STARTS = 2 * SIZE / RADIX;

    /** The twiddles of a pass, as multiples of its first node and an offset. Those of odd nodes are these times i. */
    private static final int[][] STORED = {{1, 0}, {2, 0}, {4, 0}, {4, 2}};

    /** Returns the tables for a kernel that is exact at lags up to this one, in both directions. */
    static FftTables of(IntToDoubleFunction kernel, int largestLag) {
        int residues = largestLag / SIZE + 1;
        int length = residues * SIZE;
        float[] powers = new float[residues * 2 * residues * 2];
        float[] twiddles = new float[residues * STORED.length * 2 * STARTS];
        float[] gains = new float[length];
        for (int residue = 0; residue < residues; residue++) {
            double root = Math.PI * (0.5 + 2 * residue) / residues;
            for (int i = 0; i < 2 * residues; i++) {
                powers[(residue * 2 * residues + i) * 2] = (float) StrictMath.cos(root * (i - residues));
                powers[(residue * 2 * residues + i) * 2 + 1] = (float) StrictMath.sin(root * (i - residues));
            }
            double[] angles = angles(root);
            for (int which = 0; which < STORED.length; which++) {
                for (int node = 1; node < STARTS; node++) {
                    double angle = angles[node * STORED[which][0] + STORED[which][1]];
                    twiddles[twiddleIndex(residue, which, node)] = (float) StrictMath.cos(angle);
                    twiddles[twiddleIndex(residue, which, node) + STARTS] = (float) StrictMath.sin(angle);
                }
            }
            double[] spectrum = spectrum(kernel, residues, root, angles);
            for (int i = 0; i < SIZE; i++) {
                gains[gainIndex(residue, i / RADIX, i % RADIX)] = (float) (spectrum[i] / length);
            }
        }
        return new FftTables(residues, Floats.of(powers), Floats.of(twiddles), Floats.of(gains));
    }

    /** Returns a power of a residue's c, which is what x<sup>SIZE</sup> stands for there. */
    Complex power(int residue, int exponent) {
        int index = (residue * 2 * residues + exponent + residues) * 2;
        return new Complex(powers.get(index), powers.get(index + 1));
    }

    /** Returns the twiddles of the three levels from a node on, at the indices 1 to 7 of a tree of their own. */
    Complex[] twiddles(int residue, int node) {
        Complex[] w = new Complex[STORED.length];
        for (int which = 0; which < w.length; which++) {
            int index = twiddleIndex(residue, which, node);
            w[which] = new Complex(twiddles.get(index), twiddles.get(index + STARTS));
        }
        return new Complex[] {Complex.ZERO, w[0], w[1], w[1].timesI(), w[2], w[2].timesI(), w[3], w[3].timesI()};
    }

    /** Returns the kernel's spectrum, over M, at one of an item's frequencies. */
    float gain(int residue, int item, int which) {
        return gains.get(gainIndex(residue, item, which));
    }

    private static int twiddleIndex(int residue, int which, int node) {
        return (residue * 4 + which) * 2 * STARTS + node;
    }

    private static int gainIndex(int residue, int item, int which) {
        return residue * SIZE + which * (SIZE / RADIX) + item;
    }

    /** Returns the angle of each node's twiddle. */
    private static double[] angles(double root) {
        double[] angles = new double[SIZE];
        angles[1] = root / 2;
        for (int node = 2; node < SIZE; node++) {
            angles[node] = (angles[node / 2] + node % 2 * Math.PI) / 2;
        }
        return angles;
    }

    /** Transforms the kernel's right half in doubles. Twice the real part of that counts the left half too. */
    private static double[] spectrum(IntToDoubleFunction kernel, int residues, double root, double[] angles) {
        double[] re = new double[SIZE];
        double[] im = new double[SIZE];
        for (int block = 0; block < residues; block++) {
            double cos = StrictMath.cos(root * block);
            double sin = StrictMath.sin(root * block);
            for (int i = 0; i < SIZE; i++) {
                int lag = block * SIZE + i;
                double tap = (lag == 0 ? 1 : 2) * kernel.applyAsDouble(lag);
                re[i] += tap * cos;
                im[i] += tap * sin;
            }
        }
        for (int node = 1; node < SIZE; node++) {
            double cos = StrictMath.cos(angles[node]);
            double sin = StrictMath.sin(angles[node]);
            int level = Integer.highestOneBit(node);
            int half = SIZE / level / 2;
            int first = (node - level) * 2 * half;
            for (int i = first; i < first + half; i++) {
                double turnedRe = re[i + half] * cos - im[i + half] * sin;
                double turnedIm = re[i + half] * sin + im[i + half] * cos;
                re[i + half] = re[i] - turnedRe;
                im[i + half] = im[i] - turnedIm;
                re[i] += turnedRe;
                im[i] += turnedIm;
            }
        }
        return re;
    }
}
