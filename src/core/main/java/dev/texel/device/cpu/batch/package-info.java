/**
 * Turns a program into stages that each run over a batch of indices, with the Vector API where it serves. Start at
 * {@link dev.texel.device.cpu.batch.BatchCode}.
 */
package dev.texel.device.cpu.batch;
