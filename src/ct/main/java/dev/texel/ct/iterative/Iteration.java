package dev.texel.ct.iterative;

import dev.texel.data.Image;
import dev.texel.kernel.Graph;

/**
 * An iterative method for Ax = b, where A is a projector. Both graphs leave |b − Ax|² in their workspace.
 *
 * @param measured b, which must be filled before each start
 * @param estimate x
 * @param start begins from x = 0
 */
public record Iteration(Image measured, Image estimate, Graph start, Graph step) {}
