package dev.texel.tornado;

import dev.texel.compiler.library.Replaces;
import dev.texel.data.Bytes;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Ints;
import uk.ac.manchester.tornado.api.types.arrays.ByteArray;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;

/** What compiled kernels run in the place of the accessors of TornadoVM's arrays. */
final class ArrayStandIns {
    private ArrayStandIns() {}

    @Replaces(FloatArray.class)
    static int getSize(FloatArray it) {
        return (int) SharedData.buffer(it).length();
    }

    @Replaces(FloatArray.class)
    static float get(FloatArray it, int index) {
        return ((Floats) SharedData.buffer(it)).get(index);
    }

    @Replaces(FloatArray.class)
    static void set(FloatArray it, int index, float value) {
        ((Floats) SharedData.buffer(it)).set(index, value);
    }

    @Replaces(DoubleArray.class)
    static int getSize(DoubleArray it) {
        return (int) SharedData.buffer(it).length();
    }

    @Replaces(DoubleArray.class)
    static double get(DoubleArray it, int index) {
        return ((Doubles) SharedData.buffer(it)).get(index);
    }

    @Replaces(DoubleArray.class)
    static void set(DoubleArray it, int index, double value) {
        ((Doubles) SharedData.buffer(it)).set(index, value);
    }

    @Replaces(IntArray.class)
    static int getSize(IntArray it) {
        return (int) SharedData.buffer(it).length();
    }

    @Replaces(IntArray.class)
    static int get(IntArray it, int index) {
        return ((Ints) SharedData.buffer(it)).get(index);
    }

    @Replaces(IntArray.class)
    static void set(IntArray it, int index, int value) {
        ((Ints) SharedData.buffer(it)).set(index, value);
    }

    @Replaces(ByteArray.class)
    static int getSize(ByteArray it) {
        return (int) SharedData.buffer(it).length();
    }

    @Replaces(ByteArray.class)
    static byte get(ByteArray it, int index) {
        return ((Bytes) SharedData.buffer(it)).get(index);
    }

    @Replaces(ByteArray.class)
    static void set(ByteArray it, int index, byte value) {
        ((Bytes) SharedData.buffer(it)).set(index, value);
    }
}
