package dev.texel.io.tiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.texel.data.Alpha;
import dev.texel.data.Dimension;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.io.BadFileException;
import dev.texel.io.ImageFile;
import dev.texel.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as other programs write them open with their axes and their meaning, and a copy has the same. */
class TiffHeadersTest extends TiffTestFiles {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hyper.tif               | ZCYX | 8 x 8 x 4, uint16, C=2
            movie.tif               | TYX  | 8 x 8, uint16, T=6
            positions.ome.tif       | PTYX | 16 x 16, uint16, T=3, P=2
            document.tif            | IYX  | 16 x 16, uint8, I=4
            order.ome.tif           | ZYX  | 30 x 20 x 3, uint16
            voxels.tif              | ZYX  | 8 x 8 x 5, uint16
            scan.tif                | YXS  | 32 x 24, uint8x3
            fax.tif                 | YX   | 1728 x 1100, uint8
            imagej-signed.tif       | ZYX  | 8 x 8 x 2, int16
            white12.tif             | YX   | 8 x 8, uint16
            green.tif               | YX   | 16 x 16, uint8
            white-is-zero.tif       | YX   | 8 x 8, uint16
            white-is-zero-float.tif | YX   | 30 x 20, float32
            pink.tif                | YXS  | 32 x 24, uint8x3
            sparse.tif              | YX   | 32 x 32, uint8
            """)
    void aCopySaysTheSame(String name, String axes, String summary) throws IOException {
        ImageFile original = open(copy(name));
        assertThat(original.header().axes()).isEqualTo(axes);
        assertThat(original.header()).hasToString(summary);
        assertCopyIsTheSame(original);
        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ct/sinogram_360_neutron_image.tif                | YX   | 503 x 459, uint16
            ct/tooth.tif                                     | ZYX  | 640 x 2 x 181, float32
            ct/tooth_dark.tif                                | ZYX  | 640 x 2 x 10, float32
            ct/tooth_flat.tif                                | ZYX  | 640 x 2 x 10, float32
            ome-tiff/2010-06-18x24y5z1t2c8b-text.ome.tiff    | ZCYX | 18 x 24 x 5, uint8, C=2
            ome-tiff/companion/multifile-Z3.ome.tiff         | ZYX  | 18 x 24 x 5, uint8
            ome-tiff/companion/multifile.companion.ome       | ZYX  | 18 x 24 x 5, uint8
            tiff/DeconvolutionSampleVerticalGrid1AU-crop.tif | ZYX  | 150 x 150 x 21, uint8
            tiff/blobs_3d_fiji_skeleton.tif                  | ZYX  | 32 x 32 x 30, uint8
            tiff/chessboard_GRAY_U16.tif                     | YX   | 200 x 200, uint16
            tiff/floatingpoint-32bit.tif                     | YXS  | 300 x 100, float32x3
            tiff/flower-minisblack-16.tif                    | YX   | 73 x 43, uint16
            tiff/flower-palette-08.tif                       | YX   | 73 x 43, uint8
            tiff/flower-rgb-contig-16.tif                    | YXS  | 73 x 43, uint16x3
            tiff/multipage.tif                               | IYX  | 10 x 15, uint8, I=2
            tiff/shapes_lzw_predictor3.tif                   | YXS  | 128 x 72, float32x3
            tiff/shapes_lzw_tiled.tif                        | YXS  | 128 x 72, uint8x3
            """)
    void thePublicSamplesOpen(String name, String axes, String summary) throws IOException {
        ImageFile original = open(Samples.path(name));
        assertThat(original.header().axes()).isEqualTo(axes);
        assertThat(original.header()).hasToString(summary);
        assertThat(warnings).isEmpty();
        assertCopyIsTheSame(original);
    }

    private void assertCopyIsTheSame(ImageFile original) throws IOException {
        ImageFile copy = open(write(original, "copy.tif"));
        // One file of several has a guard, which cannot be removed, so the copy is given it.
        assertThat(meaning(copy.header().withMetadata(original.header().metadata())))
                .isEqualTo(meaning(original.header()));
        assertSamePixels(copy, original);
    }

    @Test
    void anEscapedMicroSignIsRead() throws IOException {
        Header header = open(Samples.path("tiff/DeconvolutionSampleVerticalGrid1AU-crop.tif"))
                .header();
        assertThat(header.geometry()).hasValue(Geometry.ofSpacing(1e6 / 45_527_587, 1e6 / 45_527_587, 0.125, "µm"));
        assertThat(header.isIndexed()).isFalse();
    }

    @Test
    void planesAreInTheirPlaces() throws IOException {
        assertThat(corners(open(copy("hyper.tif")))).containsExactly(1000, 1000, 1000, 1000, 0, 0, 0, 0);
        ImageFile positions = open(copy("positions.ome.tif"));
        assertThat(corners(positions)).containsExactly(100, 100, 100, 900, 900, 900);
        assertThat(positions.header().names(Dimension.POSITION)).containsExactly("Image0", "Image1");
    }

    @Test
    void sizesAreKnown() throws IOException {
        assertThat(open(copy("voxels.tif")).header().geometry()).hasValue(Geometry.ofSpacing(0.25, 0.25, 2, "µm"));
        assertThat(open(copy("scan.tif")).header().geometry())
                .hasValue(Geometry.ofSpacing(1 / 600.0, 1 / 600.0, 1, "inch"));
        assertThat(open(copy("hyper.tif")).header().geometry()).isEmpty();
    }

    @Test
    void aFaxStaysSmall() throws IOException {
        Path path = write(open(copy("fax.tif")), "copy.tif");
        assertThat(Files.size(path)).isLessThan(10_000);
        assertThat(open(path).header().geometry().orElseThrow().spacing())
                .containsExactly(new double[] {1 / 204.0, 1 / 98.0, 1}, within(1e-15));
    }

    @Test
    void numbersKeepTheirMeaning() throws IOException {
        assertThat(corners(open(copy("imagej-signed.tif")))).containsExactly(-1000, -1000);
        assertThat(open(copy("white12.tif")).header().white()).hasValue(4095);
        ImageFile inverted = open(copy("white-is-zero.tif"));
        assertThat(corners(inverted)).containsExactly(1000);
        assertThat(inverted.header().isInverted()).isTrue();
        assertThat(open(copy("white-is-zero-float.tif")).header().isInverted()).isTrue();
        assertThat(open(copy("green.tif")).header().palettes()).containsExactly(ColourMaps.ramp(0x00ff00));
        assertThat(frame(open(copy("pink.tif")), 0).getInt4(5, 5)).isEqualTo(new Int4(255, 255, 255, 0));
    }

    @Test
    void sparseTilesAreZeros() throws IOException {
        Image image = frame(open(copy("sparse.tif")), 0);
        assertThat(List.of(image.getInt(20, 3), image.getInt(3, 20))).containsOnly(0);
        assertThat(List.of(image.getInt(3, 3), image.getInt(20, 20))).doesNotContain(0);
    }

    @Test
    void planesThatAreOnlyTaggedAsColoursHaveNoAlpha() throws IOException {
        assertThat(open(copy("four.tif")).header().alpha()).isEqualTo(Alpha.NONE);
        assertThat(warnings).singleElement().asString().contains("--axes ZYX reads them as slices");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ZYX", "CYX", "TYX"})
    void planesLieAlongTheAxisThatTheUserNames(String axes) throws IOException {
        Int4 pixel = frame(open(copy("four.tif")), 0).getInt4(0, 0);
        warnings.clear();
        ImageFile planes = open(folder.resolve("four.tif"), options.withAxes(axes));
        assertThat(planes.header().axes()).isEqualTo(axes);
        assertThat(corners(planes)).containsExactly(pixel.x(), pixel.y(), pixel.z(), pixel.w());
        assertThat(warnings).isEmpty();
    }

    @Test
    void unlikePagesArePickedAndNeverOverwritten() throws IOException {
        Path path = copy("unequal-pages.tif");
        ImageFile first = open(path);
        ImageFile second = open(path, options.withImage(1));
        assertThat(warnings).singleElement().asString().contains("1 of its 2 pages are left out", "--image");
        assertThat(first.header()).hasToString("16 x 16, uint16");
        assertThat(second.header()).hasToString("32 x 32, uint16");
        for (ImageFile part : List.of(first, second)) {
            assertThatThrownBy(() -> write(part, "unequal-pages.tif")).hasMessageContaining("cannot replace its input");
        }
        assertThatThrownBy(() -> open(path, options.withImage(2)))
                .isInstanceOf(BadFileException.class)
                .hasMessageContaining("there is no image 2");
    }
}
