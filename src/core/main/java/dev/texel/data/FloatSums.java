package dev.texel.data;

import dev.texel.data.memory.Memory;
import dev.texel.data.memory.Specialized;

/**
 * A row of sums, to which any number of indices may add floats at once. Each sum is kept in fixed point, and is rounded
 * only when it is read. So its bits depend neither on the order of its terms nor on the device.
 *
 * <p>A term that a sum cannot hold throws when it is added, and a sum of more than 2³¹ − 1 terms throws when it is read.
 * Kernels and the host may call every method but {@link #toArray} and {@link #close}. As with a buffer, one task cannot
 * both add to a sum and read it.
 *
 * {@snippet :
 * Floats mass = Floats.of(1e30f, 0.5f, -1e30f);
 * Ints cell = Ints.of(7, 7, 7);
 * FloatSums density = FloatSums.allocate(100);
 * Graph graph = Graph.of(
 *         Task.forEach(100, density::clear),
 *         Task.forEach(3, i -> density.atomicAdd(cell.get(i), mass.get(i)))); // leaves 0.5 in cell 7
 * }
 */
public final class FloatSums implements AutoCloseable {
    /** A term adds one digit to a long, which leaves room for the carries of this many terms. */
    private static final long MOST_TERMS = Integer.MAX_VALUE;

    private static final int DIGIT_BITS = 32;
    private static final long DIGIT_MASK = (1L << DIGIT_BITS) - 1;

    private static final int FRACTION_BITS = Float.PRECISION - 1;

    /** For each sum, its number of terms and then its digits, the lowest first. Carries wait until it is read. */
    private final Longs words;

    private final long length;
    private final float largest;

    /** The lowest digit counts in units of 2 to this power. */
    private final int unitExponent;

    @Specialized
    private final int digits;

    private FloatSums(long length, float resolution, float largest) {
        if (!(0 < resolution && resolution <= largest && largest <= Float.MAX_VALUE)) {
            throw new IllegalArgumentException(
                    "sums need 0 < resolution <= largest < infinity, not a resolution of %s and a largest term of %s"
                            .formatted(resolution, largest));
        }
        this.length = length;
        this.largest = largest;
        this.unitExponent = Math.getExponent((double) resolution);
        this.digits = (Math.getExponent((double) largest) - unitExponent) / DIGIT_BITS + 1;
        if (length < 0 || length > Long.MAX_VALUE / (digits + 1)) {
            throw new IllegalArgumentException("there cannot be %,d sums".formatted(length));
        }
        int wordsPerSum = digits + 1;
        this.words = Longs.allocate(length * wordsPerSum);
        words.memory.setElementNames(word -> "sum " + word / wordsPerSum + " of a FloatSums");
    }

    /** Returns sums of no terms, which hold every finite float exactly. Each takes 80 bytes. */
    public static FloatSums allocate(long length) {
        return new FloatSums(length, Float.MIN_VALUE, Float.MAX_VALUE);
    }

    /**
     * Returns smaller sums, which round each term. Each takes 16 bytes if {@code largest / resolution} is at most 2³¹,
     * and 8 more for each further 32 bits.
     *
     * @param resolution a term is rounded to the nearest multiple of the greatest power of two that is not above this
     * @param largest the greatest magnitude of a term; the sum itself may be greater
     */
    public static FloatSums allocate(long length, float resolution, float largest) {
        return new FloatSums(length, resolution, largest);
    }

    /** Returns the number of sums. */
    public long length() {
        return length;
    }

