package dev.texel.texture.unit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Int4;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Float32ShortcutTest {
    /** Few fraction bits make ties, and near exponents make sums cancel. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void givesWhatTheLongWayGives(int quads) {
        SplittableRandom random = new SplittableRandom(quads);
        for (int round = 0; round < 400_000; round++) {
            int exponent = random.nextInt(256);
            int spread = 1 << random.nextInt(8);
            int fractionMask = random.nextBoolean() ? 0x7fffff : 0x700007;
            int[] values = random.ints(4L * quads)
                    .map(bits -> (bits & (Encoding.SIGN | fractionMask))
                            | (Math.max(exponent - (bits >> 23 & (spread - 1)), 0) << 23))
                    .map(bits -> random.nextInt(8) == 0 ? bits & Encoding.SIGN : bits)
                    .toArray();
            Tap[] taps = taps(values, random);

            int quick = Float32Shortcut.filter(taps, 0);

            int expected = FloatFilter.filter(Encoding.FLOAT32, taps, values);
            if (quick != expected) {
                assertThat(quick).as(Arrays.toString(taps)).isEqualTo(expected);
            }
        }
    }

    private static Tap[] taps(int[] values, SplittableRandom random) {
        int fractionMask = random.nextBoolean() ? 0xff : 0xc0;
        int a = random.nextInt() & fractionMask;
        int b = random.nextInt() & fractionMask;
        int far = values.length > 4 ? random.nextInt() & fractionMask : 0;
        Tap[] taps = new Tap[values.length];
        Arrays.setAll(taps, i -> {
            int share = i < 4 ? Weights.WHOLE - far : far;
            int weight = Weights.of(share, a, b).get(i & 3);
            return new Tap(new Int4(values[i], 0, 0, 0), weight, share, (i & 1) == 0 ? 1 : a, (i & 2) == 0 ? 1 : b);
        });
        return taps;
    }
}
