/** Tasks as devices see them: bodies over index spaces. Not exported. */
package dev.texel.kernel.launch;
