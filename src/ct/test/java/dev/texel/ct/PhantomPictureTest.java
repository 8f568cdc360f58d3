package dev.texel.ct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.ct.Spheres.Sphere;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.io.Images;
import dev.texel.ops.ChunkExecutor;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Makes the picture of docs/ct.md, and checks that the one in the docs is what FDK gives today. */
class PhantomPictureTest {
    private static final Path FILE = Path.of("docs/ct/phantom.png");
    private static final String REWRITE = "texel.rewritePictures";
    private static final int SIDE = 160;

    /** A shell that is filled with something lighter, which holds balls of several sizes and contrasts. */
    private static final Spheres PHANTOM = Spheres.of(
            new Sphere(0, 0, 0, 58, 1),
            new Sphere(0, 1, 0, 53, -0.6),
            new Sphere(-20, -14, 0, 17, -0.4),
            new Sphere(22, -18, 0, 12, 0.35),
            new Sphere(25, 15, 0, 9, 0.08),
            new Sphere(-24, 24, 0, 6, 0.5),
            new Sphere(-9, 33, 0, 4, 0.5),
            new Sphere(3, 37, 0, 2.5, 0.5),
            new Sphere(12, 38, 0, 1.5, 0.5));

    @Test
    void theDocsShowWhatFdkGives() throws IOException {
        assumeTrue(Files.isDirectory(FILE.getParent()), "the project's docs are not here");
        Scan scan = Scan.cone(Size.of(SIDE, 1), 1.6, 300, 600, Scan.evenAngles(SIDE, 220));
        Image views = PHANTOM.projections(scan);
        Image slice = ChunkExecutor.on(TestDevices.shared("cpu"))
                .compute(FilteredBackProjection.of(scan).reconstruct(views));

        Image picture = Image.of(Format.GREY8, 2 * SIDE, SIDE);
        for (int y = 0; y < SIDE; y++) {
            for (int x = 0; x < SIDE; x++) {
                picture.set(x, y, views.get(x, 0, y) / 70);
                picture.set(SIDE + x, y, slice.get(x, y, 0));
            }
        }
        if (Boolean.getBoolean(REWRITE)) {
            Images.write(picture, FILE);
        }
        assertThat(FilteredBackProjectionTest.bits(Images.read(FILE)))
                .withFailMessage("to renew %s: scripts/test -Dtest=PhantomPictureTest -D%s", FILE, REWRITE)
                .isEqualTo(FilteredBackProjectionTest.bits(picture));
    }
}
