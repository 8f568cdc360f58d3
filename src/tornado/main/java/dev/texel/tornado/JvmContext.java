package dev.texel.tornado;

import dev.texel.device.guest.GuestTask;
import dev.texel.kernel.WorkItem;
import java.io.Serial;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.types.HalfFloat;
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.vectors.Half2;

/** A {@link KernelContext} that works as plain Java. TornadoVM's own only marks calls for its compiler. */
final class JvmContext extends KernelContext {
    private static final List<AxisFields> FIELDS =
            Stream.of("x", "y", "z").map(AxisFields::new).toList();

    private final Shared launch;
    private final @Nullable WorkItem item;
    private final List<int[]> localInts = new ArrayList<>();

    /** The kernel may be right, but the JVM cannot run it. */
    static final class Unsupported extends UnsupportedOperationException {
        @Serial
        private static final long serialVersionUID = 1;

        private Unsupported(String message) {
            super(message);
        }
    }

    /** The context's final fields for one axis. */
    private record AxisFields(Field globalSize, Field localSize, Field globalId, Field localId, Field groupId) {
        AxisFields(String axis) {
            this(
                    field("globalGroupSize" + axis.toUpperCase(Locale.ROOT)),
                    field("localGroupSize" + axis.toUpperCase(Locale.ROOT)),
                    field("globalId" + axis),
                    field("localId" + axis),
                    field("groupId" + axis));
        }

        private static Field field(String name) {
            return Reflection.field(KernelContext.class, name);
        }

        void set(KernelContext context, WorkSize.Axis axis, int index) {
            Reflection.write(globalSize, context, axis.global());
            Reflection.write(localSize, context, axis.local());
            Reflection.write(globalId, context, axis.offset() + index);
            Reflection.write(localId, context, index % axis.local());
            Reflection.write(groupId, context, index / axis.local());
        }
    }

    /** What the items of one launch share. Groups run on several threads, so atomic additions lock the sums. */
    private record Shared(String task, WorkSize size, FloatSums sums) {}

    private JvmContext(Shared launch, @Nullable WorkItem item, int x, int y, int z) {
        this.launch = launch;
        this.item = item;
        FIELDS.get(0).set(this, launch.size().x(), x);
        FIELDS.get(1).set(this, launch.size().y(), y);
        FIELDS.get(2).set(this, launch.size().z(), z);
    }

    /** Makes a call at each index of a grid. */
    static void run(String task, WorkSize size, KernelCall call, List<Object> arguments) {
        Shared launch = new Shared(task, size, new FloatSums());
        if (size.isWholeGroups()) {
            GuestTask.runOnJvm(
                    size.inGroups(item -> call.run(new JvmContext(launch, item, item.x(), item.y(), item.z())))
                            .named(task),
                    arguments.stream().flatMap(HostData::inside).toList());
            return;
        }
        for (int z = 0; z < size.z().global(); z++) {
            for (int y = 0; y < size.y().global(); y++) {
                for (int x = 0; x < size.x().global(); x++) {
                    call.run(new JvmContext(launch, null, x, y, z));
                }
            }
        }
    }

    private WorkItem item() {
        if (item == null) {
            throw new Unsupported(launch.size().whyNotGroups(launch.task()));
        }
        return item;
    }

    @Override
    public void localBarrier() {
        item().barrier();
    }

    @Override
    public void globalBarrier() {
        item().barrier();
    }

    @Override
    public byte[] allocateByteLocalArray(int length) {
        return item().localBytes(length);
    }

    @Override
    public int[] allocateIntLocalArray(int length) {
        localInts.add(item().localInts(length));
        return localInts.getLast();
    }

    @Override
    public long[] allocateLongLocalArray(int length) {
        return item().localLongs(length);
    }

    @Override
    public float[] allocateFloatLocalArray(int length) {
        return item().localFloats(length);
    }

    @Override
    public double[] allocateDoubleLocalArray(int length) {
        return item().localDoubles(length);
    }

    @Override
    public void atomicAdd(int[] array, int index, int value) {
        if (localInts.contains(array)) {
            item().atomicAdd(array, index, value);
        } else {
            atomically(() -> array[index] += value);
        }
    }

    @Override
    public void atomicAdd(IntArray array, int index, int value) {
        atomically(() -> array.set(index, array.get(index) + value));
    }

    @Override
    public void atomicAdd(LongArray array, int index, long value) {
        atomically(() -> array.set(index, array.get(index) + value));
    }

    @Override
    public void atomicAdd(FloatArray array, int index, float value) {
        atomically(() -> array.set(
                index, (float) launch.sums().add(array, index, array.get(index), value, BigDecimal::floatValue)));
    }

    @Override
    public void atomicAdd(DoubleArray array, int index, double value) {
        atomically(() ->
                array.set(index, launch.sums().add(array, index, array.get(index), value, BigDecimal::doubleValue)));
    }

    private void atomically(Runnable addition) {
        synchronized (launch.sums()) {
            addition.run();
        }
    }

    // The inherited bodies of these would give a wrong result with no error.

    @Override
    public HalfFloat[] allocateHalfFloatLocalArray(int length) {
        throw lacks("local arrays of half floats");
    }

    @Override
    public Half2[] allocateHalf2LocalArray(int length) {
        throw lacks("local arrays of half floats");
    }

    @Override
    public float simdSum(float value) {
        throw lacks("SIMD groups");
    }

    @Override
    public float simdShuffleDown(float value, int delta) {
        throw lacks("SIMD groups");
    }

    @Override
    public float simdBroadcastFirst(float value) {
        throw lacks("SIMD groups");
    }

    @Override
    public float[] mmaFragment(float value) {
        throw lacks("tensor cores");
    }

    @Override
    public int[] mmaFragmentInt(int value) {
        throw lacks("tensor cores");
    }

    private Unsupported lacks(String what) {
        return new Unsupported("task \"%s\" uses %s, which the JVM lacks".formatted(launch.task(), what));
    }
}
