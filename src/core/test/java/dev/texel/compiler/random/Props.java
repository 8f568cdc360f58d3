package dev.texel.compiler.random;

import dev.texel.data.Doubles;
import dev.texel.data.FloatSums;
import dev.texel.data.Floats;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.kernel.WorkItem;
import dev.texel.texture.Address;
import dev.texel.texture.BufferTexture;
import dev.texel.texture.Sampler;
import dev.texel.texture.Texture2D;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** The types and data that random kernels work with. */
public final class Props {
    /** The length of every buffer. */
    static final int LENGTH = 64;

    private Props() {}

    /** A random kernel, which returns a hash of what it computed. */
    public interface Subject {
        long at(World in, int i);
    }

    /** The same for one item of a work-group. */
    public interface GroupSubject {
        long at(World in, int i, WorkItem item);
    }

    /** Gives a number to the group, and returns another item's. */
    public static long pass(WorkItem item, long[] ring, long value) {
        ring[item.localIndex()] = value;
        item.barrier();
        long passed = ring[(item.localIndex() + 1) % ring.length];
        item.barrier();
        return passed;
    }

    /** Returns the median of five numbers, by enough minima and maxima for the compiler to treat them as a network. */
    public static float median(float a, float b, float c) {
        float[] all = {a, b, c, -a, 0.5f * b};
        for (int round = 0; round < all.length; round++) {
            for (int k = round % 2; k + 1 < all.length; k += 2) {
                float least = Math.min(all[k], all[k + 1]);
                all[k + 1] = Math.max(all[k], all[k + 1]);
                all[k] = least;
            }
        }
        return all[2];
    }

    /** Returns one of six numbers, by its place in their order. */
    public static double ranked(int place, double a, double b) {
        double[] all = {a, b, -a, -b, a * b, 0};
        Arrays.sort(all);
        return all[place];
    }

    /** Returns a term that {@link World#sums} can hold. */
    public static float finite(float value) {
        return Float.isFinite(value) ? value : 1;
    }

    /** Two kernels in one launch. */
    record Both(Subject first, Subject second) implements Subject {
        static Subject of(List<Subject> all) {
            int half = all.size() / 2;
            return half == 0 ? all.getFirst() : new Both(of(all.subList(0, half)), of(all.subList(half, all.size())));
        }

        @Override
        public long at(World in, int i) {
            return mix(first.at(in, i), second.at(in, i));
        }
    }

    /** What a kernel captures. Each index has four elements of {@code notes}, and all add to {@code counts} and {@code sums}. */
    public static final class World {
        private final Random random = new Random(1);

        public final Ints ints = Ints.allocate(LENGTH);
        public final Longs longs = Longs.allocate(LENGTH);
        public final Floats floats = Floats.allocate(LENGTH);
        public final Doubles doubles = Doubles.allocate(LENGTH);
        public final Ints notes = Ints.allocate(4 * LENGTH);
        public final Ints counts = Ints.allocate(4);
        public final FloatSums sums = FloatSums.allocate(2);
        public final Image image = Image.of(Format.GREY8, 5, 4);
        public final Texture2D smooth = Texture2D.of(image, Sampler.linear().withAddress(Address.BORDER));
        public final Texture2D blocky = Texture2D.of(image, Sampler.point());
        public final BufferTexture row = BufferTexture.of(ints);
        public final short[] table = {3, -1, Short.MIN_VALUE, 77};
        public final List<Shape> shapes = List.of(new Disc(2), Blank.ONE, new Block(3, -4), new Disc(-0f));
        public final Pair pair = new Pair(5, 0.25f);
        public final Mode mode = Mode.TWICE;
        public int small = 3;
        public float gain = 1.5f;
        public boolean flag = true;

