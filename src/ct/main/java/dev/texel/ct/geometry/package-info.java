/** Where rays and voxels lie. All of it is computed on the host, in doubles. */
package dev.texel.ct.geometry;
