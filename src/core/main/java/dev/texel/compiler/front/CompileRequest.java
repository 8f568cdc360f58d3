package dev.texel.compiler.front;

import dev.texel.compiler.Target;
import dev.texel.kernel.launch.Launch;

/**
 * What is to be compiled, and for which device.
 *
 * @param task the name that errors use
 * @param zeroesLocalMemory whether the kernel must do so itself, since its device does not before each work-group
 */
public record CompileRequest(String task, Launch launch, Target target, boolean zeroesLocalMemory) {}
