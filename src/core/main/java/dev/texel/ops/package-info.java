/** Ready operations on pictures, volumes and matrices. They use only what the module exports. */
package dev.texel.ops;
