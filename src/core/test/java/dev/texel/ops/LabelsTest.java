package dev.texel.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LabelsTest {
    private final Image labels = Image.of(Header.of(Format.GREY8, Size.of(6, 6, 6))
            .withGeometry(Geometry.ofSpacing(1, 1, 2, "mm"))
            .withLabels(true));

    LabelsTest() {
        for (int i = 0; i < 6 * 6 * 6; i++) {
            labels.setInt(i % 6, i / 6 % 6, i / 36, i % 5 < 2 ? 10 : 200);
        }
    }

    private static Set<Integer> numbers(Source source) {
        Set<Integer> numbers = new HashSet<>();
        try (Image image = Image.of(source.header())) {
            source.read(0, Region.of(image.size()), image);
            for (int i = 0; i < image.size().count(); i++) {
                int row = i / image.width();
                numbers.add(image.getInt(i % image.width(), row % image.height(), row / image.height()));
            }
        }
        return numbers;
    }

    @Test
    void noDefaultMakesNewLabels() {
        for (Operation result : List.of(
                Warp.rotate(labels, 30),
                Warp.scale(labels, 0.5),
                Warp.scale(labels, 1.5),
                Warp.deskew(labels, 30),
                Warp.deskew(labels, 30).toCoverslip(),
                Warp.resample(labels, 0.7, 0.7, 0.7),
                Projection.MAX.along(labels, Axis.Z),
                Colours.convert(labels, Format.GREY16, Scaling.KEEP_WHITE))) {
            assertThat(result.header().holdsLabels()).as("%s", result).isTrue();
            assertThat(numbers(result)).as("%s", result).contains(200).isSubsetOf(0, 10, 200);
        }
    }

    @Test
    void aBlendHoldsNoLabels() {
        assertThat(List.of(
                        Warp.rotate(labels, 30).withFilter(Resampling.LINEAR),
                        Warp.scale(labels, 0.5).withFilter(Resampling.LANCZOS),
                        Convolution.gaussian(labels, 1),
                        Projection.MEAN.along(labels, Axis.Z),
                        ImageStack.sum(List.of(labels, labels)),
                        Colours.convert(labels, Format.RGB8, Scaling.KEEP_WHITE)))
                .noneMatch(result -> result.header().holdsLabels());
    }

    @Test
    void aFileSaysThatTheyAreLabelsOrItsWriterWarns(@TempDir Path folder) throws IOException {
        List<String> warnings = new ArrayList<>();
        FileOptions options = FileOptions.defaults().withWarnings(warnings::add);
        Images.write(labels, folder.resolve("a.nii"), options);
        try (ImageFile file = Images.open(folder.resolve("a.nii"))) {
            assertThat(file.header().holdsLabels()).isTrue();
            Images.write(Convolution.gaussian(file, 1), folder.resolve("b.nii"), options);
        }
        try (ImageFile file = Images.open(folder.resolve("b.nii"))) {
            assertThat(file.header().holdsLabels()).isFalse();
        }
        Images.write(labels, folder.resolve("c.tif"), options);
        assertThat(warnings.getLast()).contains("c.tif", "that the numbers are labels");
    }
}
