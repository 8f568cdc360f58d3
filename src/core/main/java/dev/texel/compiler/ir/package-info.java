/**
 * The compiler's output: a typed, structured body over an index space, with every call inlined and every object gone.
 * Start at {@link dev.texel.compiler.ir.Program}.
 */
package dev.texel.compiler.ir;
