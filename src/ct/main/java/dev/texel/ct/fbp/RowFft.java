package dev.texel.ct.fbp;

import static dev.texel.ct.fbp.FftTables.RADIX;
import static dev.texel.ct.fbp.FftTables.SIZE;

import dev.texel.kernel.WorkItem;

/**
 * An item's share of a convolution by {@linkplain FftTables FFT}. A work-group transforms one residue of a row in three
 * passes of radix 8. Each item keeps 8 numbers in registers, and trades them through local memory between the passes.
 * The inverse undoes the passes one by one, so the frequencies are never put in order.
 */
final class RowFft {
    static final int ITEMS = SIZE / RADIX;

    /** The residues whose results local memory holds at once. With more, fewer groups would fit a GPU's processor. */
    static final int HELD = 2;

    /** A gap after each 8 numbers spreads a GPU's items over the banks of local memory. */
    private static final int CELLS = SIZE + SIZE / RADIX;

    private final FftTables tables;
    private final WorkItem item;
    private final float[] re;
    private final float[] im;

    /** Takes the group's local memory. */
    RowFft(FftTables tables, WorkItem item) {
        this.tables = tables;
        this.item = item;
        re = item.localFloats(HELD * CELLS);
        im = item.localFloats(HELD * CELLS);
    }

    /** Convolves a residue, and holds the result. Of its coefficients, item t has those at t, t + 64, and so on. */
    void convolve(int residue, Complex[] values) {
        int self = item.localX();
        int high = self >> 3;
        int low = self & (RADIX - 1);
        int first = (residue & (HELD - 1)) * CELLS;
        Cells outer = new Cells(first + self + high, ITEMS + RADIX);
        Cells middle = new Cells(first + high * (ITEMS + RADIX) + low, RADIX + 1);
        Cells inner = new Cells(first + self * (RADIX + 1), 1);

        forward(values, tables.twiddles(residue, 1));
        trade(values, outer, middle);
        forward(values, tables.twiddles(residue, RADIX + high));
        trade(values, middle, inner);
        Complex[] last = tables.twiddles(residue, ITEMS + self);
        forward(values, last);
        for (int i = 0; i < RADIX; i++) {
            values[i] = values[i].times(tables.gain(residue, self, i));
        }
        inverse(values, last);
        trade(values, inner, middle);
        inverse(values, tables.twiddles(residue, RADIX + high));
        trade(values, middle, outer);
        inverse(values, tables.twiddles(residue, 1));
        store(values, outer);
    }

    /** Returns one of this item's 8 coefficients of a result that is held: of the first, the second, and so on. */
    Complex result(int held, int which) {
        int cell = held * CELLS + which * (ITEMS + RADIX) + item.localX() + (item.localX() >> 3);
        return new Complex(re[cell], im[cell]);
    }

    /** The places in local memory that are an item's own during one pass. */
    private record Cells(int first, int step) {}

    /** An item writes only the cells that it read last, so one barrier is enough. */
    private void trade(Complex[] values, Cells given, Cells taken) {
        store(values, given);
        item.barrier();
        for (int i = 0; i < RADIX; i++) {
            values[i] = new Complex(re[taken.first() + i * taken.step()], im[taken.first() + i * taken.step()]);
        }
    }

    private void store(Complex[] values, Cells cells) {
        for (int i = 0; i < RADIX; i++) {
            re[cells.first() + i * cells.step()] = values[i].re();
            im[cells.first() + i * cells.step()] = values[i].im();
        }
    }

    private static void forward(Complex[] values, Complex[] twiddles) {
        for (int half = RADIX / 2; half >= 1; half /= 2) {
            for (int i = 0; i < RADIX; i++) {
                if ((i & half) == 0) {
                    Complex sum = values[i].plusProduct(values[i + half], twiddles[(RADIX + i) / (2 * half)]);
                    values[i + half] = values[i].reflect(sum);
                    values[i] = sum;
                }
            }
        }
    }

    /** Leaves the values 8 times too large, which the gains allow for. */
    private static void inverse(Complex[] values, Complex[] twiddles) {
        for (int half = 1; half < RADIX; half *= 2) {
            for (int i = 0; i < RADIX; i++) {
                if ((i & half) == 0) {
                    Complex difference = values[i].minus(values[i + half]);
                    values[i] = values[i].plus(values[i + half]);
                    values[i + half] = difference.timesConjugate(twiddles[(RADIX + i) / (2 * half)]);
                }
            }
        }
    }
}
