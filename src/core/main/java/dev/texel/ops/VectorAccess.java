package dev.texel.ops;

/**
 * How a {@link MatrixProduct} reads its vector. Both ways give the same bits; which is faster depends on the device.
 *
 * {@snippet :
 * MatrixProduct<Floats> product = MatrixProduct.ofFloats(new DenseMatrix(1, 2, Floats.of(3, 4)));
 * Task task = product.task(Floats.of(1, 1), Floats.allocate(1), VectorAccess.TEXTURE);
 * }
 */
public enum VectorAccess {
    /** With plain loads. */
    LOADS,
    /** Through the texture unit. The vector must be within the device's limit for a buffer texture. */
    TEXTURE
}
