/** Hardware texture fetch for kernels in TornadoVM's task graphs. */
@NullMarked
package dev.texel.tornado;

import org.jspecify.annotations.NullMarked;
