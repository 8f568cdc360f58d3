/** Projects and reconstructs CT scans. */
package dev.texel.ct;
