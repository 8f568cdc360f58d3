package dev.texel.compiler;

import java.util.function.LongConsumer;
import java.util.stream.LongStream;

/** A primitive type's edge values, as bits, and every operation on two of them. The strings never reach a device. */
enum Operands {
    INT {
        @Override
        void eachEdge(LongConsumer to) {
            four(to, 0, 1, -1, -7);
            four(to, Integer.MIN_VALUE, Integer.MAX_VALUE, 31, 32);
            four(to, 0x80, 0xffff, 0x7c01, (1 << 24) + 1);
        }

        @Override
        void apply(long first, long second, Results out) {
            int a = (int) first;
            int b = (int) second;
            out.put("a + b", a + b).put("a - b", a - b).put("a * b", a * b).put("-a", -a);
            out.put("a / b", b == 0 ? 0 : a / b).put("a % b", b == 0 ? 0 : a % b);
            out.put("floorMod", b == 0 ? 0 : Math.floorMod(a, b));
            out.put("a & b", a & b).put("a | b", a | b).put("a ^ b", a ^ b);
            out.put("a << b", a << b).put("a >> b", a >> b).put("a >>> b", a >>> b);
            out.put("min", Math.min(a, b)).put("max", Math.max(a, b)).put("abs", Math.abs(a));
            out.put("a < b", a < b).put("a >= b", a >= b).put("a == b", a == b).put("a + 1 > a", a + 1 > a);
            out.put("leading zeros", Integer.numberOfLeadingZeros(a)).put("bitCount", Integer.bitCount(a));
            out.put("(byte)", (byte) a).put("(short)", (short) a).put("(char)", (char) a);
            out.put("(float)", (float) a).put("(double)", (double) a);
            out.put("float16ToFloat", Float.float16ToFloat((short) a));
        }
    },
    LONG {
        @Override
        void eachEdge(LongConsumer to) {
            four(to, 0, 1, -1, -7);
            four(to, Long.MIN_VALUE, Long.MAX_VALUE, 63, 64);
            // The last two round differently if they are rounded twice.
            four(to, 1L << 31, 0xffffffffL, (1L << 53) + 1, (1L << 60) + (1L << 36) + 1);
        }

        @Override
        void apply(long a, long b, Results out) {
            out.put("a + b", a + b).put("a - b", a - b).put("a * b", a * b).put("-a", -a);
            out.put("a / b", b == 0 ? 0 : a / b).put("a % b", b == 0 ? 0 : a % b);
            out.put("multiplyHigh", Math.multiplyHigh(a, b));
            out.put("a & b", a & b).put("a | b", a | b).put("a ^ b", a ^ b).put("(int) (a & b)", (int) (a & b));
            out.put("a << b", a << b).put("a >> b", a >> b).put("a >>> b", a >>> b);
            out.put("min", Math.min(a, b)).put("max", Math.max(a, b)).put("abs", Math.abs(a));
            out.put("a < b", a < b).put("a >= b", a >= b).put("a == b", a == b).put("(int) a < b", (int) a < b);
            out.put("leading zeros", Long.numberOfLeadingZeros(a)).put("bitCount", Long.bitCount(a));
            out.put("(int)", (int) a).put("(float)", (float) a).put("(double)", (double) a);
        }
    },
    FLOAT {
        @Override
        void eachEdge(LongConsumer to) {
            LongConsumer narrowed = bits -> to.accept(Float.floatToRawIntBits((float) Double.longBitsToDouble(bits)));
            commonReals(narrowed);
            reals(narrowed, Float.MIN_VALUE, -Float.MIN_NORMAL, Float.MAX_VALUE, 1 + 0x1p-23);
            reals(narrowed, 0x1p31, -0x1p63, 65520, 0x1.8p-24);
        }

        @Override
        void apply(long first, long second, Results out) {
            float a = Float.intBitsToFloat((int) first);
            float b = Float.intBitsToFloat((int) second);
            out.put("a + b", a + b).put("a - b", a - b).put("a * b", a * b).put("a / b", a / b);
            out.put("a % b", a % b).put("-a", -a).put("a * b - 1", a * b - 1).put("fma", Math.fma(a, b, -1));
            out.put("min", Math.min(a, b)).put("max", Math.max(a, b)).put("abs", Math.abs(a));
            out.put("a < b", a < b).put("a <= b", a <= b).put("a > b", a > b).put("a >= b", a >= b);
            out.put("a == b", a == b).put("a != b", a != b).put("compare", Float.compare(a, b));
            out.put("sqrt", (float) Math.sqrt(a)).put("floor", (float) Math.floor(a));
            out.put("ceil", (float) Math.ceil(a))
                    .put("rint", (float) Math.rint(a))
                    .put("round", Math.round(a));
            out.put("(byte)", (byte) a)
                    .put("(int)", (int) a)
                    .put("(long)", (long) a)
                    .put("(double)", (double) a);
            out.put("floatToFloat16", Float.isNaN(a) ? 0 : Float.floatToFloat16(a));
            out.put("through float16", Float.float16ToFloat(Float.floatToFloat16(a)));
        }
    },
    DOUBLE {
        @Override
        void eachEdge(LongConsumer to) {
            commonReals(to);
            reals(to, Double.MIN_VALUE, -Double.MIN_NORMAL, Double.MAX_VALUE, 1 + 0x1p-52);
            reals(to, -0x1p31 - 1, 0x1p63, 0x1.8p-149, 0.49999999999999994);
        }

        @Override
        void apply(long first, long second, Results out) {
            double a = Double.longBitsToDouble(first);
            double b = Double.longBitsToDouble(second);
            out.put("a + b", a + b).put("a - b", a - b).put("a * b", a * b).put("a / b", a / b);
            out.put("a % b", a % b).put("-a", -a).put("a * b - 1", a * b - 1).put("fma", Math.fma(a, b, -1));
            out.put("min", Math.min(a, b)).put("max", Math.max(a, b)).put("abs", Math.abs(a));
            out.put("a < b", a < b).put("a <= b", a <= b).put("a > b", a > b).put("a >= b", a >= b);
            out.put("a == b", a == b).put("a != b", a != b).put("compare", Double.compare(a, b));
            out.put("sqrt", Math.sqrt(a)).put("floor", Math.floor(a)).put("ceil", Math.ceil(a));
            out.put("rint", Math.rint(a)).put("round", Math.round(a));
            out.put("(char)", (char) a)
                    .put("(int)", (int) a)
                    .put("(long)", (long) a)
                    .put("(float)", (float) a);
        }
    };

