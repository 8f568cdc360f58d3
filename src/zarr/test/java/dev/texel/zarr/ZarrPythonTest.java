package dev.texel.zarr;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Component;
import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Geometry;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.Compression;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.testing.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Texel and zarr-python, which share nothing, read each other's stores. */
class ZarrPythonTest {
    @TempDir
    Path folder;

    @Test
    void texelReadsWhatZarrPythonWrites() throws Exception {
        Object[] arguments =
                Boolean.getBoolean("texel.thorough") ? new Object[] {folder, "all"} : new Object[] {folder};
        ZarrPython.run("write-stores.py", arguments);
        List<Path> stores;
        try (Stream<Path> all = Files.list(folder)) {
            stores = all.filter(Files::isDirectory).sorted().toList();
        }
        assertThat(stores).hasSizeGreaterThan(100);
        for (Path store : stores) {
            String name = store.getFileName().toString().replace(".zarr", "");
            FileOptions axes = Stores.QUIET.withAxes(name.substring(name.indexOf('@') + 1));
            assertSame(store, axes, folder.resolve(name + ".npy"), axes);
        }
    }

    /** Compares all of the pixels, and a part that follows no chunk. */
    private static void assertSame(Path store, FileOptions options, Path array, FileOptions arrayOptions)
            throws IOException {
        try (ImageFile actual = Images.open(store, options);
                ImageFile expected = Images.open(array, arrayOptions)) {
            Header header = expected.header();
            assertThat(actual.header().toString()).as("%s", store).isEqualTo(header.toString());
            assertThat(Arrays.mismatch(Stores.pixels(actual), Stores.pixels(expected)))
                    .as("%s", store)
                    .isEqualTo(-1);
            Size size = header.size();
            Region part = new Region(
                    size.width() / 3,
                    size.height() / 4,
                    size.depth() / 3,
                    size.width() / 2,
                    size.height() / 2 + 1,
                    size.depth() / 2 + 1);
            try (Image one = Image.of(header.format(), part.sizeIn(size));
                    Image other = Image.like(one)) {
                actual.read(header.frames() - 1, part, one);
                expected.read(header.frames() - 1, part, other);
                assertThat(Arrays.mismatch(Stores.pixels(one), Stores.pixels(other)))
                        .as("a part of %s", store)
                        .isEqualTo(-1);
            }
        }
    }

    @Test
    void everySampleReadsAsInZarrPython() throws Exception {
        List<String> arrays =
                ZarrPython.run("read-arrays.py", Samples.path("ome-zarr").toAbsolutePath(), folder);
        assertThat(arrays).hasSizeGreaterThanOrEqualTo(13);
        for (String line : arrays) {
            Path array = Path.of(line.split("\t", 2)[0]);
            Path expected = Path.of(line.split("\t", 2)[1]);
            FileOptions axes =
                    Stores.QUIET.withAxes(Stores.header(array, Stores.QUIET).axes());
            assertSame(array, Stores.QUIET, expected, axes);
            String name = array.getFileName().toString();
            if (name.matches("\\d")) {
                assertSame(array.getParent(), Stores.QUIET.withLevel(Integer.parseInt(name)), expected, axes);
            }
        }
    }

    @Test
    void zarrPythonReadsWhatTexelWrites() throws Exception {
        Header embryo = Header.of(Format.GREY16, Size.of(515, 9, 5))
                .withLength(Dimension.CHANNEL, 2)
                .withLength(Dimension.TIME, 2)
                .withOrder("TCZ")
                .withNames(Dimension.CHANNEL, List.of("actin", "Zellkörper"))
                .withTimeStep(2.5)
                .withGeometry(Geometry.of(Geometry.World.STAGE, "um", 0.25, 0, 0, 10, 0, 0.25, 0, 20, 0, 0, 0.5, 30));
        FileOptions old = Stores.QUIET.withStoreVersion("0.4");
        write("embryo", embryo, Stores.QUIET.withChunkSize(Size.of(64, 4, 2)));
        write("embryo-old", embryo, old.withChunkSize(Size.of(200, 5, 3)));
        Header picture = Header.of(Format.GREY8, Size.of(300, 7));
        write(
                "positions",
                picture.withLength(Dimension.POSITION, 3),
                Stores.QUIET.withCompression(Compression.DEFLATE));
        write("positions-old", picture.withLength(Dimension.POSITION, 2), old.withCompression(Compression.DEFLATE));
        write("raw", picture.withFormat(Format.FLOAT), Stores.QUIET.withCompression(Compression.NONE));
        write("raw-old", picture.withFormat(Format.FLOAT), old.withCompression(Compression.NONE));
        for (Component type : Component.values()) {
            write("type-" + type, Header.of(new Format(type, 1), Size.of(30, 7)), type.isSigned() ? old : Stores.QUIET);
        }
        Image colours = Stores.noise(picture.withFormat(Format.RGB8));
        Images.write(colours, folder.resolve("rgb.zarr"), Stores.QUIET);
        Image planes = Image.of(Format.GREY8, 300, 7, 3);
        IntStream.range(0, 300 * 7 * 3)
                .forEach(i -> planes.setDouble(
                        i % 300,
                        i / 300 % 7,
                        i / 2100,
                        colours.getDouble4(i % 300, i / 300 % 7).get(i / 2100)));
        Images.write(planes, folder.resolve("rgb.npy"), Stores.QUIET);

        String described = " t:time:second c:channel: z:space:micrometer y:space:micrometer x:space:micrometer"
                + " (2, 2, 5, 9, 515) (2, 2, 5, 5, 258) (2, 2, 3, 3, 129)"
                + " [2.5, 1.0, 0.5, 0.25, 0.25] [0.0, 0.0, 30.0, 20.0, 10.0]"
                + " [2.5, 1.0, 0.5, 0.5, 0.5] [0.0, 0.0, 30.0, 20.125, 10.125]"
                + " [2.5, 1.0, 1.0, 1.0, 1.0] [0.0, 0.0, 30.25, 20.375, 10.375]"
                + " actin:FFFFFF Zellkörper:FFFFFF";
        assertThat(ZarrPython.run("check-stores.py", folder))
                .hasSize(7 + Component.values().length)
                .contains("embryo 0.5" + described, "embryo-old 0.4" + described)
                .anyMatch(line ->
                        line.startsWith("rgb 0.5 c:channel") && line.endsWith("red:FF0000 green:00FF00 blue:0000FF"));
    }

    private void write(String name, Header header, FileOptions options) throws IOException {
        try (Image image = Stores.noise(header)) {
            Images.write(image, folder.resolve(name + ".zarr"), options);
            Images.write(image, folder.resolve(name + ".npy"), Stores.QUIET);
        }
    }
}
