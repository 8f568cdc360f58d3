package dev.texel.tornado;

import dev.texel.device.guest.RaceCheck;
import dev.texel.kernel.Task;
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
import uk.ac.manchester.tornado.api.types.arrays.DoubleArray;
import uk.ac.manchester.tornado.api.types.arrays.FloatArray;
import uk.ac.manchester.tornado.api.types.arrays.IntArray;
import uk.ac.manchester.tornado.api.types.arrays.LongArray;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;

/**
 * A {@link KernelContext} at one index on the JVM. {@link JvmKernel} has its static methods called in the place of
 * TornadoVM's, which only mark calls for a compiler. It must override nothing.
 */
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

        Unsupported(String message) {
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
    private record Shared(String task, WorkSize size, ExactSums sums) {}

    private JvmContext(Shared launch, @Nullable WorkItem item, int x, int y, int z) {
        this.launch = launch;
        this.item = item;
        FIELDS.get(0).set(this, launch.size().x(), x);
        FIELDS.get(1).set(this, launch.size().y(), y);
        FIELDS.get(2).set(this, launch.size().z(), z);
    }

    /** Returns the task that makes a call at each index of a grid. */
    static Task taskOf(String name, WorkSize size, KernelCall call) {
        Shared launch = new Shared(name, size, new ExactSums());
        return size.whyNotGroups(name).isEmpty()
                ? size.inGroups(item -> call.run(new JvmContext(launch, item, item.x(), item.y(), item.z())))
                : Task.forEach(
                        size.x().global(),
                        size.y().global(),
                        size.z().global(),
                        (x, y, z) -> call.run(new JvmContext(launch, null, x, y, z)));
    }

    private WorkItem item() {
        if (item == null) {
            throw new Unsupported(launch.size().whyNotGroups(launch.task()).orElseThrow());
        }
        return item;
    }

    static void localBarrier(JvmContext at) {
        at.item().barrier();
    }

    static void globalBarrier(JvmContext at) {
        at.item().barrier();
    }

    static byte[] allocateByteLocalArray(JvmContext at, int length) {
        return at.item().localBytes(length);
    }

    static int[] allocateIntLocalArray(JvmContext at, int length) {
        at.localInts.add(at.item().localInts(length));
        return at.localInts.getLast();
    }

    static long[] allocateLongLocalArray(JvmContext at, int length) {
        return at.item().localLongs(length);
    }

    static float[] allocateFloatLocalArray(JvmContext at, int length) {
        return at.item().localFloats(length);
    }

    static double[] allocateDoubleLocalArray(JvmContext at, int length) {
        return at.item().localDoubles(length);
    }

    static void atomicAdd(JvmContext at, int[] array, int index, int value) {
        if (at.localInts.contains(array)) {
            at.item().atomicAdd(array, index, value);
        } else {
            RaceCheck.accessElement(array, index, RaceCheck.Access.ATOMIC_ADD);
            at.atomically(() -> array[index] += value);
        }
    }

    static void atomicAdd(JvmContext at, IntArray array, int index, int value) {
        at.atomically(array, index, () -> array.set(index, array.get(index) + value));
    }

    static void atomicAdd(JvmContext at, LongArray array, int index, long value) {
        at.atomically(array, index, () -> array.set(index, array.get(index) + value));
    }

    static void atomicAdd(JvmContext at, FloatArray array, int index, float value) {
        ExactSums sums = at.launch.sums();
        at.atomically(
                array,
                index,
                () -> array.set(
                        index, (float) sums.add(array, index, array.get(index), value, BigDecimal::floatValue)));
    }

    static void atomicAdd(JvmContext at, DoubleArray array, int index, double value) {
        ExactSums sums = at.launch.sums();
        at.atomically(
                array,
                index,
                () -> array.set(index, sums.add(array, index, array.get(index), value, BigDecimal::doubleValue)));
    }

    private void atomically(TornadoNativeArray array, int index, Runnable addition) {
        WatchedAccesses.note(RaceCheck.Access.ATOMIC_ADD, array.getElementSize(), array.getSegment(), index);
        atomically(addition);
    }

    private void atomically(Runnable addition) {
        synchronized (launch.sums()) {
            addition.run();
        }
    }
}
