/** The bytes under every image and buffer, and the record of who holds their newest copy. Not exported. */
package dev.texel.data.memory;
