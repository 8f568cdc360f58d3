/** Reads fetches that were recorded from the hardware, and makes them again on a device. Not exported. */
package dev.texel.device.replay;