    /** Takes results in order. Every NaN comes out the same. */
    interface Results {
        Results put(String operation, long bits);

        default Results put(String operation, int result) {
            return put(operation, Integer.toUnsignedLong(result));
        }

        default Results put(String operation, boolean result) {
            return put(operation, result ? 1 : 0);
        }

        default Results put(String operation, float result) {
            return put(operation, Float.floatToIntBits(result));
        }

        default Results put(String operation, double result) {
            return put(operation, Double.doubleToLongBits(result));
        }
    }

    /** Has no loop and no array, so that in a kernel each value is a constant. */
    abstract void eachEdge(LongConsumer to);

    abstract void apply(long first, long second, Results out);

    long[] edges() {
        LongStream.Builder edges = LongStream.builder();
        eachEdge(edges);
        return edges.build().toArray();
    }

    private static void commonReals(LongConsumer to) {
        reals(to, 0, -0.0, 1, -2.5);
        reals(to, Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, -0.3);
    }

    private static void reals(LongConsumer to, double first, double second, double third, double fourth) {
        four(
                to,
                Double.doubleToLongBits(first),
                Double.doubleToLongBits(second),
                Double.doubleToLongBits(third),
                Double.doubleToLongBits(fourth));
    }

    private static void four(LongConsumer to, long first, long second, long third, long fourth) {
        to.accept(first);
        to.accept(second);
        to.accept(third);
        to.accept(fourth);
    }
}
