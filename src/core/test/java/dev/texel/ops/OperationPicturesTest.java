package dev.texel.ops;

import static dev.texel.ops.TestImages.image;
import static dev.texel.ops.TestImages.run;
import static java.util.Map.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.data.Alpha;
import dev.texel.data.ColourTable;
import dev.texel.data.Double4;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.Images;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Makes the pictures of docs/operations.md, and checks that those in the docs are what the operations give today. */
class OperationPicturesTest {
    private static final Path FOLDER = Path.of("docs/operations");
    private static final String REWRITE = "texel.rewritePictures";
    private static final Size SIZE = Size.of(96, 72);
    private static final Double4 GREY = Double4.all(200);

    /** Shapes are drawn this much larger and then shrunk, which smooths their edges. */
    private static final int OVERSAMPLING = 4;

    @Test
    void theDocsShowWhatTheOperationsGive() throws IOException {
        assumeTrue(Files.isDirectory(FOLDER), "the project's docs are not here");
        for (var picture : pictures().entrySet()) {
            Path file = FOLDER.resolve(picture.getKey() + ".png");
            Image made = run(picture.getValue());
            if (Boolean.getBoolean(REWRITE)) {
                Images.write(made, file);
            }
            TestImages.assertSameBits(
                    Images.read(file),
                    made,
                    file + " (to renew it: scripts/test -Dtest=OperationPicturesTest -D" + REWRITE + ")");
        }
    }

    private static Map<String, Operation> pictures() {
        Warp drawing = Warp.resize(largeScene(), SIZE);
        Image scene = run(drawing);
        Image flipped = run(Warp.flip(scene, Axis.X));
        Image ripple = image(Format.FLOAT, SIZE, (x, y, _) -> Double4.all(x + 3 * StrictMath.sin(y / 4.0)));
        Image rows = image(Format.FLOAT, SIZE, (_, y, _) -> Double4.all(y));
        Camera camera = Camera.of(70, 0, 47.5, 0, 70, 35.5, 0, 0, 1).withDistortion(0.45, 0, 0, 0);
        Transform keystone = Transform.perspective(0.6, -0.27, 19, 0, 0.6, 0, 0, -0.0056, 1);
        Map<String, Operation> all = new HashMap<>(Map.ofEntries(
                entry("source", drawing),
                entry("rotate", Warp.rotate(scene, 30).expanded().withFill(GREY)),
                entry(
                        "affine",
                        Warp.transform(scene, Transform.affine(1, -0.4, 0, 0, 0.8, 0))
                                .expanded()
                                .withFill(GREY)),
                entry("perspective", Warp.transform(scene, keystone).withFill(GREY)),
                entry("remap", Warp.remap(scene, ripple, rows).withBorder(Border.CLAMP)),
                entry("undistort", Warp.undistort(scene, camera).withFill(GREY)),
                entry("resize", Warp.resize(scene, Size.of(40, 56))),
                entry("crop", Warp.crop(scene, new Region(10, 10, 0, 50, 54, 1))),
                entry("blur", Convolution.gaussian(scene, 2)),
                entry("transpose", Warp.transpose(scene)),
                entry("flip", Warp.flip(scene, Axis.X)),
                entry("stack", ImageStack.mean(List.of(scene, flipped))),
                entry("lut", Colours.lookUp(scene, sepia(), Interpolation.TETRAHEDRAL)),
                entry("convert", Colours.convert(scene, Format.GREY8, Scaling.KEEP_WHITE)),
                entry(
                        "diff",
                        Difference.between(scene, run(Warp.rotate(scene, 3).withBorder(Border.CLAMP))))));
        for (Border border : Border.values()) {
            Warp small = Warp.transform(scene, Transform.affine(0.4, 0, 28.5, 0, 0.4, 21.3));
            all.put(
                    name("border", border),
                    small.withFilter(Resampling.AREA).withBorder(border).withFill(GREY));
        }
        Image detail = scene.crop(26, 36, 0, Size.of(12, 9));
        for (Resampling filter : List.of(Resampling.NEAREST, Resampling.LINEAR, Resampling.CUBIC, Resampling.LANCZOS)) {
            all.put(name("filter", filter), Warp.scale(detail, 8).withFilter(filter));
        }
        for (Alpha alpha : List.of(Alpha.NONE, Alpha.STRAIGHT)) {
            all.put(name("alpha", alpha), Warp.scale(diamond(), 8).withAlpha(alpha));
        }
        return all;
    }

    private static String name(String kind, Enum<?> choice) {
        return kind + "-" + choice.name().toLowerCase(Locale.ROOT);
    }

    private static Image largeScene() {
        return image(Format.RGB8, Size.of(SIZE.width() * OVERSAMPLING, SIZE.height() * OVERSAMPLING), (x, y, _) -> {
            int rgb = scene((x + 0.5) / OVERSAMPLING, (y + 0.5) / OVERSAMPLING);
            return new Double4(rgb >> 16, (rgb >> 8) & 0xff, rgb & 0xff, 0);
        });
    }

    /** A house in the sun, which shows at a glance how it has been turned. */
    private static int scene(double x, double y) {
        if (x >= 18 && x < 52 && y >= 34 && y < 60) {
            boolean door = x >= 39 && x < 47 && y >= 43;
            boolean window = x >= 23 && x < 34 && y >= 39 && y < 50 && (int) x != 28 && (int) y != 44;
            return door ? 0x6b4226 : window ? 0x1d3f72 : 0xfaf3e0;
        }
        if (y < 34 && y > 15 + 0.85 * Math.abs(x - 35)) {
            return 0xc8372d;
        }
        if (StrictMath.hypot(x - 77, y - 16) < 9) {
            return 0xffd23f;
        }
        return y < 54 ? 0x7ec0ee : ((int) (x / 8) + (int) (y / 6)) % 2 == 0 ? 0x3f9142 : 0x5bb35e;
    }

    /** Yellow, on a transparent ground whose hidden colour is blue. */
    private static Image diamond() {
        return image(
                Format.RGBA8,
                Size.of(9, 9),
                (x, y, _) -> Math.abs(x - 4) + Math.abs(y - 4) < 4
                        ? new Double4(255, 200, 0, 255)
                        : new Double4(0, 0, 255, 0));
    }

    private static ColourTable sepia() {
        Double4 tint = new Double4(1.1, 0.9, 0.65, 0);
        return ColourTable.of(ColourTable.Stage.of(
                image(Format.FLOAT4, Size.of(2, 2, 2), (r, g, b) -> tint.times(0.3 * r + 0.6 * g + 0.1 * b))));
    }
}
