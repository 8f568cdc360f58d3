package dev.texel.device.cpu.code;

import dev.texel.compiler.ir.Program;
import dev.texel.kernel.KernelException;
import java.io.Serial;

/** Carries a kernel's failure out of generated code. */
public final class Fault extends RuntimeException {
    @Serial
    private static final long serialVersionUID = 1;

    private final int site;
    private final long index;
    private final long limit;

    private Fault(int site, long index, long limit) {
        super(null, null, false, false);
        this.site = site;
        this.index = index;
        this.limit = limit;
    }

    public static Fault at(int site) {
        return new Fault(site, 0, 0);
    }

    public static Fault at(int site, int index, int limit) {
        return new Fault(site, index, Integer.toUnsignedLong(limit));
    }

    public static Fault at(int site, long index, long limit) {
        return new Fault(site, index, limit);
    }

    public KernelException toException(String task, Program program) {
        return program.sites().get(site).failure(task, index, limit);
    }
}
