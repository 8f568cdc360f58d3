package dev.texel.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Calibration;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Geometry.World;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SliceSequenceTest extends VolumeFiles {
    private static final Header PIXEL = Header.of(Format.GREY8, Size.of(1, 1));

    /** Writes files whose planes count up from 0. */
    private void slices(Header header, String... names) throws IOException {
        int value = 0;
        for (String name : names) {
            Image image = Image.of(header);
            for (int z = 0; z < image.depth(); z++) {
                image.setInt(0, 0, z, value++);
            }
            written(image, name);
        }
    }

    private void assertReads(FileOptions with, String axes, double... values) throws IOException {
        try (ImageFile sequence = Images.openSequence(folder, with)) {
            assertThat(sequence.header().axes()).isEqualTo(axes);
            assertThat(numbers(sequence)).containsExactly(values);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "s8.pgm s9.pgm s10.pgm",
        "S08.PGM s9.pgm s010.pgm",
        "run7_0_0.5ms.pgm run7_1_0.25ms.pgm run7_2_3.0ms.pgm"
    })
    void slicesAreInTheOrderOfTheirNumbers(String names) throws IOException {
        slices(PIXEL, names.split(" "));
        assertReads(options, "ZYX", 0, 1, 2);
        assertReads(options.withAxes("TYX"), "TYX", 0, 1, 2);
        assertThat(warnings).isEmpty();
    }

    @Test
    void anEvenStepIsNoGap() throws IOException {
        slices(PIXEL, "z0.pgm", "z5.pgm", "z10.pgm", "z15.pgm");
        assertReads(options, "ZYX", 0, 1, 2, 3);
        assertThat(warnings).isEmpty();
        slices(PIXEL, "z25.pgm");
        assertReads(options, "ZYX", 0, 1, 2, 3, 0);
        assertThat(warnings).singleElement().asString().endsWith("the numbers jump from 15 to 25");
    }

    @Test
    void tellsOfTheGapsInAFolderOrAList() throws IOException {
        slices(PIXEL, "z1.pgm", "z2.pgm", "z4.pgm", "z5.pgm");
        List<Path> files =
                Stream.of("z5.pgm", "z4.pgm", "z2.pgm").map(folder::resolve).toList();

        try (ImageFile all = Images.openSequence(folder, options);
                ImageFile some = Images.openSequence(files, options);
                ImageFile two = Images.openSequence(files.subList(0, 2), options)) {
            assertThat(all.filesAfterGaps()).containsExactly(files.get(1));
            assertThat(some.filesAfterGaps()).containsExactly(files.get(1));
            assertThat(two.filesAfterGaps()).isEmpty();
        }
    }

    @Test
    void gapsAndOtherFilesAreNamed() throws IOException {
        slices(PIXEL, "s1.pgm", "s2.pgm", "s10.pgm", "preview.pgm", "._s1.pgm");
        file("notes.txt", "a scan");
        assertReads(options, "ZYX", 0, 1, 2);
        assertThat(warnings).hasSize(2);
        assertThat(String.join("\n", warnings)).contains("._s1.pgm, notes.txt, preview.pgm", "from 2 to 10");
    }

    @ParameterizedTest
    @CsvSource({
        "dark1.pgm dark2.pgm s1.pgm s2.pgm s3.pgm, '3 like s1.pgm, 2 like dark1.pgm'",
        "cat.pgm dog.pgm, not one numbered series",
        "s1.pgm s01.pgm, the same number",
        "z1c1.pgm z1c2.pgm z2c1.pgm, missing",
        "z1c1.pgm z1c2.pgm z2c1.pgm z2c2.pgm, --axes",
        ".s1.pgm, no image files"
    })
    void whatIsNotOneSeriesIsRefused(String names, String reason) throws IOException {
        slices(PIXEL, names.split(" "));
        assertThatThrownBy(() -> Images.openSequence(folder, options))
                .hasMessageContainingAll(folder.toString(), reason);
    }

    @Test
    void eachNumberOfANameCanBeAnAxis() throws IOException {
        slices(PIXEL, "z1c1.pgm", "z1c2.pgm", "z2c1.pgm", "z2c2.pgm", "z3c1.pgm", "z3c2.pgm");
        assertReads(options.withAxes("ZCYX"), "ZCYX", 0, 2, 4, 1, 3, 5);
    }

    @Test
    void volumesBecomeTimePoints() throws IOException {
        slices(PIXEL.withSize(Size.of(1, 1, 2)), "1.nii.gz", "2.nii.gz");
        assertReads(options, "TZYX", 0, 1, 2, 3);
        assertReads(options.withAxes("ZCYX"), "ZCYX", 0, 2, 1, 3);
    }

    @Test
    void slicesKeepTheirChannelsAndPixelSize() throws IOException {
        Geometry pixels = Geometry.ofSpacing(0.25, 0.5, 1, "µm");
        slices(PIXEL.withLength(Dimension.CHANNEL, 2).withGeometry(pixels), "1.nrrd", "2.nrrd");
        assertReads(options, "ZCYX", 0, 2, 1, 3);
        try (ImageFile sequence = Images.openSequence(folder, options)) {
            assertThat(sequence.header().geometry()).hasValue(pixels);
        }
    }

    @Test
    void slicesWithAPrintResolutionAreNotAnInchApart() throws IOException {
        double dot = 1 / 72.0;
        slices(PIXEL.withGeometry(Geometry.ofSpacing(dot, dot, 1, "inch")), "1.png", "2.png");
        try (ImageFile sequence = Images.openSequence(folder, options)) {
            assertThat(sequence.header().geometry()).hasValue(Geometry.ofSpacing(dot, dot, dot, "inch"));
        }
    }

    @ParameterizedTest
    @CsvSource({"DAPI, DAPI, 1", "z:1/2, z:2/2, 0"})
    void onlyALabelThatSlicesShareNamesTheChannel(String first, String last, int names) throws IOException {
        slices(PIXEL.withNames(Dimension.CHANNEL, List.of(first)), "1.tif");
        slices(PIXEL.withNames(Dimension.CHANNEL, List.of(last)), "2.tif");
        try (ImageFile sequence = Images.openSequence(folder, options)) {
            assertThat(sequence.header().names(Dimension.CHANNEL)).hasSize(names);
        }
    }

    @Test
    void slicesThatSayWhereTheyLieGiveTheStep() throws IOException {
        for (int z = 0; z < 3; z++) {
            slices(
                    PIXEL.withGeometry(Geometry.of(World.RAS, "mm", 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 7 - 2.5 * z)),
                    z + ".nii");
        }
        try (ImageFile sequence = Images.openSequence(folder, options)) {
            assertThat(sequence.header().geometry().orElseThrow().matrix()).endsWith(0, 0, -2.5, 7);
        }
    }

    @Test
    void aSliceThatDiffersIsNamed() throws IOException {
        slices(PIXEL, "1.nii", "3.nii");
        for (Header other : List.of(PIXEL.withSize(Size.of(2, 1)), PIXEL.withCalibration(new Calibration(2, 0)))) {
            slices(other, "2.nii");
            try (ImageFile sequence = Images.openSequence(folder, options)) {
                assertThatThrownBy(() -> numbers(sequence))
                        .hasMessageContainingAll("2.nii: this slice", "differs", "1.nii");
            }
        }
    }

    @Test
    void aResultNeverReplacesASlice() throws IOException {
        slices(PIXEL, "1.npy", "2.npy", "3.npy");
        try (ImageFile sequence = Images.openSequence(folder, options)) {
            assertThatThrownBy(() -> written(sequence, "2.npy")).hasMessageContaining("cannot replace");
        }
    }

    @Test
    void threadsShareFarFewerOpenFilesThanThereAreSlices() throws IOException {
        slices(PIXEL, IntStream.range(0, 60).mapToObj(z -> z + ".npy").toArray(String[]::new));
        List<Path> reversed = IntStream.range(0, 60)
                .mapToObj(z -> folder.resolve(59 - z + ".npy"))
                .toList();
        try (ImageFile sequence = Images.openSequence(reversed, options)) {
            double[] expected = IntStream.range(0, 60).mapToDouble(z -> 59 - z).toArray();
            IntStream.range(0, 8)
                    .parallel()
                    .forEach(_ -> assertThat(numbers(sequence)).isEqualTo(expected));
            Files.delete(folder.resolve("30.npy")); // one that was still open could be read
            assertThatThrownBy(() -> numbers(sequence)).hasMessageContaining("30.npy: there is no such file");
        }
    }
}
