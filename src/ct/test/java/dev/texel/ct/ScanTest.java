package dev.texel.ct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.texel.ct.geometry.Twins;
import dev.texel.ct.geometry.VoxelGrid;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Size;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ScanTest {
    private final Scan cone =
            Scan.cone(Size.of(100, 60), 0.2, 300, 600, new double[] {0, 90}).withUnit("mm");

    @Test
    void aRolledDetectorWhoseAxisIsOffCentreKeepsTheVolumeOnTheSourcesPlane() {
        Scan scan = Scan.cone(Size.of(64, 32), 1, 100, 200, Scan.evenAngles(8, 360))
                .tilted(5, 0, 0)
                .withCentre(20);

        assertThat(scan.volume(Size.of(4, 5, 6), 1, 2, 3).geometry()).contains(Geometry.ofSpacing(1, 2, 3, ""));
    }

    @Test
    void hasTheConventionsOfConeVec() {
        assertClose(
                cone.vectors(),
                0,
                -300,
                0,
                0,
                300,
                0,
                0.2,
                0,
                0,
                0,
                0,
                0.2,
                300,
                0,
                0,
                -300,
                0,
                0,
                0,
                0.2,
                0,
                0,
                0,
                0.2);
        assertClose(cone.pixel(0, 0, 59), -9.9, 300, 5.9);
        assertClose(cone.ray(1, 49.5, 29.5), -1, 0, 0);
        assertClose(cone.project(0, 1, -100, 2), 49.5 + 15, 29.5 + 30, 3);
        assertClose(
                Scan.fan(Size.of(100, 60), 0.2, 300, 600, new double[1]).project(0, 1, -100, 2),
                49.5 + 15,
                29.5 + 10,
                3);
        assertClose(Scan.evenAngles(3, 180), 0, 60, 120);
    }

    @Test
    void theDetectorMovesAndTurnsAsIsSaid() {
        assertClose(cone.tilted(3, 4, 5).withCentre(41.25).project(1, 0, 0, 0), 41.25, 29.5, 2);
        assertClose(cone.shifted(2, -3).project(1, 0, 0, 0), 47.5, 32.5, 2);
        assertClose(cone.tilted(30, 0, 0).pixel(0, 59.5, 29.5), Math.sqrt(3), 300, 1);
        assertClose(cone.tilted(0, 30, 0).pixel(0, 49.5, 39.5), 0, 299, Math.sqrt(3));
        assertClose(cone.tilted(0, 0, 30).pixel(0, 59.5, 29.5), Math.sqrt(3), 301, 0);
    }

    @Test
    void theUsualVolumeCoversTheFieldOfView() {
        Geometry centred = cone.volume().geometry().orElseThrow();
        assertThat(cone.volume().size()).isEqualTo(Size.of(100, 100, 60));
        assertThat(centred.unit()).isEqualTo("mm");
        assertClose(centred.spacing(), 0.1, 0.1, 0.1);
        assertClose(cone.shifted(0, 10).volume().geometry().orElseThrow().origin(), -4.95, -4.95, 1 - 2.95);

        Header inMicrons = cone.volume().withGeometry(Geometry.ofSpacing(100, 100, 100, "um"));
        assertThat(VoxelGrid.of(inMicrons, cone).steps().a().x()).isCloseTo(0.1, within(1e-12));
    }

    @Test
    void viewsPairUpWhereverATurnTakesOneToAnother() {
        Size detector = Size.of(768, 768);
        Scan circle = Scan.cone(detector, 2, 1500, 3000, Scan.evenAngles(720, 360));
        assertThat(pairs(circle)).isEqualTo(360);
        assertThat(pairs(circle.shifted(3.3, 17.1).tilted(1, 2, 3))).isEqualTo(360);
        assertThat(pairs(Scan.cone(detector, 2, 1500, 3000, Scan.evenAngles(200, -200))))
                .isEqualTo(90);
        assertThat(pairs(Scan.parallel(detector, 1, Scan.evenAngles(400, 180)))).isEqualTo(200);

        double[] jittered = circle.angles();
        jittered[500] += 0.001;
        assertThat(pairs(Scan.cone(detector, 2, 1500, 3000, jittered))).isEqualTo(359);
        Arrays.setAll(jittered, view -> view / 2.0 + (view % 7 == 3 ? 0.001 : 0));
        assertThat(pairs(Scan.cone(detector, 2, 1500, 3000, jittered))).isZero();
        assertThat(pairs(Scans.HELIX.scan(512, 720))).isZero();
    }

    @Test
    void refusesWhatIsNoScan() {
        Size detector = Size.of(4, 4);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Scan.cone(detector, 1, 300, 200, new double[1]))
                .withMessageContaining("from the source");
        assertThatIllegalArgumentException().isThrownBy(() -> Scan.parallel(detector, 0, new double[1]));
        assertThatIllegalArgumentException().isThrownBy(() -> Scan.parallel(detector, 1, new double[0]));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Scan.parallel(detector, 1, new double[] {0, Double.NaN}))
                .withMessageContaining("view 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Scan.ofVectors(Scan.Beam.CONE, detector, Arrays.copyOf(cone.vectors(), 13)));
        assertThatIllegalStateException().isThrownBy(Scan.ofVectors(Scan.Beam.CONE, detector, cone.vectors())::angles);
    }

    private static long pairs(Scan scan) {
        VoxelGrid grid = VoxelGrid.of(scan.volume(), scan);
        Twins twins = Twins.of(scan.poses().stream().map(grid::inVoxels).toList(), grid);
        return IntStream.range(0, scan.views()).filter(twins::leads).count();
    }

    private static void assertClose(double[] actual, double... expected) {
        assertThat(actual).containsExactly(expected, within(1e-9));
    }
}
