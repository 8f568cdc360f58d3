/** Runs a kernel's own bytecode on the JVM, and checks other devices against that. Not exported. */
package dev.texel.device.reference;
