package dev.texel.tornado;

import dev.texel.compiler.library.Replaces;
import dev.texel.data.Bytes;
import dev.texel.data.Component;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Ints;
import dev.texel.data.Longs;
import dev.texel.data.Shorts;
import uk.ac.manchester.tornado.api.types.HalfFloat;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoMemorySegment;

/**
 * What compiled kernels run in the place of the accessors of a {@link TornadoMemorySegment}. Each of TornadoVM's arrays
 * is plain Java around one, and each matrix, vector and image is plain Java around an array, so all compile as they
 * are. The views begin after the header, so its length is not needed.
 */
final class ArrayStandIns {
    private ArrayStandIns() {}

    @Replaces(TornadoMemorySegment.class)
    static float getFloatAtIndex(TornadoMemorySegment it, int index, int header) {
        return ((Floats) HostViews.numbers(it, Component.FLOAT32)).get(index);
    }

    @Replaces(TornadoMemorySegment.class)
    static void setAtIndex(TornadoMemorySegment it, int index, float value, int header) {
        ((Floats) HostViews.numbers(it, Component.FLOAT32)).set(index, value);
    }

    @Replaces(TornadoMemorySegment.class)
    static double getDoubleAtIndex(TornadoMemorySegment it, int index, int header) {
        return ((Doubles) HostViews.numbers(it, Component.FLOAT64)).get(index);
    }

    @Replaces(TornadoMemorySegment.class)
    static void setAtIndex(TornadoMemorySegment it, int index, double value, int header) {
        ((Doubles) HostViews.numbers(it, Component.FLOAT64)).set(index, value);
    }

    @Replaces(TornadoMemorySegment.class)
    static int getIntAtIndex(TornadoMemorySegment it, int index, int header) {
        return ((Ints) HostViews.numbers(it, Component.INT32)).get(index);
    }

    @Replaces(TornadoMemorySegment.class)
    static void setAtIndex(TornadoMemorySegment it, int index, int value, int header) {
        ((Ints) HostViews.numbers(it, Component.INT32)).set(index, value);
    }

    @Replaces(TornadoMemorySegment.class)
    static long getLongAtIndex(TornadoMemorySegment it, int index, int header) {
        return ((Longs) HostViews.numbers(it, Component.INT64)).get(index);
    }

    @Replaces(TornadoMemorySegment.class)
    static void setAtIndex(TornadoMemorySegment it, int index, long value, int header) {
        ((Longs) HostViews.numbers(it, Component.INT64)).set(index, value);
    }

    @Replaces(TornadoMemorySegment.class)
    static short getShortAtIndex(TornadoMemorySegment it, int index, int header) {
        return ((Shorts) HostViews.numbers(it, Component.INT16)).get(index);
    }

    @Replaces(TornadoMemorySegment.class)
    static void setAtIndex(TornadoMemorySegment it, int index, short value, int header) {
        ((Shorts) HostViews.numbers(it, Component.INT16)).set(index, value);
    }

    @Replaces(TornadoMemorySegment.class)
    static char getCharAtIndex(TornadoMemorySegment it, int index, int header) {
        return (char) ((Shorts) HostViews.numbers(it, Component.INT16)).get(index);
    }

    @Replaces(TornadoMemorySegment.class)
    static void setAtIndex(TornadoMemorySegment it, int index, char value, int header) {
        ((Shorts) HostViews.numbers(it, Component.INT16)).set(index, (short) value);
    }

    @Replaces(TornadoMemorySegment.class)
    static byte getByteAtIndex(TornadoMemorySegment it, int index, int header) {
        return ((Bytes) HostViews.numbers(it, Component.INT8)).get(index);
    }

    @Replaces(TornadoMemorySegment.class)
    static void setAtIndex(TornadoMemorySegment it, int index, byte value, int header) {
        ((Bytes) HostViews.numbers(it, Component.INT8)).set(index, value);
    }

    /** TornadoVM's own method reads a short from a segment of bytes, and counts the header into the index. */
    @Replaces(ByteArray.class)
    static HalfFloat getHalfFloat(ByteArray it, int index) {
        requireEven(index);
        return new HalfFloat((short) ((it.get(index) & 0xff) | it.get(index + 1) << Byte.SIZE));
    }

    @Replaces(ByteArray.class)
    static void setHalfFloat(ByteArray it, int index, HalfFloat value) {
        requireEven(index);
        it.set(index, (byte) value.getHalfFloatValue());
        it.set(index + 1, (byte) (value.getHalfFloatValue() >> Byte.SIZE));
    }

    private static void requireEven(int index) {
        if (index % 2 != 0) {
            throw new IllegalArgumentException("a half float's index in a ByteArray must be even");
        }
    }
}
