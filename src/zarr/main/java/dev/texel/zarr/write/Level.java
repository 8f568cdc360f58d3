package dev.texel.zarr.write;

import dev.texel.data.Region;
import dev.texel.data.Size;
import java.util.ArrayList;
import java.util.List;

/**
 * One level of a pyramid, cut into units: the files, each of which is a shard or a chunk of one frame. They are
 * numbered along x, y and z, and then by frame.
 *
 * @param shrinkage how many pixels of the full size lie along each side of one of its own
 */
record Level(Size size, int frames, Size chunk, Size unit, Size shrinkage) {
    long units() {
        return Math.multiplyExact(grid().count(), frames);
    }

    private Size grid() {
        return count(size, unit);
    }

    /** Returns how many parts lie along each side of a whole. */
    static Size count(Size whole, Size part) {
        return Size.of(
                Math.ceilDiv(whole.width(), part.width()),
                Math.ceilDiv(whole.height(), part.height()),
                Math.ceilDiv(whole.depth(), part.depth()));
    }

    int frame(long number) {
        return (int) (number / grid().count());
    }

    Region region(long number) {
        return cell(size, unit, number % grid().count());
    }

    /** Returns one of the parts of a whole, cut off at its far sides. */
    static Region cell(Size whole, Size part, long index) {
        Size grid = count(whole, part);
        int x = (int) (index % grid.width()) * part.width();
        int y = (int) (index / grid.width() % grid.height()) * part.height();
        int z = (int) (index / grid.width() / grid.height()) * part.depth();
        return new Region(
                x,
                y,
                z,
                Math.min(part.width(), whole.width() - x),
                Math.min(part.height(), whole.height() - y),
                Math.min(part.depth(), whole.depth() - z));
    }

    /** Returns the units that a region touches. */
    List<Long> unitsIn(int frame, Region region) {
        Size grid = grid();
        List<Long> numbers = new ArrayList<>();
        for (long z = region.z() / unit.depth(); z * unit.depth() < region.z() + region.depth(); z++) {
            for (long y = region.y() / unit.height(); y * unit.height() < region.y() + region.height(); y++) {
                for (long x = region.x() / unit.width(); x * unit.width() < region.x() + region.width(); x++) {
                    numbers.add(frame * grid.count() + (z * grid.height() + y) * grid.width() + x);
                }
            }
        }
        return numbers;
    }
}
