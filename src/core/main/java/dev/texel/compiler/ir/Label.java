package dev.texel.compiler.ir;

/** Names a {@link Statement.Block} or {@link Statement.Loop}. */
public record Label(int id) {}
