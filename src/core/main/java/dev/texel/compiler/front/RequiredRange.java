package dev.texel.compiler.front;

import dev.texel.compiler.ir.Value;
import dev.texel.kernel.KernelRefusedException;

/**
 * An int that a launch's indices and captured numbers must keep within {@code 0..limit-1}.
 *
 * @param limit made of constants and arguments alone
 * @param refusal the error for a launch that cannot show this
 */
public record RequiredRange(Value value, Value limit, KernelRefusedException refusal) {}
