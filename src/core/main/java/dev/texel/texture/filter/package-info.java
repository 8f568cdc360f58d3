/** The linear and cubic filters, which samplers and operations share. */
package dev.texel.texture.filter;