        World() {
            long[] integers = {0, -1, Integer.MIN_VALUE, Integer.MAX_VALUE, Long.MIN_VALUE, Long.MAX_VALUE};
            double[] reals = {0, -0.0, Double.NaN, 1 / 0.0, -1 / 0.0, Float.MIN_VALUE, Double.MIN_VALUE, 0x1p31, 1e30};
            for (int i = 0; i < LENGTH; i++) {
                ints.set(i, (int) integer(integers));
                longs.set(i, integer(integers));
                floats.set(i, (float) real(reals));
                doubles.set(i, real(reals));
            }
            IntStream.range(0, 20).forEach(i -> image.setInt(i % 5, i / 5, random.nextInt(256)));
        }

        private long integer(long[] edges) {
            return switch (random.nextInt(4)) {
                case 0 -> edges[random.nextInt(edges.length)];
                case 1 -> random.nextLong();
                default -> random.nextInt(-4, 9);
            };
        }

        private double real(double[] edges) {
            return random.nextInt(5) == 0 ? edges[random.nextInt(edges.length)] : random.nextDouble(-3, 6);
        }
    }

    public enum Mode implements IntUnaryOperator {
        SAME,
        TWICE {
            @Override
            public int applyAsInt(int x) {
                return 2 * x;
            }
        },
        FLIP {
            @Override
            public int applyAsInt(int x) {
                return x < 0 ? ~x : -x;
            }
        };

        @Override
        public int applyAsInt(int x) {
            return x;
        }
    }

    public record Pair(int a, float b) {
        public Pair {
            a = a == 7 ? -7 : a;
        }

        public Pair(long both) {
            this(both < 0 ? 0 : (int) both, (float) both);
        }

        public Pair plus(Pair other) {
            return new Pair(a + other.a, b + other.b);
        }
    }

    public sealed interface Shape {
        default float area() {
            return -1;
        }
    }

    public record Disc(float radius) implements Shape {
        @Override
        public float area() {
            return 3 * radius * radius;
        }
    }

    public record Block(int width, long height) implements Shape {
        @Override
        public float area() {
            return (float) (width * height);
        }
    }

    public record Tagged(Pair pair, Mode mode) implements Shape {}

    public enum Blank implements Shape {
        ONE,
        OTHER
    }

    /** An object that changes. */
    public static class Tally {
        public int count;
        public double total;

        public Tally(int count) {
            this.count = count;
        }

        public int add(float value) {
            total += value;
            return count++;
        }
    }

    public static final class Peak extends Tally {
        private float highest = 1;

        public Peak(int count) {
            super(count > 0 ? count : 1);
        }

        @Override
        public int add(float value) {
            highest = Math.max(highest, value);
            return super.add(highest) - 1;
        }
    }

    public static long mix(long hash, long value) {
        return Long.rotateLeft(hash, 7) * 31 + value;
    }

    public static long mix(long hash, double value) {
        return mix(hash, Double.doubleToLongBits(value));
    }

    public static long mix(long hash, boolean value) {
        return mix(hash, value ? 1 : 2);
    }

    public static long mix(long hash, Pair value) {
        return mix(mix(hash, value.a), value.b);
    }

    public static long mix(long hash, Shape value) {
        return mix(hash, value.area());
    }

    public static long mix(long hash, IntUnaryOperator value) {
        return mix(hash, value.applyAsInt(3));
    }

    public static long mix(long hash, Tally value) {
        return mix(mix(hash, value.count), value.total);
    }

    public static long mix(long hash, int[] values) {
        return mix(hash, values[0] + 3 * values[1] + 5 * values[2] + 7 * values[3]);
    }

    public static long mix(long hash, long[] values) {
        return mix(mix(hash, values[(int) hash & 7]), values[1] + 3 * values[9]);
    }

    public static long mix(long hash, float[] values) {
        return mix(mix(mix(hash, values[(int) hash & 3]), values[1]), values[128]);
    }

    public static long mix(long hash, double[] values) {
        return mix(mix(mix(hash, values[0]), values[1]), values[2]);
    }
}
