package dev.texel.spark;

import dev.texel.data.Source;
import java.io.IOException;
import java.io.Serializable;

/**
 * Says how to make a source. The driver follows it once, and so does each executor, and all must get the same pixels. It
 * may capture paths, and whatever is serializable.
 *
 * {@snippet :
 * Path raw = Path.of("embryo.ome.tif");
 * Recipe straight = inputs -> Warp.deskew(inputs.open(raw), 32.45);
 * }
 */
@FunctionalInterface
public interface Recipe extends Serializable {
    /** Opens the inputs, and returns what is to be computed from them. */
    Source make(Inputs inputs) throws IOException;
}
