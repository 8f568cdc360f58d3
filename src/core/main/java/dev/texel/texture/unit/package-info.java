/** The texture unit below the public API: what the hardware is told, and the model of what it returns. Not exported. */
package dev.texel.texture.unit;
