/** Prints the compiler's IR as OpenCL C 1.2. Start at {@link dev.texel.compiler.opencl.KernelSource}. Not exported. */
package dev.texel.compiler.opencl;
