/** The filters that give an image's value between and beyond its pixels, and the arithmetic in which they blend. */
package dev.texel.ops.filter;
