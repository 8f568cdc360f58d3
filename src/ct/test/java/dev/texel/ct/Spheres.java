package dev.texel.ct;

import dev.texel.ct.geometry.Vec3;
import dev.texel.ct.geometry.VoxelGrid;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.util.List;

/** A phantom whose projections are known exactly. Densities add up where spheres overlap. */
public record Spheres(List<Sphere> spheres) {
    /** A ball of one density, in the scanner's coordinates. */
    public record Sphere(double x, double y, double z, double radius, double density) {
        Vec3 centre() {
            return new Vec3(x, y, z);
        }
    }

    public static Spheres of(Sphere... spheres) {
        return new Spheres(List.of(spheres));
    }

    /** Returns three spheres with no symmetry, which do not touch, and lie within this distance of the origin. */
    public static Spheres within(double radius) {
        return of(
                new Sphere(0.41 * radius, 0.13 * radius, 0.04 * radius, 0.36 * radius, 1),
                new Sphere(-0.38 * radius, 0.35 * radius, -0.17 * radius, 0.3 * radius, 0.5),
                new Sphere(-0.16 * radius, -0.49 * radius, 0.26 * radius, 0.25 * radius, 2));
    }

    /** Returns the integral along the ray of each pixel's centre. */
    public Image projections(Scan scan) {
        Image image = Image.of(scan.projections());
        for (int view = 0; view < scan.views(); view++) {
            for (int row = 0; row < scan.rows(); row++) {
                for (int column = 0; column < scan.columns(); column++) {
                    Vec3 pixel = Vec3.at(scan.pixel(view, column, row), 0);
                    image.set(column, row, view, (float) integral(pixel, Vec3.at(scan.ray(view, column, row), 0)));
                }
            }
        }
        return image;
    }

    /** Returns the voxels of a volume in a scan. A surface fades over one voxel, as it would in their means. */
    public Image voxels(Scan scan, Header volume) {
        VoxelGrid grid = VoxelGrid.of(volume, scan);
        double spacing = Math.cbrt(Math.abs(grid.steps().volume()));
        Image image = Image.of(volume);
        for (int z = 0; z < image.depth(); z++) {
            for (int y = 0; y < image.height(); y++) {
                for (int x = 0; x < image.width(); x++) {
                    double sum = 0;
                    for (Sphere sphere : spheres) {
                        double inside = sphere.radius()
                                - place(grid, x, y, z).minus(sphere.centre()).length();
                        sum += sphere.density() * Math.clamp(0.5 + inside / spacing, 0, 1);
                    }
                    image.set(x, y, z, (float) sum);
                }
            }
        }
        return image;
    }

    /** Returns where a voxel lies in the scanner. */
    public static Vec3 place(VoxelGrid grid, int x, int y, int z) {
        Size size = grid.size();
        Vec3 fromMiddle =
                new Vec3(x - (size.width() - 1) / 2.0, y - (size.height() - 1) / 2.0, z - (size.depth() - 1) / 2.0);
        return grid.middle().plus(grid.steps().combine(fromMiddle));
    }

    private double integral(Vec3 point, Vec3 direction) {
        double sum = 0;
        for (Sphere sphere : spheres) {
            Vec3 miss = sphere.centre().minus(point).cross(direction);
            sum += 2 * sphere.density() * Math.sqrt(Math.max(0, sphere.radius() * sphere.radius() - miss.dot(miss)));
        }
        return sum;
    }
}
