/** The bindings of the CUDA driver API, and a context with its stream. */
package dev.texel.device.cuda.driver;
