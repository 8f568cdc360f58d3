package dev.texel.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.texel.ct.Scan;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.ops.ChunkExecutor;
import org.junit.jupiter.api.Test;

class IterationDomainTest {
    private static final Size DETECTOR = Size.of(100, 200);

    private static IterationDomain domain(Image views, Scan scan, Header volume) {
        return IterationDomain.of(views, scan, volume, ChunkExecutor.onHost());
    }

    @Test
    void theUsualVolumeOfAParallelBeamNeedsNoMore() {
        Scan scan = Scan.parallel(DETECTOR, 0.3, Scan.evenAngles(4, 180));

        assertThat(domain(Image.of(scan.projections()), scan, scan.volume())
                        .projector()
                        .volume()
                        .size())
                .isEqualTo(scan.volume().size());
    }

    @Test
    void aConesOuterRaysRiseBeyondTheUsualVolume() {
        Scan scan = Scan.cone(DETECTOR, 2, 500, 1000, Scan.evenAngles(4, 360));

        // 50 beyond the axis, the last row's ray is 99.5 × 550 / 500 = 109.45 high.
        assertThat(domain(Image.of(scan.projections()), scan, scan.volume())
                        .projector()
                        .volume()
                        .size())
                .isEqualTo(Size.of(100, 100, 220));
    }

    @Test
    void aSliceTakesTheRowsNearItAndWidensIfTheySeeSomethingBesideIt() {
        Scan scan = Scan.parallel(DETECTOR, 1, Scan.evenAngles(4, 180)).shifted(0, 7);

        Image views = Image.of(scan.projections());
        Header volume = scan.volume(Size.of(9, 10, 1), 1);
        views.set(50, 100, 2, 1);
        views.set(20, 10, 2, 1);
        assertThat(domain(views, scan, volume).projector().volume().size()).isEqualTo(Size.of(9, 10, 35));

        views.set(20, 100, 2, 1);
        IterationDomain domain = domain(views, scan, volume);

        assertThat(domain.integrals().header().size()).isEqualTo(Size.of(100, 34, 4));
        assertThat(domain.projector().volume().size()).isEqualTo(Size.of(101, 100, 35));
        assertThat(domain.projector().scan().pixel(1, 5, 0)).containsExactly(scan.pixel(1, 5, 83), within(1e-9));
    }
}
