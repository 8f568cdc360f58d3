package dev.texel.zarr.array;

import dev.texel.zarr.codec.StoredBytes;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/** A chunk that holds smaller ones, and an index of their places. Only those that are needed are read. */
final class Shard implements ChunkCodec {
    private final int[] innerShape;
    private final long[] indexSteps;
    private final ChunkCodec inner;
    private final ShardIndex index;
    private final long fill;

    /** @param grid the number of inner chunks along each axis */
    Shard(int[] grid, int[] innerShape, ChunkCodec inner, ShardIndex index, long fill) {
        this.innerShape = innerShape;
        this.indexSteps = Window.stepsOf(grid, 1);
        this.inner = inner;
        this.index = index;
        this.fill = fill;
    }

    @Override
    public void read(StoredBytes stored, Window window, boolean shared) throws IOException {
        ByteBuffer entries = index.read(stored);
        window.forEachBlock(innerShape, shared, (block, part) -> {
            long number = IntStream.range(0, block.length)
                    .mapToLong(i -> block[i] * indexSteps[i])
                    .sum();
            try {
                Optional<StoredBytes> chunk = ShardIndex.find(entries, (int) number, stored);
                if (chunk.isPresent()) {
                    inner.read(chunk.get(), part, shared);
                } else {
                    part.fill(fill);
                }
            } catch (IOException e) {
                throw new IOException(
                        "in its inner chunk %s, %s".formatted(Arrays.toString(block), ZarrArray.reason(e)), e);
            }
        });
    }

    @Override
    public int[] blockShape() {
        return inner.blockShape();
    }

    @Override
    public double mostBytes() {
        return index.chunks() * inner.mostBytes() + index.bytes();
    }
}
