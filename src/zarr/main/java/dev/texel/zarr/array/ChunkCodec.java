package dev.texel.zarr.array;

import dev.texel.zarr.codec.BytesCodec;
import dev.texel.zarr.codec.StoredBytes;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.concurrent.Semaphore;

/** The way from a chunk's stored bytes to its elements. */
interface ChunkCodec {
    /** The longest Java array. */
    int MOST_BYTES = Integer.MAX_VALUE - 8;

    /** Fills a window, which counts from the chunk's corner. If the work is shared, all cores do it. */
    void read(StoredBytes stored, Window window, boolean shared) throws IOException;

    /** Does the same with bytes that are in memory, and that it may change. */
    default void read(byte[] unpacked, Window window, boolean shared) throws IOException {
        read(StoredBytes.of(unpacked), window, shared);
    }

    /** Returns the shape of what is decoded whole. */
    int[] blockShape();

    /** Returns a number of bytes that no sound chunk passes. */
    double mostBytes();

    /** Elements that lie end to end, with the last axis the fastest. */
    final class Plain implements ChunkCodec {
        private final int[] shape;
        private final int elementBytes;
        private final ByteOrder order;

        Plain(int[] shape, int elementBytes, ByteOrder order) {
            this.shape = shape;
            this.elementBytes = elementBytes;
            this.order = order;
        }

        @Override
        public void read(StoredBytes stored, Window window, boolean shared) throws IOException {
            requireSize(stored.size());
            long[] steps = Window.stepsOf(shape, elementBytes);
            copy(stored.read(window.first(steps), (int) window.span(steps)), 0, window, steps);
        }

        @Override
        public void read(byte[] unpacked, Window window, boolean shared) throws IOException {
            requireSize(unpacked.length);
            long[] steps = Window.stepsOf(shape, elementBytes);
            copy(unpacked, window.first(steps), window, steps);
        }

        private void requireSize(long size) throws IOException {
            if (size != (long) mostBytes()) {
                throw new IOException("it holds %,d bytes, but its shape needs %,.0f".formatted(size, mostBytes()));
            }
        }

        private void copy(byte[] bytes, long first, Window window, long[] steps) {
            MemorySegment elements = MemorySegment.ofArray(bytes);
            Window.reorder(elements, elementBytes, order);
            window.copyFrom(elements, first, steps);
        }

        @Override
        public int[] blockShape() {
            return shape;
        }

        @Override
        public double mostBytes() {
            return Arrays.stream(shape).asDoubleStream().reduce(elementBytes, (a, b) -> a * b);
        }
    }

    /** A chunk that waits for its share of the heap, so that many cores do not unpack more large ones than fit. */
    record Rationed(ChunkCodec inner) implements ChunkCodec {
        private static final int MIB = 1 << 20;
        private static final int ALL = Math.clamp(Runtime.getRuntime().maxMemory() / 2 / MIB, 1, Integer.MAX_VALUE);
        private static final Semaphore FREE = new Semaphore(ALL, /* fair= */ true);

        @Override
        public void read(StoredBytes stored, Window window, boolean shared) throws IOException {
            int share = (int) Math.min((stored.size() + inner.mostBytes()) / MIB, ALL);
            FREE.acquireUninterruptibly(share);
            try {
                inner.read(stored, window, shared);
            } finally {
                FREE.release(share);
            }
        }

        @Override
        public int[] blockShape() {
            return inner.blockShape();
        }

        @Override
        public double mostBytes() {
            return inner.mostBytes();
        }
    }

    /** A chunk whose axes are stored in another order. */
    final class Transposed implements ChunkCodec {
        private final int[] order;
        private final ChunkCodec inner;

        Transposed(int[] order, ChunkCodec inner) {
            this.order = order;
            this.inner = inner;
        }

        @Override
        public void read(StoredBytes stored, Window window, boolean shared) throws IOException {
            inner.read(stored, window.transposed(order), shared);
        }

        @Override
        public int[] blockShape() {
            int[] stored = inner.blockShape();
            int[] shape = new int[order.length];
            for (int i = 0; i < order.length; i++) {
                shape[order[i]] = stored[i];
            }
            return shape;
        }

        @Override
        public double mostBytes() {
            return inner.mostBytes();
        }
    }

    /** A chunk whose bytes must be unpacked first. */
    record Packed(BytesCodec codec, ChunkCodec inner) implements ChunkCodec {
        @Override
        public void read(StoredBytes stored, Window window, boolean shared) throws IOException {
            if (stored.size() > Math.min(mostBytes(), MOST_BYTES)) {
                throw new IOException(
                        "it has %,d bytes, which is far more than its shape holds".formatted(stored.size()));
            }
            read(stored.read(0, (int) stored.size()), window, shared);
        }

        @Override
        public void read(byte[] packed, Window window, boolean shared) throws IOException {
            inner.read(codec.decode(packed, (int) Math.min(inner.mostBytes(), MOST_BYTES)), window, shared);
        }

        @Override
        public int[] blockShape() {
            return inner.blockShape();
        }

        /** Noise grows a little when it is packed. */
        @Override
        public double mostBytes() {
            return inner.mostBytes() * 1.25 + 4096;
        }
    }
}
