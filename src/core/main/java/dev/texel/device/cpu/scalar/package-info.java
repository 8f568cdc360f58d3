/** Turns a program into bytecode that runs one index at a time. */
package dev.texel.device.cpu.scalar;