    /**
     * Adds a term to a sum, as many indices may do at once.
     *
     * @throws ArithmeticException if the term is NaN, infinite, or beyond the largest that was declared
     */
    public void atomicAdd(long index, float term) {
        long start = start(index);
        if (!(Math.abs(term) <= largest)) {
            throw new ArithmeticException(
                    "cannot add to a FloatSums a term that is NaN, infinite, or beyond the largest that was declared");
        }
        int exponent = Math.max(Math.getExponent(term), Float.MIN_EXPONENT);
        int significand = Float.floatToRawIntBits(Math.abs(term)) - ((exponent - Float.MIN_EXPONENT) << FRACTION_BITS);
        int lastBit = exponent - FRACTION_BITS - unitExponent;
        int dropped = Math.min(Math.max(-lastBit, 0), Float.PRECISION + 1);
        int place = Math.max(lastBit, 0);
        long units = (long) ((significand + (1 << dropped >> 1)) >> dropped) << (place % DIGIT_BITS);

        words.memory.addLong(start, 1);
        long digit = start + 1 + place / DIGIT_BITS;
        addDigit(digit, units & DIGIT_MASK, term < 0);
        addDigit(digit + 1, units >> DIGIT_BITS, term < 0);
    }

    /** A digit past a sum's last is zero, since no term is beyond the largest. So this stays within the sum. */
    private void addDigit(long word, long magnitude, boolean negative) {
        if (magnitude != 0) {
            words.memory.addLong(word, negative ? -magnitude : magnitude);
        }
    }

    /**
     * Returns the float nearest to a sum: +0 for zero, and an infinity for one beyond the floats.
     *
     * @throws ArithmeticException if the sum has more than 2³¹ − 1 terms, and so may have overflowed
     */
    public float get(long index) {
        if (count(index) > MOST_TERMS) {
            throw new ArithmeticException(
                    "a sum of a FloatSums has 2,147,483,648 terms or more, and may have overflowed");
        }
        long first = start(index) + 1;
        long carry = 0;
        for (int digit = 0; digit < digits; digit++) {
            carry = (carry + word(first + digit)) >> DIGIT_BITS;
        }
        return carry < 0 ? -magnitude(first, -1) : magnitude(first, 1);
    }

    /** Carries from the lowest digit up. Rounding needs the leading two, and whether any below them is not zero. */
    private float magnitude(long first, int sign) {
        long leading = 0;
        int leadingDigit = 0;
        long carry = 0;
        long previous = 0;
        long below = 0;
        for (int digit = 0; digit <= digits; digit++) {
            carry += digit < digits ? sign * word(first + digit) : 0;
            long value = carry & DIGIT_MASK;
            if (value != 0) {
                // One bit is given up, to keep the long positive.
                leading = (value << (DIGIT_BITS - 1)) | (previous >> 1) | (((previous & 1) | below) != 0 ? 1 : 0);
                leadingDigit = digit;
            }
            below |= previous;
            previous = value;
            carry >>= DIGIT_BITS;
        }
        // The scaling is exact: a sum among the subnormals is a multiple of the least of them.
        int exponent = unitExponent + DIGIT_BITS * (leadingDigit - 1) + 1;
        return (float) leading * powerOfTwo(exponent / 2) * powerOfTwo(exponent - exponent / 2);
    }

    private static float powerOfTwo(int exponent) {
        return Float.intBitsToFloat((exponent + Float.MAX_EXPONENT) << FRACTION_BITS);
    }

    /** Returns the number of terms in a sum. */
    public long count(long index) {
        return word(start(index));
    }

    /** Takes all the terms out of a sum. */
    public void clear(long index) {
        long start = start(index);
        for (int word = 0; word <= digits; word++) {
            words.memory.putLong(start + word, 0, 0, 0, 0);
        }
    }

    /** Returns every sum, as {@link #get} does. */
    public float[] toArray() {
        float[] sums = new float[Math.toIntExact(length)];
        for (int index = 0; index < sums.length; index++) {
            sums[index] = get(index);
        }
        return sums;
    }

    private long start(long index) {
        return Memory.checkIndex(index, length) * (digits + 1);
    }

    private long word(long at) {
        return words.memory.getLong(at, 0, 0, 0);
    }

    /** Waits for tasks that use these sums, and frees them. */
    @Override
    public void close() {
        words.close();
    }

    @Override
    public String toString() {
        return "FloatSums[" + length + "]";
    }
}
