/** The {@code texel} command. It starts at {@link dev.texel.cli.Texel}, and uses the library as any program would. */
package dev.texel.cli;
