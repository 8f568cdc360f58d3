/** Prints a program as PTX, with exactly Java's arithmetic. Not exported. */
package dev.texel.compiler.ptx;
