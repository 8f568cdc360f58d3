/** Facts about a program that passes and back ends share: what its values range over, and which of them vary. */
package dev.texel.compiler.analysis;
