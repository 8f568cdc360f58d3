package dev.texel.io.spi;

import dev.texel.data.Metadata;

/** Stands for something in a file that no output can keep, so that the warning of what is left out names it. */
public record UnreadMetadata(String name) implements Metadata {}
