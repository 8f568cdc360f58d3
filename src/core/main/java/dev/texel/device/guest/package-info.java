/** Texel's tasks inside another runtime, such as TornadoVM, on that runtime's device buffers. Not exported. */
package dev.texel.device.guest;
