package dev.texel.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.compiler.Operands.Results;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import dev.texel.testing.OnEveryDevice;
import dev.texel.testing.TestDevices;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Every operation at its edges, from Java lambdas, with each kind of operand: the compiler treats them differently. */
class EdgesTest {
    private static final int MOST_OPERATIONS = 32;

    /** Stores a kernel's results for one pair of operands. */
    private static final class Row implements Results {
        private final Longs table;
        private int next;

        Row(Longs table, int pair) {
            this.table = table;
            this.next = pair * MOST_OPERATIONS;
        }

        @Override
        public Results put(String operation, long bits) {
            table.set(next++, bits);
            return this;
        }
    }

    private interface Filler {
        void fill(Operands type, Longs edges, int count, Longs table);
    }

    @OnEveryDevice(except = "reference")
    void operandsFromBuffers(Device device) {
        compare((type, edges, count, table) -> device.run(Task.forEach(
                count * count,
                pair -> type.apply(edges.get(pair / count), edges.get(pair % count), new Row(table, pair)))));
    }

    @OnEveryDevice(except = "reference")
    void capturedOperands(Device device) {
        compare((type, edges, count, table) -> IntStream.range(0, count * count).forEach(pair -> {
            long a = edges.get(pair / count);
            long b = edges.get(pair % count);
            device.run(Task.forEach(1, _ -> type.apply(a, b, new Row(table, pair))));
        }));
    }

    @OnEveryDevice(except = "reference")
    void aConstantOnTheRight(Device device) {
        compare((type, edges, count, table) -> device.run(Task.forEach(count, i -> {
            int[] pair = {i * count};
            type.eachEdge(b -> type.apply(edges.get(i), b, new Row(table, pair[0]++)));
        })));
    }

    @OnEveryDevice
    void aZeroKeepsItsSignAmongAlternatives(Device device) {
        Image results = Image.of(Format.FLOAT4, 2, 1);
        device.run(Task.fill4(
                results,
                (x, _) -> new Float4(x > 0 ? -1f : -0f, Math.abs(x > 0 ? 3f : -0f), -(x > 0 ? 1f : 0f), (float)
                        Math.abs(x > 0 ? 3d : -0d))));

        assertThat(results.get4(0, 0)).isEqualTo(new Float4(-0f, 0f, -0f, 0f));
        assertThat(results.get4(1, 0)).isEqualTo(new Float4(-1, 3, -1, 3));
    }

    @OnEveryDevice
    void theLeastIntegersAbsoluteValueIsNegativeHoweverItIsWritten(Device device) {
        Ints ints = Ints.of(Integer.MIN_VALUE, -1, 0, Integer.MAX_VALUE);
        Longs longs = Longs.of(Long.MIN_VALUE, -1, 0, Long.MAX_VALUE);
        Ints signs = Ints.allocate(4);
        device.run(Task.fill(signs, i -> {
            int a = ints.get(i);
            long b = longs.get(i);
            return countIf(Math.abs(a) < 0)
                    + countIf(!(Math.abs(a) >= 0))
                    + countIf((a < 0 ? -a : a) < 0)
                    + countIf((a < 0 ? ~a + 1 : a) < 0)
                    + countIf((a > 0 ? a : a * -1) < 0)
                    + countIf(Math.max(a, 0 - a) < 0)
                    + countIf((a ^ (a >> 31)) - (a >> 31) < 0)
                    + countIf(Math.abs(b) < 0)
                    + countIf((b < 0 ? -b : b) < 0)
                    + countIf(((b + (b >> 63)) ^ (b >> 63)) < 0);
        }));

        assertThat(signs.toArray()).containsExactly(10, 0, 0, 0);
    }

    private static int countIf(boolean condition) {
        return condition ? 1 : 0;
    }

    @OnEveryDevice(except = "reference")
    void aConstantOnTheLeft(Device device) {
        compare((type, edges, count, table) -> device.run(Task.forEach(count, i -> {
            int[] row = {0};
            type.eachEdge(a -> type.apply(a, edges.get(i), new Row(table, row[0]++ * count + i)));
        })));
    }

    /** These are folded before any device sees them. */
    @Test
    void twoConstants() {
        try (Device device = TestDevices.openCpu("scalar")) {
            compare((type, _, _, table) -> device.run(Task.forEach(1, _ -> {
                int[] pair = {0};
                type.eachEdge(a -> type.eachEdge(b -> type.apply(a, b, new Row(table, pair[0]++))));
            })));
        }
    }

    @Test
    void inVectorCode() {
        try (Device device = TestDevices.openCpu("vector")) {
            operandsFromBuffers(device);
            capturedOperands(device);
            aConstantOnTheRight(device);
            aConstantOnTheLeft(device);
        }
    }

    private static void compare(Filler filler) {
        List<String> wrong = new ArrayList<>();
        for (Operands type : Operands.values()) {
            long[] edges = type.edges();
            int pairs = edges.length * edges.length;
            Longs table = Longs.allocate((long) pairs * MOST_OPERATIONS);
            filler.fill(type, Longs.of(edges), edges.length, table);
            for (int pair = 0; pair < pairs; pair++) {
                check(type, edges[pair / edges.length], edges[pair % edges.length], new Row(table, pair), wrong);
            }
        }
        assertThat(wrong).isEmpty();
    }

    private static void check(Operands type, long a, long b, Row row, List<String> wrong) {
        type.apply(a, b, new Results() {
            @Override
            public Results put(String operation, long expected) {
                long actual = row.table.get(row.next++);
                if (actual != expected) {
                    wrong.add(
                            "%s %s of %#x and %#x is %#x, not %#x".formatted(type, operation, a, b, actual, expected));
                }
                return this;
            }
        });
    }
}
