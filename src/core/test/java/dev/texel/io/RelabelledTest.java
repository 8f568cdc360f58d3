package dev.texel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.spi.ArrayLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RelabelledTest extends VolumeFiles {
    private static final Geometry VOXELS = Geometry.ofSpacing(0.25, 0.5, 1, "µm");

    /** Returns a file with 4 slices, 2 channels and 3 time points, as far as it has those axes. */
    private Path stack(String axes) throws IOException {
        Format format = axes.endsWith("S") ? Format.RGB8 : new Format(Component.INT16, 1);
        Header header = Header.of(format, axes.contains("Z") ? Size.of(6, 5, 4) : Size.of(6, 5));
        header = axes.contains("C") ? header.withLength(Dimension.CHANNEL, 2) : header;
        header = axes.contains("T") ? header.withLength(Dimension.TIME, 3) : header;
        return written(noise(header.withGeometry(VOXELS)), "a.nii");
    }

    @ParameterizedTest
    @CsvSource({
        "ZYX, TYX, 'T=4, Y=5, X=6'",
        "ZYX, CYXS, 'C=4, Y=5, X=6'",
        "TYX, ZYX, 'Z=3, Y=5, X=6'",
        "CZYX, TCYX, 'T=2, C=4, Y=5, X=6'",
        "CZYX, ZCYX, 'Z=2, C=4, Y=5, X=6'",
        "CTZYX, TCZYX, 'T=2, C=3, Z=4, Y=5, X=6'",
        "CZYX, TCZYX, 'T=1, C=2, Z=4, Y=5, X=6'",
        "YX, ZYX, 'Z=1, Y=5, X=6'",
        "ZYXS, TYX, 'T=4, Y=5, X=6, S=3'",
        "YXS, YXC, 'Y=5, X=6, S=3'"
    })
    void planesKeepTheirOrderUnderNewLetters(String own, String axes, String expected) throws IOException {
        Path path = stack(own);
        try (ImageFile plain = Images.open(path, options);
                ImageFile file = Images.open(path, options.withAxes(axes))) {
            Header header = file.header();
            assertThat(ArrayLayout.of(header.axes(), header)).hasToString(expected);
            assertThat(header.geometry()).hasValue(VOXELS);
            Image planes = Image.of(plain.header());
            for (int frame = 0; frame < plain.header().frames(); frame++) {
                Region all = Region.of(plain.header().size());
                planes.write(frame, all, part(plain, frame, all));
            }
            assertSamePixels(file, planes.withHeader(header.withMetadata(List.of())));
        }
    }

    @ParameterizedTest
    @CsvSource({"ZYX, YX, Z=4", "ZYX, TZYX, Z=4", "ZYX, XYZ, slowest first", "CZYX, ZYX, 'C=2, Z=4, Y=5, X=6'"})
    void axesThatDoNotFitAreRefused(String own, String axes, String reason) throws IOException {
        Path path = stack(own);
        assertThatThrownBy(() -> Images.open(path, options.withAxes(axes))).hasMessageContainingAll(axes, reason);
    }
}
