package dev.texel.ct.iterative;

import dev.texel.ct.Projector;
import dev.texel.data.Data;
import dev.texel.data.Doubles;
import dev.texel.data.Floats;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.kernel.Kernel;
import dev.texel.kernel.Reduction;
import dev.texel.kernel.Task;
import dev.texel.ops.Operation;
import java.util.ArrayList;
import java.util.List;

/** Makes a method's vectors and projections, and counts their memory, of which none is taken until they run. */
public final class Workspace implements AutoCloseable {
    private final Projector projector;
    private final List<Data> owned = new ArrayList<>();
    private final Doubles squaredResidual = scalar();
    private long bytes;

    public Workspace(Projector projector) {
        this.projector = projector;
    }

    /** Returns the most memory that a device needs for all that has been made. */
    public long bytes() {
        return bytes;
    }

    /** Waits for the tasks, and returns |b − Ax|². */
    public double squaredResidual() {
        return squaredResidual.get(0);
    }

    Image volume() {
        return own(Image.of(projector.volume()));
    }

    Image projections() {
        return own(Image.of(projector.scan().projections()));
    }

    Doubles scalar() {
        return own(Doubles.allocate(1));
    }

    Floats factor() {
        return own(Floats.allocate(1));
    }

    Task forward(Image volume, Image projections) {
        return task(projector.forward(volume), volume, projections);
    }

    Task back(Image projections, Image volume) {
        return task(projector.back(projections), projections, volume);
    }

    /** Returns the task that sums the squares of the residual's elements. */
    Task measure(Size size, Kernel.Float3D residual) {
        return Reduction.SUM.over(size).into(squaredResidual, (x, y, z) -> {
            double element = residual.at(x, y, z);
            return new double[] {element * element};
        });
    }

    static Task constant(Image image, float value) {
        return Task.fill(image, (_, _, _) -> value);
    }

    static Task copy(Image from, Image to) {
        return Task.fill(to, (x, y, z) -> from.get(x, y, z));
    }

    private Task task(Operation operation, Image input, Image target) {
        bytes += operation.workingBytes() - input.byteSize();
        return operation.into(target);
    }

    private <D extends Data> D own(D data) {
        data.markScratch();
        owned.add(data);
        bytes += data.byteSize();
        return data;
    }

    @Override
    public void close() {
        owned.forEach(Data::close);
    }
}
