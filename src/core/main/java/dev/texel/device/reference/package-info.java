/** The {@code reference} device, which runs a kernel's own bytecode on the JVM. Not exported. */
package dev.texel.device.reference;
