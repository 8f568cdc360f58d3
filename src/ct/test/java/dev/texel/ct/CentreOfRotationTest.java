package dev.texel.ct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import dev.texel.ct.Spheres.Sphere;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.ops.ChunkExecutor;
import dev.texel.testing.TestDevices;
import java.util.Random;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class CentreOfRotationTest {
    private final ChunkExecutor cpu = ChunkExecutor.on(TestDevices.shared("cpu"));

    private static final Size DETECTOR = Size.of(128, 2);
    private static final Spheres SPHERES = Spheres.within(50);

    private static Scan parallel(int views, double arc) {
        return Scan.parallel(DETECTOR, 1, Scan.evenAngles(views, arc));
    }

    private static Scan cone(int views, double arc) {
        return Scan.cone(DETECTOR, 2, 200, 400, Scan.evenAngles(views, arc));
    }

    static Stream<Arguments> scans() {
        return Stream.of(
                argumentSet("180°", parallel(180, 180), 66.3),
                argumentSet("180°, few views", parallel(60, -180), 58.85),
                argumentSet("180°, with its end", parallel(181, 181), 63.5),
                argumentSet(
                        "180°, ends nearly repeated",
                        Scan.parallel(
                                DETECTOR,
                                1,
                                DoubleStream.concat(
                                                DoubleStream.of(Scan.evenAngles(180, 180)),
                                                DoubleStream.of(0.001, 179.001))
                                        .toArray()),
                        65.1),
                argumentSet("180°, far off", parallel(180, 180), 30.6),
                argumentSet("360°", parallel(181, 360), 61.25),
                argumentSet("360°, near an edge", parallel(180, 360), 117.4),
                argumentSet("cone", cone(180, 360), 70.7),
                argumentSet("cone, near an edge", cone(180, -360), 12.1),
                argumentSet("cone, short", cone(110, 220), 60.4),
                argumentSet(
                        "fan, short and backwards",
                        Scan.fan(DETECTOR, 1.5, 150, 225, Scan.evenAngles(120, -230)),
                        67.8),
                argumentSet("fan, wide", Scan.fan(DETECTOR, 2, 75, 150, Scan.evenAngles(180, 360)), 62.2),
                argumentSet("cone, yawed", cone(180, 360).tilted(0, 0, 10), 55.55));
    }

    @ParameterizedTest
    @MethodSource("scans")
    void findsTheCentreInNoisyViews(Scan nominal, double centre) {
        Image projections = SPHERES.projections(nominal.withCentre(centre));
        Random random = new Random(1);
        for (int i = 0; i < projections.size().count(); i++) {
            float value = projections.get(i % 128, i / 128 % 2, i / 256);
            projections.set(i % 128, i / 128 % 2, i / 256, value + 3 + 0.5f * (float) random.nextGaussian());
        }

        assertThat(CentreOfRotation.find(projections, nominal, cpu)).isCloseTo(centre, within(0.1));
    }

    @Test
    void readsOneViewAndAFewRowsThatShowSomething() {
        Scan nominal = Scan.cone(Size.of(48, 160), 2, 600, 1200, Scan.evenAngles(40, 360))
                .tilted(1, 0, 0);
        Image projections = Spheres.of(new Sphere(6, 3, 40, 9, 1)).projections(nominal.withCentre(25.3));
        AtomicLong read = new AtomicLong();
        Source counting = new Source() {
            @Override
            public Header header() {
                return projections.header();
            }

            @Override
            public void read(int frame, Region region, Image target) {
                read.addAndGet(region.count());
                projections.read(frame, region, target);
            }
        };

        assertThat(CentreOfRotation.find(counting, nominal, cpu)).isCloseTo(25.3, within(0.2));
        assertThat(read).hasValue(48 * 160 + 48 * 16 * 40);
    }

    @Test
    void isNotMisledByAChanceMatchInHeavyNoise() {
        Scan nominal = Scan.parallel(Size.of(512, 1), 1, Scan.evenAngles(400, 180));
        Image projections = Spheres.within(230).projections(nominal.withCentre(270.3));
        Random random = new Random(2);
        for (int i = 0; i < 512 * 400; i++) {
            projections.set(
                    i % 512, 0, i / 512, projections.get(i % 512, 0, i / 512) + 20 * (float) random.nextGaussian());
        }

        assertThat(CentreOfRotation.find(projections, nominal, cpu)).isCloseTo(270.3, within(1.5));
    }

    @Test
    void refusesAWrongArcOrBeam() {
        Image shortScan = SPHERES.projections(cone(105, 210).withCentre(66));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CentreOfRotation.find(shortScan, cone(105, 360), cpu))
                .withMessageContaining("check the arc");
        Image fullTurn = SPHERES.projections(cone(120, 360).withCentre(66));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CentreOfRotation.find(fullTurn, parallel(120, 180), cpu))
                .withMessageContaining("agree poorly");
    }

    @Test
    void refusesToGuess() {
        Scan limited = parallel(60, 120);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CentreOfRotation.find(SPHERES.projections(limited), limited, cpu))
                .withMessageContaining("no two views face each other");
        Scan full = parallel(60, 360);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> CentreOfRotation.find(Image.of(full.projections()), full, cpu))
                .withMessageContaining("agree about no column");
    }
}
