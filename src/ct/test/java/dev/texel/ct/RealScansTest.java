package dev.texel.ct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.Images;
import dev.texel.ops.ChunkExecutor;
import dev.texel.testing.Samples;
import dev.texel.testing.TestDevices;
import java.io.IOException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

class RealScansTest {
    private final ChunkExecutor executor = ChunkExecutor.on(TestDevices.shared("cpu"));

    @Test
    void aToothOverHalfATurn() throws IOException {
        Source integrals = FlatField.lineIntegrals(read("tooth.tif"), read("tooth_flat.tif"), read("tooth_dark.tif"));

        // A sine that is fitted to the views' centres of mass swings about this column.
        assertSharpest(integrals, Scan.parallel(Size.of(640, 2), 1, Scan.evenAngles(181, 180)), 295.7);
    }

    @Test
    @EnabledIfSystemProperty(named = "texel.thorough", matches = "true", disabledReason = "slow: set texel.thorough")
    void rodsInNeutronsOverAFullTurnWithDeadPixels() throws IOException {
        Image flat = Image.of(Format.GREY16, 503, 1);
        IntStream.range(0, 503).forEach(x -> flat.setInt(x, 0, 47_000));
        Source integrals = FlatField.lineIntegrals(read("sinogram_360_neutron_image.tif"), flat);

        // The mean view's centre of mass lies in this column.
        assertSharpest(integrals, Scan.parallel(Size.of(503, 1), 1, Scan.evenAngles(459, 360)), 244.9);
    }

    private void assertSharpest(Source source, Scan nominal, double expected) {
        Image integrals = executor.compute(source);

        double centre = CentreOfRotation.find(integrals, nominal, executor);

        assertThat(centre).isCloseTo(expected, within(0.4));
        assertThat(sharpness(integrals, nominal.withCentre(centre)))
                .isGreaterThan(sharpness(integrals, nominal.withCentre(centre - 2)))
                .isGreaterThan(sharpness(integrals, nominal.withCentre(centre + 2)));
    }

    /** A wrong centre doubles the edges in a full turn, and smears them in half a turn. Both spread the values. */
    private double sharpness(Image integrals, Scan scan) {
        Image slice = executor.compute(FilteredBackProjection.of(scan)
                .withFilter(RampFilter.HANN)
                .reconstruct(integrals, scan.volume(Size.of(64, 64, 1), 4.5)));
        double sum = IntStream.range(0, 64 * 64)
                .mapToDouble(i -> Math.abs(slice.get(i % 64, i / 64, 0)))
                .sum();
        return Scans.dot(slice, slice) / (sum * sum);
    }

    private static Image read(String name) throws IOException {
        return Images.read(Samples.path("ct/" + name));
    }
}
