/** The partial evaluator that runs a kernel's bytecode on symbols, and emits what it cannot know yet. Not exported. */
package dev.texel.compiler.front;
