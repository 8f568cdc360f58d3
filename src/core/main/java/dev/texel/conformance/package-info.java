/** Tallies how far a device gives the bits that were recorded from the hardware. Exported only to the command. */
package dev.texel.conformance;
