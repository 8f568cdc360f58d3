package dev.texel.zarr.write;

import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.zarr.array.Json;
import dev.texel.zarr.array.StoreFolder;
import dev.texel.zarr.array.ZarrArray;
import dev.texel.zarr.ome.ArrayAxes;
import dev.texel.zarr.ome.Frames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Where each pixel of a dataset goes. It follows from the header and the user's choices alone, so every process finds
 * the same. Pages and positions are the images of a collection, and the channels within a pixel lie along c.
 */
record Layout(Header header, StoreEncoding encoding, List<Level> levels) {
    private static final Size CHUNK_OF_A_PICTURE = Size.of(512, 512, 1);
    private static final Size CHUNK_OF_A_VOLUME = Size.of(128, 128, 32);
    private static final int MOST_CHUNK_BYTES = 1 << 30;
    private static final int MOST_CHUNKS_IN_A_SHARD = 4096;

    /** A shard is computed whole, so it is small; but a large dataset's are larger, to keep its files few. */
    private static final double SMALL_SHARD_BYTES = 1 << 25;

    private static final double LARGE_SHARD_BYTES = 1 << 27;
    private static final double FEW_SHARDS = 4096;

    /** The pyramid ends with a level that a viewer can show at a glance. */
    private static final int SMALL_SIDE = 256;

    private static final int MOST_LEVELS = 24;

    static Layout of(Header header, StoreEncoding encoding) throws IOException {
        Size full = header.size();
        double[] spacing = header.geometry().map(Geometry::spacing).orElse(new double[] {1, 1, 1});
        List<Level> levels = new ArrayList<>();
        Size shrinkage = Size.of(1, 1, 1);
        while (true) {
            Size count = Level.count(full, shrinkage);
            Size size = new Size(Math.max(full.dimensions(), 2), count.width(), count.height(), count.depth());
            levels.add(level(header, encoding, size, shrinkage));
            boolean small = Math.max(size.width(), size.height()) <= SMALL_SIDE;
            if (small || levels.size() == Math.min(encoding.levels(), MOST_LEVELS)) {
                return new Layout(header, encoding, List.copyOf(levels));
            }
            // Of z's step and its double, the one that is nearer to the next level's pixels is taken.
            double pixel = Math.max(spacing[0] * shrinkage.width(), spacing[1] * shrinkage.height());
            boolean thin = spacing[2] * shrinkage.depth() < Math.sqrt(2) * pixel;
            shrinkage = Size.of(
                    shrinkage.width() * (size.width() > 1 ? 2 : 1),
                    shrinkage.height() * (size.height() > 1 ? 2 : 1),
                    shrinkage.depth() * (size.depth() > 1 && thin ? 2 : 1));
        }
    }

    private static Level level(Header header, StoreEncoding encoding, Size size, Size shrinkage) throws IOException {
        Size asked = encoding.chunk().orElse(size.depth() > 1 ? CHUNK_OF_A_VOLUME : CHUNK_OF_A_PICTURE);
        Size chunk = Size.of(
                Math.min(asked.width(), size.width()),
                Math.min(asked.height(), size.height()),
                Math.min(asked.depth(), size.depth()));
        double chunkBytes = Header.of(header.format(), chunk).bytes();
        if (chunkBytes > MOST_CHUNK_BYTES) {
            throw new IOException(
                    "a chunk of %s would take %,.0f bytes, but the most is 1 GiB".formatted(chunk, chunkBytes));
        }
        double shardBytes = Math.clamp(header.bytes() / FEW_SHARDS, SMALL_SHARD_BYTES, LARGE_SHARD_BYTES);
        int room = encoding.sharded() ? (int) Math.clamp(shardBytes / chunkBytes, 1, MOST_CHUNKS_IN_A_SHARD) : 1;
        // Whole rows come first, and then whole planes, since most inputs are read fastest so.
        Size needed = Level.count(size, chunk);
        int across = evenShare(needed.width(), room);
        int down = evenShare(needed.height(), room / across);
        int deep = evenShare(needed.depth(), room / across / down);
        Size unit = Size.of(across * chunk.width(), down * chunk.height(), deep * chunk.depth());
        return new Level(size, header.frames(), chunk, unit, shrinkage);
    }

    /** Returns the size of the fewest equal parts that are no larger than a limit. */
    private static int evenShare(int count, int most) {
        return Math.ceilDiv(count, Math.ceilDiv(count, most));
    }

    int images() {
        return header.length(Dimension.PAGE) * header.length(Dimension.POSITION);
    }

    /** Returns the way from the store's root to an image, which is empty or ends with a slash. */
    String folderOf(int image) {
        return images() == 1 ? "" : image + "/";
    }

    int samples() {
        return header.format().channels();
    }

    /** Returns the arrays' axes, in the order that OME demands. */
    String letters() {
        return (header.has(Dimension.TIME) ? "T" : "")
                + (header.has(Dimension.CHANNEL) || samples() > 1 ? "C" : "")
                + (header.size().dimensions() == 3 ? "ZYX" : "YX");
    }

    /** Returns those of five values, for t, c, z, y and x, whose axes the arrays have. */
    <T> List<T> alongAxes(List<T> all) {
        return letters()
                .chars()
                .mapToObj(letter -> all.get("TCZYX".indexOf(letter)))
                .toList();
    }

    /** Returns the path of a unit's file from the store's root. */
    String key(int level, long unit) {
        Level cut = levels.get(level);
        int frame = cut.frame(unit);
        Region region = cut.region(unit);
        List<Integer> place = alongAxes(List.of(
                header.index(frame, Dimension.TIME),
                header.index(frame, Dimension.CHANNEL),
                region.z() / cut.unit().depth(),
                region.y() / cut.unit().height(),
                region.x() / cut.unit().width()));
        return folderOf(frame / (header.frames() / images()))
                + level
                + (encoding.sharded() ? "/c/" : "/")
                + place.stream().map(String::valueOf).collect(Collectors.joining("/"));
    }

    /** Returns a level's pixels, from its files. */
    Frames frames(StoreFolder root, int level, boolean shared) {
        // No array is described before the store is whole, so the marker stands for it.
        Json description = Json.of(Draft.MARKER, ArrayMetadata.of(this, level));
        List<ZarrArray> arrays = IntStream.range(0, images())
                .mapToObj(image -> new ZarrArray(
                        new StoreFolder(root.root(), folderOf(image) + level + "/"),
                        description,
                        "; delete that file, and resume to compute it again"))
                .toList();
        return new Frames(
                header.withSize(levels.get(level).size()), new ArrayAxes(letters(), samples()), arrays, shared);
    }
}
