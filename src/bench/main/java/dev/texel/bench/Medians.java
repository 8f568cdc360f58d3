package dev.texel.bench;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.kernel.Task;
import java.util.Arrays;
import java.util.Locale;

/**
 * Median filters, as a user writes them in an array. They show whether the {@code cpu} device keeps up with plain
 * Java on awkward code: an insertion's branches and indices depend on the data, and a network is very long.
 */
enum Medians {
    INSERTION_5,
    INSERTION_11,
    INSERTION_15,
    SORT_5,
    NETWORK_7;

    private static final int SIDE = 512;
    private static final int CHECKED = 2_000;

    String work() {
        return "median-" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Trial on(Device device) {
        Image in = Noise.image(device, Format.FLOAT, Size.of(SIDE, SIDE));
        Image out = Image.like(in);
        return Trial.of(
                device,
                CHECKED,
                switch (this) {
                    case INSERTION_5 -> Task.fill(out, (x, y) -> byInsertion(window(in, x, y, 5)));
                    case INSERTION_11 -> Task.fill(out, (x, y) -> byInsertion(window(in, x, y, 11)));
                    case INSERTION_15 -> Task.fill(out, (x, y) -> byInsertion(window(in, x, y, 15)));
                    case SORT_5 -> Task.fill(out, (x, y) -> bySort(window(in, x, y, 5)));
                    case NETWORK_7 -> Task.fill(out, (x, y) -> byNetwork(window(in, x, y, 7)));
                });
    }

    private static float[] window(Image in, int x, int y, int side) {
        float[] window = new float[side * side];
        for (int j = 0; j < side; j++) {
            for (int i = 0; i < side; i++) {
                window[j * side + i] =
                        in.get(Math.clamp(x + i - side / 2, 0, SIDE - 1), Math.clamp(y + j - side / 2, 0, SIDE - 1));
            }
        }
        return window;
    }

    private static float byInsertion(float[] window) {
        for (int n = 1; n < window.length; n++) {
            float value = window[n];
            int k = n;
            for (; k > 0 && window[k - 1] > value; k--) {
                window[k] = window[k - 1];
            }
            window[k] = value;
        }
        return window[window.length / 2];
    }

    private static float bySort(float[] window) {
        Arrays.sort(window);
        return window[window.length / 2];
    }

    /** Brings the least that is left to each place in turn, up to the middle. */
    private static float byNetwork(float[] window) {
        for (int i = 0; i <= window.length / 2; i++) {
            for (int j = i + 1; j < window.length; j++) {
                float least = Math.min(window[i], window[j]);
                window[j] = Math.max(window[i], window[j]);
                window[i] = least;
            }
        }
        return window[window.length / 2];
    }
}
