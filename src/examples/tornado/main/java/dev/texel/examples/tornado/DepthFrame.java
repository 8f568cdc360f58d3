package dev.texel.examples.tornado;

import dev.texel.texture.Address;
import dev.texel.texture.Coordinates;
import dev.texel.texture.Sampler;
import dev.texel.tornado.Tex;
import uk.ac.manchester.tornado.api.types.images.ImageFloat;
import uk.ac.manchester.tornado.api.types.matrix.Matrix4x4Float;
import uk.ac.manchester.tornado.api.types.vectors.Float3;

/**
 * What a depth camera sees of a round room, on whose wall a picture stands out in relief. The camera is in the middle of
 * a cubic volume's front face, and all lengths are in voxels.
 *
 * @param depths each pixel's distance along the camera's axis
 * @param projection takes a point to (x d, y d, d), where (x, y) is its place in the frame and d its depth
 */
record DepthFrame(ImageFloat depths, Matrix4x4Float projection) {
    /** The room's radius, as a part of the volume's side. */
    static final float RADIUS = 0.8f;

    private static final float RELIEF = 1.5f;
    private static final Sampler MIRRORED =
            Sampler.linear().withCoordinates(Coordinates.NORMALIZED).withAddress(Address.MIRROR);

    /** Returns the frame of a camera that is turned about the upright axis. Its focal length is its width. */
    static DepthFrame of(ImageFloat picture, int side, double degrees) {
        float cos = (float) StrictMath.cos(Math.toRadians(degrees));
        float sin = (float) StrictMath.sin(Math.toRadians(degrees));
        Float3 right = new Float3(cos, 0, -sin);
        Float3 down = new Float3(0, 1, 0);
        Float3 ahead = new Float3(sin, 0, cos);
        int width = 2 * side;

        ImageFloat depths = new ImageFloat(width, width);
        for (int y = 0; y < width; y++) {
            for (int x = 0; x < width; x++) {
                Float3 across = Float3.mult(right, (x + 0.5f) / width - 0.5f);
                Float3 ray = Float3.add(Float3.add(ahead, across), Float3.mult(down, (y + 0.5f) / width - 0.5f));
                float height =
                        Tex.sample(picture, MIRRORED, 0.5f + ray.getX() / ray.getZ(), 0.5f + ray.getY() / ray.getZ());
                depths.set(x, y, (RADIUS * side - RELIEF * height) / Float3.length(ray));
            }
        }

        Float3 centred = Float3.mult(ahead, 0.5f);
        return new DepthFrame(
                depths,
                aboutPoint(
                        new Float3(side / 2f, side / 2f, 0),
                        Float3.mult(Float3.add(right, centred), width),
                        Float3.mult(Float3.add(down, centred), width),
                        ahead));
    }

    /** Returns the matrix that applies these rows to a point's offset from an origin. */
    private static Matrix4x4Float aboutPoint(Float3 origin, Float3... rows) {
        Matrix4x4Float matrix = new Matrix4x4Float();
        matrix.identity();
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < 3; column++) {
                matrix.set(row, column, rows[row].get(column));
            }
            matrix.set(row, 3, -Float3.dot(rows[row], origin));
        }
        return matrix;
    }
}
