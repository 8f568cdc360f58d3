/** Takes a detector's counts to line integrals, and finds the axis in them. */
package dev.texel.ct.prepare;
