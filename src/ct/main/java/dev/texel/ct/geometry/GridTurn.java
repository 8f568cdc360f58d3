package dev.texel.ct.geometry;

import dev.texel.data.Region;
import dev.texel.data.Size;
import java.util.List;

/** A whole number of quarter turns about a volume's z axis, which takes voxels to voxels. */
public record GridTurn(int cos, int sin) {
    public static final GridTurn NONE = new GridTurn(1, 0);

    /** Returns the turns that take a volume onto itself, the half turn first. */
    static List<GridTurn> of(Size size) {
        GridTurn half = new GridTurn(-1, 0);
        return size.width() == size.height() ? List.of(half, new GridTurn(0, 1), new GridTurn(0, -1)) : List.of(half);
    }

    public GridTurn inverse() {
        return new GridTurn(cos, -sin);
    }

    /** Returns the column to which a voxel goes, when a box of this width and height is turned. */
    public int x(int x, int y, int width, int height) {
        return cos * x - sin * y + (cos < 0 ? width - 1 : 0) + (sin > 0 ? height - 1 : 0);
    }

    /** Returns the row to which it goes. */
    public int y(int x, int y, int width, int height) {
        return sin * x + cos * y + (sin < 0 ? width - 1 : 0) + (cos < 0 ? height - 1 : 0);
    }

    /** Returns where a part of a volume goes. */
    public Region apply(Region part, Size whole) {
        int right = part.x() + part.width() - 1;
        int bottom = part.y() + part.height() - 1;
        int x0 = x(part.x(), part.y(), whole.width(), whole.height());
        int y0 = y(part.x(), part.y(), whole.width(), whole.height());
        int x1 = x(right, bottom, whole.width(), whole.height());
        int y1 = y(right, bottom, whole.width(), whole.height());
        return new Region(
                Math.min(x0, x1),
                Math.min(y0, y1),
                part.z(),
                Math.abs(x1 - x0) + 1,
                Math.abs(y1 - y0) + 1,
                part.depth());
    }

    Vec3 apply(Vec3 point) {
        return new Vec3(cos * point.x() - sin * point.y(), sin * point.x() + cos * point.y(), point.z());
    }
}
