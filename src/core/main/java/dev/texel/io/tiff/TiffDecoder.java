package dev.texel.io.tiff;

import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.texel.data.Component;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.ParallelIo;
import dev.texel.io.spi.RawPlanes;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Reads regions of a dataset whose planes are the pages of TIFF files. */
final class TiffDecoder implements Decoder {
    /** A page's lists of strips can be long, so only those of recent pages are kept. */
    private static final int CACHED_PAGES = 256;

    private final Header header;
    private final TiffFiles files;
    private final TiffPage first;
    private final PlaneFinder planes;
    private final Map<TiffPlane, TiffPage> pages = Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<TiffPlane, TiffPage> eldest) {
            return size() > CACHED_PAGES;
        }
    });

    /** Finds a frame's slice. One that was never stored is zeros. */
    interface PlaneFinder {
        Optional<TiffPlane> find(int frame, int z) throws IOException;
    }

    /** All pages must be like the first. If they are uint16 and the header int16, they hold the values plus 32,768. */
    TiffDecoder(Header header, TiffFiles files, TiffPage first, PlaneFinder planes) {
        this.header = header;
        this.files = files;
        this.first = first;
        this.planes = planes;
    }

    @Override
    public Header header() {
        return header;
    }

    @Override
    public Size blockSize() {
        return first.rawStart(TiffPlane.ALL_SAMPLES).isPresent() ? Size.of(1) : first.blockSize();
    }

    @Override
    public void read(int frame, Region region, PackedPixels target) throws IOException {
        Region area = new Region(region.x(), region.y(), 0, region.width(), region.height(), 1);
        forEach(region.depth(), z -> {
            PackedPixels slice = target.slice(z, region.depth());
            Optional<TiffPlane> plane = planes.find(frame, region.z() + z);
            if (plane.isEmpty()) {
                slice.memory().fill((byte) 0);
            } else {
                files.read(plane.get().file(), input -> readPlane(input, plane.get(), area, slice));
            }
        });
    }

    /** Unpacking is shared among the cores. Plain reads are not, since a disk likes them in order. */
    private void forEach(int count, ParallelIo.PartAction action) throws IOException {
        if (first.isUnpacked() || count == 1) {
            for (int index = 0; index < count; index++) {
                action.process(index);
            }
        } else {
            ParallelIo.forEach(count, action);
        }
    }

    private PackedPixels readPlane(InputFile input, TiffPlane plane, Region area, PackedPixels slice)
            throws IOException {
        TiffPage page = page(input, plane);
        OptionalLong start = page.rawStart(plane.sample());
        if (start.isPresent()) {
            new RawPlanes(header, page.order, (_, _) -> start.getAsLong() + plane.shift(), input).read(0, area, slice);
        } else {
            Region stored = page.stored(area);
            int left = stored.x() / page.blockWidth;
            int top = stored.y() / page.blockHeight;
            int across = (stored.x() + stored.width() - 1) / page.blockWidth - left + 1;
            int down = (stored.y() + stored.height() - 1) / page.blockHeight - top + 1;
            forEach(across * down, index -> {
                int block = (top + index / across) * page.across + left + index % across;
                new TiffBlock(page, plane, block).read(input, stored, slice);
            });
        }
        if (header.format().component() == Component.INT16 && page.colours.stored() == Component.UINT16) {
            flipSignBits(slice.memory());
        }
        return slice;
    }

    private static void flipSignBits(MemorySegment shorts) {
        for (long at = 0; at < shorts.byteSize(); at += Short.BYTES) {
            shorts.set(JAVA_SHORT_UNALIGNED, at, (short) (shorts.get(JAVA_SHORT_UNALIGNED, at) ^ Short.MIN_VALUE));
        }
    }

    private TiffPage page(InputFile input, TiffPlane plane) throws IOException {
        TiffPlane key = new TiffPlane(plane.file(), plane.directory(), 0, TiffPlane.ALL_SAMPLES);
        TiffPage page = pages.get(key);
        if (page == null) {
            page = new TiffPage(TiffDirectory.first(input).at(plane.directory()), first.colours.isShown());
            if (!page.size().equals(first.size())
                    || page.colours.component() != first.colours.component()
                    || page.colours.channels() != first.colours.channels()) {
                throw input.bad("the page at byte %,d differs in size or type from the rest of its image"
                        .formatted(page.position));
            }
            pages.put(key, page);
        }
        return page;
    }
}
