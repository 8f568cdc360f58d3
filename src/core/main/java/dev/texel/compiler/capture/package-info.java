/** What a kernel reads from the host's objects, and how it is read again before each launch. Not exported. */
package dev.texel.compiler.capture;
