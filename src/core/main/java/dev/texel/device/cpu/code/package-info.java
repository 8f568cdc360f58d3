/** What the two forms of generated code share: how they are called, how they fail, and Java's own arithmetic. */
package dev.texel.device.cpu.code;
