/** From a kernel's bytecode to a {@link dev.texel.compiler.ir.Program}, and from its captures to arguments. Not exported. */
package dev.texel.compiler;
