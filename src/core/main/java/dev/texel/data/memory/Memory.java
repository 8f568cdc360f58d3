package dev.texel.data.memory;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import dev.texel.data.Data;
import dev.texel.data.Format;
import dev.texel.data.Size;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.lang.ref.Reference;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * A grid of equal elements: the pixels of an image, or the one row of a buffer. On the host the rows lie end to end.
 *
 * <p>The accessors are the compiler's intrinsics, and all that a kernel can do to memory. Each names an element and a
 * {@code part} of it, counted in units of the type accessed; narrow parts are read unsigned. They do not check their
 * coordinates: callers do, with {@link #checkIndex}, unless an address mode has brought them into range.
 */
public final class Memory {
    private static final VarHandle OF_DATA = InternalAccess.field(Data.class, "memory", Memory.class);
    private static final VarHandle ATOMIC_INT = JAVA_INT.varHandle();
    private static final VarHandle ATOMIC_LONG = JAVA_LONG.varHandle();

    @Specialized
    private final int elementBytes;

    private final Format format;
    private final long width;
    private final int height;
    private final int depth;
    private final ElementRange whole;
    private final Residency residency;
    private final @Nullable Packing packing;

    /** The bytes of someone else's that this wraps or unpacks. */
    private final @Nullable MemorySegment borrowed;

    private volatile @Nullable Origin origin;
    private volatile @Nullable LongFunction<String> elementNames;

    /** Keeps elements in someone else's bytes, laid out otherwise than a memory's. The JVM's accessors go through it. */
    public interface Packing {
        MemorySegment bytes();

        /** Returns some bytes of an element, from its byte {@code offset} on. Fewer than 4 are read unsigned. */
        long load(long element, int offset, int bytes);

        void store(long element, int offset, int bytes, long value);

        /** Copies all elements into a memory's layout. */
        void unpack(MemorySegment target);
    }

    /**
     * Marks a memory as a view of data that another runtime moves to its devices.
     *
     * @param owner that runtime's object, or null if only the address tells which it is
     */
    public record Origin(@Nullable Object owner) {}

    /** Makes zeroed memory, or a view of {@code wrapped}, which must be native and of exactly this size. */
    public Memory(Format format, long width, int height, int depth, @Nullable MemorySegment wrapped) {
        this(format, width, height, depth, wrapped, null);
    }

    /** Makes a view of packed elements. Its raw contents are unpacked for each reader, and cannot be written. */
    public Memory(Format format, Size size, Packing packing) {
        this(format, size.width(), size.height(), size.depth(), null, packing);
    }

    private Memory(
            Format format,
            long width,
            int height,
            int depth,
            @Nullable MemorySegment wrapped,
            @Nullable Packing packing) {
        this.packing = packing;
        this.borrowed = packing != null ? packing.bytes() : wrapped;
        this.format = format;
        this.elementBytes = format.pixelBytes();
        this.width = width;
        this.height = height;
        this.depth = depth;
        this.whole = new ElementRange(0, 0, 0, width, height, depth);
        if ((double) elementBytes * width * height * depth > 0x1p56) {
            throw new IllegalArgumentException("%d x %d x %d elements of %d bytes are more than any machine holds"
                    .formatted(width, height, depth, elementBytes));
        }
        long bytes = whole.elements() * elementBytes;
        if (wrapped != null) {
            requireWrappable(wrapped, bytes);
        }
        this.residency = new Residency(bytes, whole, wrapped, packing);
        Reclaimer.register(this, residency);
    }

    private static void requireWrappable(MemorySegment segment, long bytes) {
        if (!segment.isNative()) {
            throw new IllegalArgumentException("only native memory can be wrapped: copy heap data in instead");
        }
        if (segment.byteSize() != bytes) {
            throw new IllegalArgumentException(
                    "the segment has %,d bytes, but the data takes %,d".formatted(segment.byteSize(), bytes));
        }
        if (!segment.isAccessibleBy(Thread.ofVirtual().unstarted(() -> {}))) {
            throw new IllegalArgumentException(
                    "the segment is confined to one thread, and kernels run on many: use Arena.ofShared()");
        }
    }

    /** Returns the memory of an image or buffer. Not for use in kernels. */
    public static Memory of(Data data) {
        return (Memory) OF_DATA.get(data);
    }

    public Format format() {
        return format;
    }

    public int elementBytes() {
        return elementBytes;
    }

    public long width() {
        return width;
    }

    public int height() {
        return height;
    }

    public int depth() {
        return depth;
    }

    public ElementRange whole() {
        return whole;
    }

    public long bytes() {
        return whole.elements() * elementBytes;
    }

    /** Returns the state of this memory's copies. Keep the memory reachable for as long as you use its bytes. */
    public Residency residency() {
        return residency;
    }

    /** Returns the bytes of someone else's that this is a view of, if it is one. */
    public @Nullable MemorySegment borrowed() {
        return borrowed;
    }

    public boolean isPacked() {
        return packing != null;
    }

    public @Nullable Origin origin() {
        return origin;
    }

    public void setOrigin(Origin origin) {
        this.origin = origin;
    }

    /** Returns what reports call each element, if the user does not know the elements by their positions. */
    public @Nullable LongFunction<String> elementNames() {
        return elementNames;
    }

    public void setElementNames(LongFunction<String> names) {
        this.elementNames = names;
    }

    /** Tells whether a write to one of two memories can change the other. It allocates nothing. */
    public boolean overlaps(Memory other) {
        MemorySegment theirs = other.borrowed;
        return equals(other)
                || (borrowed != null
                        && theirs != null
                        && borrowed.address() < theirs.address() + theirs.byteSize()
                        && theirs.address() < borrowed.address() + borrowed.byteSize());
    }

    /** Returns {@code index}, or throws on any device if it is outside {@code 0..size-1}. */
    public static int checkIndex(int index, int size) {
        return (int) checkIndex((long) index, (long) size);
    }

    /** Returns {@code index}, or throws on any device if it is outside {@code 0..size-1}. */
    public static long checkIndex(long index, long size) {
        if (index < 0 || index >= size) {
            throw outOfRange(index, size);
        }
        return index;
    }

    /** Builds the error that every device gives for a bad index. */
    public static IndexOutOfBoundsException outOfRange(long index, long size) {
        return new IndexOutOfBoundsException("index " + index + " is out of range for size " + size);
    }

    /** Declares that the reads that follow are a texture's, so that the same task must not write this memory. */
    public void noteSampled() {
        AccessObserver observer = AccessObserver.current();
        if (observer != null) {
            observer.sampling(this);
        }
    }

    public int getByte(long x, int y, int z, int part) {
        return (int) load(element(x, y, z), part, Byte.BYTES);
    }

    public int getShort(long x, int y, int z, int part) {
        return (int) load(element(x, y, z), part, Short.BYTES);
    }

    public int getInt(long x, int y, int z, int part) {
        return (int) load(element(x, y, z), part, Integer.BYTES);
    }

    public long getLong(long x, int y, int z, int part) {
        return load(element(x, y, z), part, Long.BYTES);
    }

    public void putByte(long x, int y, int z, int part, int value) {
        store(element(x, y, z), part, Byte.BYTES, value);
    }

    public void putShort(long x, int y, int z, int part, int value) {
        store(element(x, y, z), part, Short.BYTES, value);
    }

    public void putInt(long x, int y, int z, int part, int value) {
        store(element(x, y, z), part, Integer.BYTES, value);
    }

    public void putLong(long x, int y, int z, int part, long value) {
        store(element(x, y, z), part, Long.BYTES, value);
    }

    /** Adds atomically to an element of a row of ints. */
    public void addInt(long x, int value) {
        add(x, Integer.BYTES, value);
    }

    /** Adds atomically to an element of a row of longs. */
    public void addLong(long x, long value) {
        add(x, Long.BYTES, value);
    }

    /**
     * Returns one channel of an element as an unsigned number of {@code bytes} bytes: 1, 2 or 4. Channels that share a
     * word are read with one load, which the compiler then makes once for all of them.
     */
    public int getChannel(long x, int y, int z, int channel, int bytes) {
        if (bytes == 4) {
            return getInt(x, y, z, channel);
        }
        int offset = channel * bytes;
        int mask = (1 << (8 * bytes)) - 1;
        if (elementBytes % 4 == 0) {
            return (getInt(x, y, z, offset >> 2) >>> (8 * (offset & 3))) & mask;
        }
        if (elementBytes % 2 == 0) {
            return (getShort(x, y, z, offset >> 1) >>> (8 * (offset & 1))) & mask;
        }
        return getByte(x, y, z, channel);
    }

    /** Returns an element's position in row-major order. */
    public long element(long x, int y, int z) {
        return ((long) z * height + y) * width + x;
    }

    private long load(long element, int part, int bytes) {
        return packing != null
                ? packing.load(element, part * bytes, bytes)
                : loadResident(element, part * bytes, bytes);
    }

    private long loadResident(long element, int offsetInElement, int bytes) {
        try {
            AccessObserver observer = AccessObserver.current();
            var from = observer != null ? observer.reading(this, element) : residency.forReading();
            long offset = element * elementBytes + offsetInElement;
            return switch (bytes) {
                case 1 -> from.get(JAVA_BYTE, offset) & 0xff;
                case 2 -> from.get(JAVA_SHORT_UNALIGNED, offset) & 0xffff;
                case 4 -> from.get(JAVA_INT_UNALIGNED, offset);
                default -> from.get(JAVA_LONG_UNALIGNED, offset);
            };
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    private void store(long element, int part, int bytes, long value) {
        if (packing != null) {
            packing.store(element, part * bytes, bytes, value);
            return;
        }
        try {
            AccessObserver observer = AccessObserver.current();
            var to = observer != null ? observer.writing(this, element) : residency.forWriting();
            long offset = element * elementBytes + (long) part * bytes;
            switch (bytes) {
                case 1 -> to.set(JAVA_BYTE, offset, (byte) value);
                case 2 -> to.set(JAVA_SHORT_UNALIGNED, offset, (short) value);
                case 4 -> to.set(JAVA_INT_UNALIGNED, offset, (int) value);
                default -> to.set(JAVA_LONG_UNALIGNED, offset, value);
            }
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    private void add(long element, int bytes, long value) {
        try {
            AccessObserver observer = AccessObserver.current();
            var to = observer != null ? observer.adding(this, element) : residency.forUpdating();
            if (bytes == Integer.BYTES) {
                int _ = (int) ATOMIC_INT.getAndAdd(to, element * bytes, (int) value);
            } else {
                long _ = (long) ATOMIC_LONG.getAndAdd(to, element * bytes, value);
            }
        } finally {
            Reference.reachabilityFence(this);
        }
    }
}
