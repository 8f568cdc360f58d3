package dev.texel.bench;

import dev.texel.data.Alpha;
import dev.texel.data.ColourTable;
import dev.texel.data.Component;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.device.Device;
import dev.texel.ops.Axis;
import dev.texel.ops.Border;
import dev.texel.ops.Camera;
import dev.texel.ops.Colours;
import dev.texel.ops.Convolution;
import dev.texel.ops.Interpolation;
import dev.texel.ops.Operation;
import dev.texel.ops.Projection;
import dev.texel.ops.Resampling;
import dev.texel.ops.Scaling;
import dev.texel.ops.Transform;
import dev.texel.ops.Warp;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * The ready operations, on many types, each beside its {@link Floor}.
 *
 * <p>Each names the fewest fetches that a pixel of its result needs. One fetch filters or gathers four texels of one
 * channel, or filters four of several; a trilinear fetch counts as two. An operation that can load each pixel of its
 * source once needs none.
 */
final class OperationTrials {
    private static final Format INT16 = new Format(Component.INT16, 1);

    /** A peer rounds coordinates and weights in its own way, which can move a value by two levels of 255. */
    private static final double TOLERANCE = 2.5 / 255;

    /** How many indices of each pass are compared with the reference. */
    private static final int CHECKED = 4_000;

    private final Map<String, Function<Device, Trial>> trials = new LinkedHashMap<>();
    private final int side;
    private final Size picture;
    private final Size cube;

    /** Takes the side of a picture. A volume's is a sixteenth as long. */
    OperationTrials(int side) {
        this.side = side;
        this.picture = Size.of(side, side);
        this.cube = Size.of(side / 16, side / 16, side / 16);
        addWarps();
        addShrinks();
        addColours();
        addVolumeWarps();
        addFilters();
    }

    Map<String, Function<Device, Trial>> byWork() {
        return trials;
    }

    private void addWarps() {
        Function<Image, Warp> turn = in -> Warp.rotate(in, 30);
        add("op-rotate-f32", Format.FLOAT, picture, 1, turn);
        add("op-rotate-u16", Format.GREY16, picture, 1, turn);
        add("op-rotate-i16", INT16, picture, 1, turn);
        add("op-rotate-precise-f32", Format.FLOAT, picture, 1, turn.andThen(w -> w.withFilter(Resampling.PRECISE)));
        add("op-rotate-alpha-rgba8", Format.RGBA8, picture, 4, turn.andThen(w -> w.withAlpha(Alpha.STRAIGHT)));
        add("op-rotate-cubic-rgb8", Format.RGB8, picture, 9, turn.andThen(w -> w.withFilter(Resampling.CUBIC)));
        add("op-rotate-nearest-rgb8", Format.RGB8, picture, 1, turn.andThen(w -> w.withFilter(Resampling.NEAREST)));
        add("op-rotate-wrap-rgb8", Format.RGB8, picture, 1, turn.andThen(w -> w.withBorder(Border.WRAP)));
        Transform tilt = Transform.perspective(1, .1, 0, .05, 1, 0, 1e-5, 1e-5, 1);
        add("op-perspective-rgb8", Format.RGB8, picture, 1, in -> Warp.transform(in, tilt));
        Camera lens =
                Camera.of(side, 0, side / 2.0, 0, side, side / 2.0, 0, 0, 1).withDistortion(-.2, .05, .001, .001, 0);
        add("op-undistort-rgb8", Format.RGB8, picture, 1, in -> Warp.undistort(in, lens));
    }

    private void addShrinks() {
        add("op-shrink-by-2-rgb8", Format.RGB8, picture, 0, in -> Warp.scale(in, .5));
        add("op-shrink-by-7.3-rgb8", Format.RGB8, picture, 0, in -> Warp.scale(in, 1 / 7.3));
        add("op-shrink-to-224-rgb8", Format.RGB8, picture, 0, in -> Warp.resize(in, Size.of(224, 224)));
        add("op-shrink-by-2-3d-u16", Format.GREY16, cube, 0, in -> Warp.scale(in, .5));
    }

