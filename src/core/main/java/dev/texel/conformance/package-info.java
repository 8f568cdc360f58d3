/** Replays fetches that were recorded from the hardware, below the public API. Not exported. */
package dev.texel.conformance;
