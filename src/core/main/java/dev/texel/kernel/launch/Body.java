package dev.texel.kernel.launch;

import java.io.Serializable;

/** What happens at one index. Every kind of task comes down to this, and it is where the compiler starts. */
@FunctionalInterface
public interface Body extends Serializable {
    void run(long x, int y, int z);
}
