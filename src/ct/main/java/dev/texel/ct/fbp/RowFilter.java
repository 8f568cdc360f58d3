package dev.texel.ct.fbp;

import static dev.texel.ct.fbp.FftTables.RADIX;
import static dev.texel.ct.fbp.FftTables.SIZE;
import static dev.texel.ct.fbp.RowFft.ITEMS;

import dev.texel.data.Floats;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import dev.texel.ops.Operation;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Convolves each row with a symmetric kernel of any length, in a work-group of its own.
 *
 * <p>Beyond each end, a row fades from its last value to 0 over half its width. That is about how an object that is wider
 * than the detector goes on, whereas a step to 0 would give it a bright rim. The fade's share of the result is the last
 * value times a fixed curve, so it takes no room in the transform.
 *
 * @param tails that curve for the left end, at the columns from {@code -reach} on
 * @param first the row's column at which the target starts
 */
public record RowFilter(FftTables tables, Floats tails, int reach, Image rows, Image target, int first) {
    /** Returns the filtered rows of a volume of floats, from one column up to another. Both may lie outside. */
    public static Operation of(Source source, IntToDoubleFunction kernel, int from, int to) {
        Size size = source.header().size();
        int width = size.width();
        int reach = Math.max(0, Math.max(-from, to - width));
        FftTables tables = FftTables.of(kernel, width + reach - 1);
        Floats tails = tails(kernel, width, reach);
        Header result = source.header().withSize(Size.of(to - from, size.height(), size.depth()));
        return Operation.ofTasks("filter", result, (chunk, target) -> {
            Region part = chunk.region();
            Image rows = chunk.image(
                    source, chunk.frame(), new Region(0, part.y(), part.z(), width, part.height(), part.depth()));
            return new RowFilter(tables, tails, reach, rows, target, from + part.x()).task();
        });
    }

    private static Floats tails(IntToDoubleFunction kernel, int width, int reach) {
        int length = width / 2;
        double[] taps = IntStream.rangeClosed(0, width + reach + length)
                .mapToDouble(kernel)
                .toArray();
        double[] fade = IntStream.rangeClosed(1, length)
                .mapToDouble(step -> 0.5 + 0.5 * StrictMath.cos(Math.PI * step / (length + 1)))
                .toArray();
        float[] tails = new float[width + 2 * reach];
        for (int i = 0; i < tails.length; i++) {
            double sum = 0;
            for (int step = 1; step <= length; step++) {
                sum += fade[step - 1] * taps[Math.abs(i - reach + step)];
            }
            tails[i] = (float) sum;
        }
        return Floats.of(tails);
    }

    private Task task() {
        Size grid = Size.of(ITEMS, target.height(), target.depth());
        return WorkItem.forEach(grid, Size.of(ITEMS, 1, 1), this::filter);
    }

    private void filter(WorkItem item) {
        RowFft fft = RowFft.of(tables, item);
        int y = item.y();
        int z = item.z();
        float left = rows.get(0, y, z);
        float right = rows.get(rows.width() - 1, y, z);
        // An item keeps to the columns that equal its number modulo 64, so no other touches its sums.
        for (int x = (item.localX() - first) & (ITEMS - 1); x < target.width(); x += ITEMS) {
            int column = first + x;
            float fromRight = right * tails.get(reach + rows.width() - 1 - column);
            target.set(x, y, z, Math.fma(left, tails.get(reach + column), fromRight));
        }
        for (int residue = 0; residue < tables.residues(); residue++) {
            Complex[] values = fold(item, residue);
            fft.convolve(residue, values);
            unfold(item, residue, values);
        }
    }

    /** Returns an item's coefficients of the row's residue. */
    private Complex[] fold(WorkItem item, int residue) {
        Complex[] values = new Complex[RADIX];
        for (int i = 0; i < RADIX; i++) {
            values[i] = Complex.ZERO;
        }
        for (int block = 0; block <= (rows.width() - 1) / SIZE; block++) {
            Complex power = tables.power(residue, block);
            for (int i = 0; i < RADIX; i++) {
                int x = block * SIZE + i * ITEMS + item.localX();
                float value = rows.get(Math.min(x, rows.width() - 1), item.y(), item.z());
                values[i] = values[i].plusProduct(power, x < rows.width() ? value : 0);
            }
        }
        return values;
    }

    /** Adds a residue's share to each block of the result. */
    private void unfold(WorkItem item, int residue, Complex[] values) {
        int last = Math.floorDiv(first + target.width() - 1, SIZE);
        for (int block = Math.floorDiv(first, SIZE); block <= last; block++) {
            Complex power = tables.power(residue, block);
            for (int i = 0; i < RADIX; i++) {
                int x = block * SIZE - first + i * ITEMS + item.localX();
                if (x >= 0 && x < target.width()) {
                    float sum = Math.fma(values[i].re(), power.re(), target.get(x, item.y(), item.z()));
                    target.set(x, item.y(), item.z(), Math.fma(values[i].im(), power.im(), sum));
                }
            }
        }
    }
}
