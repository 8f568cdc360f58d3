/** Java that the compiler inlines in place of what a device cannot do itself. */
package dev.texel.compiler.library;
