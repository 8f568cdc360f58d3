/** The kernels that change each pixel's colour: colour tables, and conversions between formats. */
package dev.texel.ops.colour;
