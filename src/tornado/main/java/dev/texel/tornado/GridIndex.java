package dev.texel.tornado;

import dev.texel.compiler.library.Replaces;
import dev.texel.compiler.library.Substitutions;
import dev.texel.kernel.Task;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Consumer;
import uk.ac.manchester.tornado.api.KernelContext;
import uk.ac.manchester.tornado.api.WorkerGrid;

/** A {@link KernelContext} at one index of a grid. Its static methods stand in for that class's fields. */
final class GridIndex extends KernelContext {
    private static final String ADVICE =
            "a texture task has no work-groups, local memory, barriers or atomics: keep that step in an ordinary task";
    private static final List<String> GROUP_FIELDS = List.of(
            "localIdx",
            "localIdy",
            "localIdz",
            "groupIdx",
            "groupIdy",
            "groupIdz",
            "localGroupSizeX",
            "localGroupSizeY",
            "localGroupSizeZ");

    private final int x;
    private final int y;
    private final int z;
    private final Extent extent;

    /** The size of a worker grid. */
    record Extent(int dimensions, int width, int height, int depth) {
        static Extent of(WorkerGrid grid) {
            long[] size = grid.getGlobalWork();
            return new Extent(
                    grid.dimension(), Math.toIntExact(size[0]), Math.toIntExact(size[1]), Math.toIntExact(size[2]));
        }
    }

    private GridIndex(int x, int y, int z, Extent extent) {
        this.x = x;
        this.y = y;
        this.z = z;
        this.extent = extent;
    }

    static void register() {
        Substitutions.register(GridIndex.class);
        GROUP_FIELDS.forEach(name -> Substitutions.forbid(KernelContext.class, name, ADVICE));
        for (Method method : KernelContext.class.getDeclaredMethods()) {
            Substitutions.forbid(KernelContext.class, method.getName(), ADVICE);
        }
    }

    /** Returns the task that makes a call at each index. */
    static Task task(Extent e, KernelCall call) {
        return switch (e.dimensions()) {
            case 1 -> Task.forEach(e.width(), x -> call.run(new GridIndex(x, 0, 0, e)));
            case 2 -> Task.forEach(e.width(), e.height(), (x, y) -> call.run(new GridIndex(x, y, 0, e)));
            default -> Task.forEach(e.width(), e.height(), e.depth(), (x, y, z) -> call.run(new GridIndex(x, y, z, e)));
        };
    }

    /** Makes a call at each index on the JVM, where a kernel reads the context's own fields, which are final. */
    static void runOnJvm(Extent extent, KernelCall call) {
        KernelContext context = new KernelContext();
        Internals.setter(context, "globalGroupSizeX").accept(extent.width());
        Internals.setter(context, "globalGroupSizeY").accept(extent.height());
        Internals.setter(context, "globalGroupSizeZ").accept(extent.depth());
        Consumer<Integer> setX = Internals.setter(context, "globalIdx");
        Consumer<Integer> setY = Internals.setter(context, "globalIdy");
        Consumer<Integer> setZ = Internals.setter(context, "globalIdz");
        for (int z = 0; z < extent.depth(); z++) {
            setZ.accept(z);
            for (int y = 0; y < extent.height(); y++) {
                setY.accept(y);
                for (int x = 0; x < extent.width(); x++) {
                    setX.accept(x);
                    call.run(context);
                }
            }
        }
    }

    private static GridIndex of(KernelContext context) {
        return (GridIndex) context;
    }

    @Replaces(KernelContext.class)
    static Integer globalIdx(KernelContext context) {
        return of(context).x;
    }

    @Replaces(KernelContext.class)
    static Integer globalIdy(KernelContext context) {
        return of(context).y;
    }

    @Replaces(KernelContext.class)
    static Integer globalIdz(KernelContext context) {
        return of(context).z;
    }

    @Replaces(KernelContext.class)
    static Integer globalGroupSizeX(KernelContext context) {
        return of(context).extent.width();
    }

    @Replaces(KernelContext.class)
    static Integer globalGroupSizeY(KernelContext context) {
        return of(context).extent.height();
    }

    @Replaces(KernelContext.class)
    static Integer globalGroupSizeZ(KernelContext context) {
        return of(context).extent.depth();
    }
}
