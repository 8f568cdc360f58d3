/** Rewrites of a program that keep its bits. Not exported. */
package dev.texel.compiler.pass;
