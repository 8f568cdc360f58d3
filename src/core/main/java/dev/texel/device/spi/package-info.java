/** What a back end implements, and the parts that back ends share. Not exported. */
package dev.texel.device.spi;