    private void addColours() {
        add("op-grey-rgb8", Format.RGB8, picture, 0, in -> Colours.convert(in, Format.GREY8, Scaling.KEEP_WHITE));
        Function<Device, Image> noise = device -> Noise.image(device, Format.RGB8, picture);
        Function<Device, Image> photograph = device -> Noise.photograph(device, picture, 256);
        addTable("op-lut-trilinear-noise", noise, Interpolation.TRILINEAR, 2);
        addTable("op-lut-trilinear-photo", photograph, Interpolation.TRILINEAR, 2);
        addTable("op-lut-tetrahedral-noise", noise, Interpolation.TETRAHEDRAL, 4);
        addTable("op-lut-tetrahedral-photo", photograph, Interpolation.TETRAHEDRAL, 4);
    }

    private void addVolumeWarps() {
        int v = cube.width();
        Transform tumble = Transform.affine(.866, -.5, 0, v * .3, .47, .814, -.342, 0, .171, .296, .94, -v * .2);
        Function<Image, Warp> turn = in -> Warp.transform(in, tumble);
        add("op-affine-3d-u16", Format.GREY16, cube, 2, turn);
        add("op-affine-3d-i16", INT16, cube, 2, turn);
        add("op-affine-3d-precise-f32", Format.FLOAT, cube, 2, turn.andThen(w -> w.withFilter(Resampling.PRECISE)));
        add("op-affine-3d-cubic-f32", Format.FLOAT, cube, 16, turn.andThen(w -> w.withFilter(Resampling.CUBIC)));
        Size stack = Size.of(4 * v, v, v);
        Transform shear = Transform.affine(1, 0, 0, 0, 0, 1, 1.7, 0, 0, 0, 1, 0);
        add(
                "op-shear-u16",
                Format.GREY16,
                stack,
                0,
                in -> Warp.transform(in, shear).expanded());
        add("op-deskew-u16", Format.GREY16, stack, 0, in -> Warp.deskew(spaced(in, .1, .1, .2), 31.8));
        add("op-resample-i16", INT16, cube, 2, in -> Warp.resample(spaced(in, .9, .9, 1.25), 1, 1, 1));
    }

    private void addFilters() {
        add("op-blur-rgb8", Format.RGB8, picture, 0, in -> Convolution.gaussian(in, 2));
        add("op-blur-f32", Format.FLOAT, picture, 0, in -> Convolution.gaussian(in, 2));
        add("op-blur-3d-u16", Format.GREY16, cube, 0, in -> Convolution.gaussian(in, 1.5));
        add("op-project-max-z-u16", Format.GREY16, cube, 0, in -> Projection.MAX.along(in, Axis.Z));
        add("op-project-mean-z-u16", Format.GREY16, cube, 0, in -> Projection.MEAN.along(in, Axis.Z));
        add("op-project-max-x-u16", Format.GREY16, cube, 0, in -> Projection.MAX.along(in, Axis.X));
    }

    private static Image spaced(Image volume, double x, double y, double z) {
        return volume.withHeader(volume.header().withGeometry(Geometry.ofSpacing(x, y, z, "mm")));
    }

    private void addTable(String work, Function<Device, Image> source, Interpolation interpolation, int fetches) {
        trials.put(work, device -> {
            Image in = source.apply(device);
            Image entries = Noise.image(device, Format.FLOAT4, Size.of(33, 33, 33));
            ColourTable table = ColourTable.of(ColourTable.Stage.of(entries));
            return trial(device, in, Colours.lookUp(in, table, interpolation), fetches);
        });
    }

    private void add(String work, Format format, Size size, int fetches, Function<Image, ? extends Operation> make) {
        trials.put(work, device -> {
            Image in = Noise.image(device, format, size);
            return trial(device, in, make.apply(in), fetches);
        });
    }

    private static Trial trial(Device device, Image in, Operation operation, int fetches) {
        Image out = operation.newImage();
        out.markScratch();
        double pixels = (double) out.width() * out.height() * out.depth();
        return Trial.of(device, CHECKED, operation.into(out))
                .withSample(() -> OutputSample.of(device, out, TOLERANCE))
                .withCost(new Floor.Cost(in.byteSize() + out.byteSize(), fetches * pixels));
    }
}
