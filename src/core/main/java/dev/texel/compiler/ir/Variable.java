package dev.texel.compiler.ir;

/**
 * A mutable cell, visible in the whole program, through which values leave a block or go round a loop. It may be read
 * before it is assigned, in which case the value does not affect the result.
 */
public record Variable(int id, Type type) {}
