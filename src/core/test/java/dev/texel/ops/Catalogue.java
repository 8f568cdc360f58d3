package dev.texel.ops;

import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.noise;

import dev.texel.data.Alpha;
import dev.texel.data.ColourTable;
import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Double4;
import dev.texel.data.Float4;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Palette;
import dev.texel.data.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One of every operation, on noise, for the tests that hold for all of them. */
public final class Catalogue {
    public static final Size PICTURE = Size.of(45, 38);
    static final Size VOLUME = Size.of(19, 16, 17);

    private static final Double4 FILL = new Double4(1, 0, 1, 1);

    private Catalogue() {}

    /** Returns warps that filter, with every kind of mapping. */
    public static List<Warp> warps(Format format) {
        Image picture = noise(format, PICTURE);
        Image mapX = image(
                Format.FLOAT, PICTURE, (x, y, _) -> Double4.all(x + y < 9 ? Double.NaN : x + 5 * Math.sin(y / 4.0)));
        Image mapY = image(Format.FLOAT, PICTURE, (x, y, _) -> Double4.all(x % 7 == 0 ? y : 1.3 * y - x / 8.0));
        Camera camera = Camera.of(30, 0, 22, 0, 31, 18, 0, 0, 1).withDistortion(0.3, -0.05, 0.01, 0.02);
        Transform skew = Transform.affine(0.87, -0.5, 0.1, 4, 0.47, 0.81, -0.34, -2, 0.17, 0.3, 0.94, -3);
        return Stream.of(
                        Warp.rotate(picture, 30).expanded(),
                        Warp.transform(noise(format, VOLUME), skew),
                        Warp.remap(picture, mapX, mapY),
                        Warp.transform(picture, Transform.perspective(0.8, 0.1, 9, -0.1, 0.7, 8, 0.004, -0.003, 1)),
                        Warp.undistort(picture, camera),
                        Warp.transform(picture, Transform.affine(0.4, 0.05, 24, -0.03, 0.45, -2)),
                        Warp.scale(picture, 1.3))
                .map(warp -> warp.withFill(FILL))
                .toList();
    }

    /** Returns the operations that are made of several steps, or that need a header, on a dataset of two channels. */
    static List<Operation> onDatasets(Format format) {
        Header header = Header.of(format, Size.of(9, 8, 7))
                .withLength(Dimension.CHANNEL, 2)
                .withOrder("ZC")
                .withGeometry(Geometry.ofSpacing(1, 1, 2.5, "um"));
        Image stack = noise(format, header.stackedSize()).withHeader(header);
        Image field = noise(new Format(Component.FLOAT32, 3), Size.of(3, 3, 3));
        Image picture = noise(format, PICTURE);
        Image indices = noise(Format.GREY8, PICTURE);
        Palette palette = new Palette(List.of(new Int4(0, 0, 65535, 0), new Int4(65535, 512, 0, 65535)), false);
        return List.of(
                Warp.deskew(stack, 32).toCoverslip(),
                Projection.MAX.along(Convolution.gaussian(stack, 0.7, 0, 0.4), Axis.Z),
                Warp.resample(stack, 1.5, 1.5, 2)
                        .displacedBy(field.withHeader(field.header().withGeometry(Geometry.ofSpacing(4, 4, 8, "um")))),
                Warp.transform(picture, Transform.perspective(0.3, 0.1, 9, -0.1, 0.3, 8, 0.004, 0.02, 1)),
                Warp.scale(picture, 0.4).withFilter(Resampling.LANCZOS).withBorder(Border.WRAP),
                Projection.MEAN.along(stack, Dimension.CHANNEL),
                Warp.undistort(picture, Camera.of(30, 0, 22, 0, 31, 18, 0, 0, 1).withFisheye(0.1, -0.05, 0.01, 0.02)),
                Colours.over(
                        Warp.scale(indices.withHeader(indices.header().withPalettes(List.of(palette))), 0.5)
                                .inLinearLight(),
                        FILL));
    }

    /** Returns the operations that have no choice of filter. */
    public static List<Operation> others(Format format) {
        Image picture = noise(format, PICTURE);
        Image volume = noise(format, VOLUME);
        List<Image> frames = IntStream.range(0, 19)
                .mapToObj(seed -> noise(format, Size.of(21, 13), seed))
                .toList();
        List<Operation> all = new ArrayList<>(List.of(
                Warp.transpose(picture),
                Warp.rotate(picture, 90).expanded(),
                Warp.flip(volume, Axis.Z),
                Warp.resize(picture, Size.of(13, 50)).withAlpha(Alpha.STRAIGHT),
                Warp.scale(volume, 0.4),
                ImageStack.sum(frames.subList(0, 3)).withComponent(Component.FLOAT32),
                ImageStack.mean(frames).withAlpha(Alpha.STRAIGHT),
                ImageStack.sum(frames).withAlpha(Alpha.STRAIGHT).withComponent(Component.UINT32),
                Colours.convert(picture, new Format(Component.UINT16, 5 - format.channels()), Scaling.KEEP_WHITE),
                Difference.between(picture, noise(format, PICTURE, 2))));
        if (format.channels() >= 3) {
            ColourTable.Stage curves =
                    new ColourTable.Stage(noise(Format.FLOAT4, Size.of(5)), Float4.all(-0.5f), Float4.all(1));
            ColourTable.Stage cube = ColourTable.Stage.of(noise(Format.FLOAT4, Size.of(3, 3, 3)));
            all.add(Colours.lookUp(picture, ColourTable.of(cube), Interpolation.TRILINEAR));
            all.add(Colours.lookUp(picture, ColourTable.of(curves, cube), Interpolation.TETRAHEDRAL));
        }
        return all;
    }
}
