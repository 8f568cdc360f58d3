/** The benchmarks, and the program that runs them beside their peers. Start at {@link dev.texel.bench.Bench}. */
@NullMarked
package dev.texel.bench;

import org.jspecify.annotations.NullMarked;
