package dev.texel.ct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.texel.ct.Spheres.Sphere;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.io.Images;
import dev.texel.ops.ChunkExecutor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Makes the picture of docs/ct.md, and checks that the one in the docs is what the methods give today. */
class PhantomPictureTest {
    private static final Path FILE = Path.of("docs/ct/phantom.png");
    private static final String REWRITE = "texel.rewritePictures";
    private static final int SIDE = 128;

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
    void theDocsShowWhatTheMethodsGive() throws IOException {
        assumeTrue(Files.isDirectory(FILE.getParent()), "the project's docs are not here");
        ChunkExecutor executor = ChunkExecutor.onHost();
        Scan full = scan(240);
        Scan sparse = scan(30);
        Header slice = full.volume(Size.of(SIDE, SIDE, 1), 1);
        List<Image> slices = List.of(
                executor.compute(FilteredBackProjection.of(full).reconstruct(PHANTOM.projections(full), slice)),
                executor.compute(FilteredBackProjection.of(sparse).reconstruct(PHANTOM.projections(sparse), slice)),
                IterativeReconstruction.cgls(Projector.of(sparse, slice))
                        .withIterations(8)
                        .reconstruct(PHANTOM.projections(sparse), executor)
                        .volume());

        Image picture = Image.of(Format.GREY8, SIDE * slices.size(), SIDE);
        for (int i = 0; i < picture.size().count(); i++) {
            int x = i % picture.width();
            int y = i / picture.width();
            picture.set(x, y, slices.get(x / SIDE).get(x % SIDE, y, 0));
        }
        if (Boolean.getBoolean(REWRITE)) {
            Images.write(picture, FILE);
        }
        assertThat(FilteredBackProjectionTest.bits(Images.read(FILE)))
                .withFailMessage("to renew %s: scripts/test -Dtest=PhantomPictureTest -D%s", FILE, REWRITE)
                .isEqualTo(FilteredBackProjectionTest.bits(picture));
    }

    private static Scan scan(int views) {
        return Scan.cone(Size.of(SIDE, 1), 2, 300, 600, Scan.evenAngles(views, 360));
    }
}
