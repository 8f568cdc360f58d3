package dev.texel.ct.fbp;

import static dev.texel.ct.fbp.FftTables.RADIX;
import static dev.texel.ct.fbp.FftTables.SIZE;
import static dev.texel.ct.fbp.FftTables.SIZE_BITS;
import static dev.texel.ct.fbp.RowFft.HELD;
import static dev.texel.ct.fbp.RowFft.ITEMS;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.kernel.Task;
import dev.texel.kernel.WorkItem;
import dev.texel.ops.Operation;
import java.util.function.IntToDoubleFunction;

/**
 * Convolves each row with a symmetric kernel of any length, in a work-group of its own.
 *
 * @param first the row's column at which the target starts
 * @param top the row of {@code rows} at which it starts
 */
public record RowFilter(FftTables tables, Continuation beyond, Image rows, Image target, int first, int top) {
    /**
     * Returns the filtered rows of a volume of floats, from one column up to another. Both may lie outside.
     *
     * @param margin how many more times each page's first and last row are given
     */
    public static Operation of(Source source, IntToDoubleFunction kernel, int from, int to, int margin) {
        Size size = source.header().size();
        int width = size.width();
        int reach = Math.max(0, Math.max(-from, to - width));
        FftTables tables = FftTables.of(kernel, width + reach - 1);
        Continuation beyond = Continuation.of(kernel, width, reach);
        Header result = source.header().withSize(Size.of(to - from, size.height() + 2 * margin, size.depth()));
        return Operation.ofTasks("filter", result, (chunk, target) -> {
            Region part = chunk.region();
            int top = Math.clamp(part.y() - margin, 0, size.height() - 1);
            int bottom = Math.clamp(part.y() + part.height() - margin, top + 1, size.height());
            Image rows =
                    chunk.image(source, chunk.frame(), new Region(0, top, part.z(), width, bottom - top, part.depth()));
            return new RowFilter(tables, beyond, rows, target, from + part.x(), part.y() - margin - top).task();
        });
    }

    private Task task() {
        Size grid = Size.of(ITEMS, target.height(), target.depth());
        return WorkItem.forEach(grid, Size.of(ITEMS, 1, 1), this::filter);
    }

    private void filter(WorkItem item) {
        RowFft fft = new RowFft(tables, item);
        for (int residue = 0; residue < tables.residues(); residue++) {
            fft.convolve(residue, fold(item, residue));
            int earliest = residue & -HELD;
            if (earliest + HELD - 1 == residue || residue == tables.residues() - 1) {
                unfold(item, fft, earliest);
            }
        }
    }

    private int row(WorkItem item) {
        return Math.min(Math.max(top + item.y(), 0), rows.height() - 1);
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
                float value = rows.get(Math.min(x, rows.width() - 1), row(item), item.z());
                values[i] = values[i].plusProduct(power, x < rows.width() ? value : 0);
            }
        }
        return values;
    }

    /**
     * Adds the residues that are held, from this one on, to the result. An item keeps to the columns that equal its number
     * modulo 64, so it needs no other's coefficients or sums.
     */
    private void unfold(WorkItem item, RowFft fft, int earliest) {
        Continuation.End left = end(item, 0, beyond.baseline());
        Continuation.End right = end(item, rows.width() - 1, rows.width() - 1 - beyond.baseline());
        for (int block = first >> SIZE_BITS; block <= (first + target.width() - 1) >> SIZE_BITS; block++) {
            Complex[] powers = new Complex[HELD];
            for (int held = 0; held < HELD; held++) {
                Complex power = tables.power(Math.min(earliest + held, tables.residues() - 1), block);
                powers[held] = power.times(earliest + held < tables.residues() ? 1 : 0);
            }
            for (int i = 0; i < RADIX; i++) {
                int wanted = block * SIZE - first + i * ITEMS + item.localX();
                // The clamp lets the host prove the indices in range.
                int x = Math.min(Math.max(wanted, 0), target.width() - 1);
                if (x == wanted) {
                    float sum = earliest == 0 ? beyond.at(left, right, first + x) : target.get(x, item.y(), item.z());
                    for (int held = 0; held < HELD; held++) {
                        Complex value = fft.result(held, i);
                        sum = Math.fma(value.re(), powers[held].re(), Math.fma(value.im(), powers[held].im(), sum));
                    }
                    target.set(x, item.y(), item.z(), sum);
                }
            }
        }
    }

    private Continuation.End end(WorkItem item, int last, int inner) {
        return beyond.end(rows.get(last, row(item), item.z()), rows.get(inner, row(item), item.z()));
    }
}
