/** What a file format implements, and the parts that formats share. Not exported. */
package dev.texel.io.spi;
