/** Methods as graphs of basic blocks, and the JVM's rules for finding them. Not exported. */
package dev.texel.compiler.bytecode;
