/** Texel's tasks inside another runtime, such as TornadoVM, on that runtime's device buffers. */
package dev.texel.device.guest;
