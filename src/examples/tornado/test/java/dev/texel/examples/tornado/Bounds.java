package dev.texel.examples.tornado;

/**
 * The bounds of a stock kernel's parallel loops, which TornadoVM compiles in as constants. They cannot be plain int
 * arguments: it replaces those by the size of the task's grid, and a lower grid would then do only a part of the work.
 */
record Bounds(int width, int height) {}
