package dev.texel.compiler.opencl;

import dev.texel.texture.unit.Shape;

/** The kinds of OpenCL image that hold textures. A 1D texture is one row of a 2D image, as it is in the hardware. */
public enum ImageType {
    PLANE("image2d_t"),
    LAYERS("image2d_array_t"),
    VOLUME("image3d_t");

    final String keyword;

    ImageType(String keyword) {
        this.keyword = keyword;
    }

    /** Tells whether OpenCL can sample a texture of this shape. */
    public static boolean existsFor(Shape shape) {
        return shape != Shape.LINEAR && !shape.isCube();
    }

    public static ImageType of(Shape shape) {
        if (!existsFor(shape)) {
            throw new IllegalArgumentException("OpenCL has no image of the shape " + shape);
        }
        return shape.isLayered() ? LAYERS : shape == Shape.PLAIN_3D ? VOLUME : PLANE;
    }
}
