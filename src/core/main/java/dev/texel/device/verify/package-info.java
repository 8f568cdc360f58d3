/** Checks a device's results against the reference's, and finds races between indices. Not exported. */
package dev.texel.device.verify;
