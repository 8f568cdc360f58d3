package dev.texel.zarr.ome;

import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.zarr.array.ZarrArray;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;

/**
 * The pixels of a dataset that lies in one or more arrays of one shape.
 *
 * @param arrays each of which has an equal share of the frames, in order
 * @param shared whether all cores decode the chunks of one read
 */
public record Frames(Header header, ArrayAxes axes, List<ZarrArray> arrays, boolean shared) implements Source {
    @Override
    public Size blockSize() {
        Size block = axes.size(arrays.getFirst().blockShape());
        Size size = header.size();
        return new Size(
                size.dimensions(),
                Math.min(block.width(), size.width()),
                Math.min(block.height(), size.height()),
                Math.min(block.depth(), size.depth()));
    }

    @Override
    public void read(int frame, Region region, Image target) {
        target.overwrite(memory -> {
            try {
                read(frame, region, memory);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    void read(int frame, Region region, MemorySegment target) throws IOException {
        ZarrArray array = arrays.get(frame / (header.frames() / arrays.size()));
        if (header.format().channels() == 3) {
            target.fill((byte) 0); // the fourth, which memory has
        }
        array.read(axes.window(header, frame, region, target), shared);
        if (array.type().name().equals("uint64")) {
            requireSigned(target);
        }
    }

    private static void requireSigned(MemorySegment longs) throws IOException {
        for (long at = 0; at < longs.byteSize(); at += Long.BYTES) {
            long value = longs.get(ValueLayout.JAVA_LONG_UNALIGNED, at);
            if (value < 0) {
                throw new IOException(
                        "uint64 is read as int64, which cannot hold the value " + Long.toUnsignedString(value));
            }
        }
    }
}
