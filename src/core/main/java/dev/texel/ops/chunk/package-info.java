/** Cuts an operation's result into chunks that fit a device, and runs them. */
package dev.texel.ops.chunk;
