/** Where graphs run, and how their results are verified. Start at {@link dev.texel.device.Device}. */
package dev.texel.device;
