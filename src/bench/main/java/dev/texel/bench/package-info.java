/** The benchmarks, and the program that runs them beside their peers. Start at {@link dev.texel.bench.Bench}. */
package dev.texel.bench;
