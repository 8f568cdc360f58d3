package dev.texel.compiler.opencl;

import dev.texel.compiler.ir.Program;
import java.util.List;

/**
 * A program as OpenCL C, and what the host must hand to it.
 *
 * @param parameters the kernel's, in order
 * @param table the numbers that it reads from a buffer, as longs, if it would otherwise have too many parameters
 * @param pooled the memory slots that it finds in one shared buffer, if it has too many even with the table
 */
public record KernelSource(
        String text, List<KernelParameter> parameters, List<KernelParameter> table, List<Integer> pooled) {
    /** The name of the kernel's function. */
    public static final String ENTRY = "task";

    /** The local memory that a kernel may take for itself, beside its work-group's arrays. */
    public static final int OWN_LOCAL_BYTES = 16;

    /** The fewest bytes of parameters that OpenCL promises. Keeping to it gives every vendor the same code. */
    private static final int PORTABLE_BYTES = 1024;

    public static KernelSource of(Program program, Dialect dialect) {
        KernelSource source = OpenClPrinter.print(program, dialect, KernelSignature.Passing.DIRECT);
        if (source.parameterBytes() > PORTABLE_BYTES) {
            source = OpenClPrinter.print(program, dialect, KernelSignature.Passing.TABLE);
        }
        if (source.parameterBytes() > PORTABLE_BYTES) {
            source = OpenClPrinter.print(program, dialect, KernelSignature.Passing.POOLED_INPUTS);
        }
        // Pooled outputs are copied twice in each launch, so this waits for the device's own limit.
        if (source.parameterBytes() > dialect.parameterBytes()) {
            source = OpenClPrinter.print(program, dialect, KernelSignature.Passing.POOLED_MEMORIES);
        }
        return source;
    }

    /** Returns a bound on the size of the parameters, however a device aligns them. */
    private int parameterBytes() {
        return parameters.size() * Long.BYTES;
    }
}
