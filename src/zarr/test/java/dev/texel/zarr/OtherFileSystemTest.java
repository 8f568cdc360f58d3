package dev.texel.zarr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.io.BadFileException;
import dev.texel.io.FileOptions;
import dev.texel.io.Images;
import dev.texel.ops.ChunkExecutor;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A store needs no more of a file system than object storage has. */
class OtherFileSystemTest {
    private static final Image PIXELS =
            Stores.noise(Header.of(Format.GREY16, Size.of(300, 8)).withLength(Dimension.TIME, 2));

    @TempDir
    Path folder;

    @Test
    void aZipFileHoldsAStore() throws IOException {
        Path zip = folder.resolve("stores.zip");
        try (FileSystem files = FileSystems.newFileSystem(zip, Map.of("create", true))) {
            Images.write(PIXELS, files.getPath("a.zarr"), Stores.QUIET.withStoreVersion("0.4"));
            Images.write(PIXELS, files.getPath("a.zarr"), Stores.TINY);
        }
        try (FileSystem files = FileSystems.newFileSystem(zip)) {
            assertThat(Stores.pixels(files.getPath("a.zarr"), Stores.QUIET)).isEqualTo(Stores.pixels(PIXELS));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5", "0.4"})
    void aRenameMayBeACopyThatIsCutShort(String version) throws IOException {
        FileOptions options = Stores.QUIET
                .withStoreVersion(version)
                .withJob("copy", List.of())
                .withResume(true);
        Path usual = folder.resolve("usual.zarr");
        Images.write(PIXELS, usual, options);
        Bucket bucket = new Bucket();
        for (int copies = 0; bucket.copiesLeft.get() <= 0; copies++) {
            Path store = folder.resolve(copies + ".zarr");
            bucket.copiesLeft.set(copies + 1);
            try {
                Images.write(PIXELS, bucket.wrap(store), ChunkExecutor.onHost().withThreads(1), options);
            } catch (BadFileException e) {
                assertThat(e).hasMessageEndingWith("killed");
                assertThatThrownBy(() -> Images.open(store)).isInstanceOf(BadFileException.class);
                Images.write(PIXELS, new Bucket().wrap(store), options);
            }
            assertThat(Stores.files(store)).isEqualTo(Stores.files(usual));
        }
        assertThat(Stores.pixels(bucket.wrap(usual), options)).isEqualTo(Stores.pixels(PIXELS));
    }

    @Test
    void aKillAtAnyMoveOfAReplacementLeavesTheOldImageOrAllOfTheNewOnesUnits() throws IOException {
        FileOptions options = Stores.QUIET.withJob("copy", List.of());
        Path usual = folder.resolve("usual.zarr");
        Images.write(PIXELS, usual, options);
        Image old = Stores.noise(Header.of(Format.GREY8, Size.of(3, 2)));
        Bucket bucket = new Bucket();
        for (int copies = 0; bucket.copiesLeft.get() <= 0; copies++) {
            Path store = folder.resolve(copies + ".zarr");
            Images.write(old, store, Stores.QUIET);
            bucket.copiesLeft.set(copies + 1);
            try {
                Images.write(PIXELS, bucket.wrap(store), ChunkExecutor.onHost().withThreads(1), options);
            } catch (BadFileException e) {
                assertThat(e).hasMessageEndingWith("killed");
                boolean replaced = Files.exists(store.resolve(".texel-unfinished"));
                if (!replaced) {
                    assertThat(Stores.pixels(store, options)).isEqualTo(Stores.pixels(old));
                }
                Images.write(
                        new Stores.Counted(PIXELS, replaced ? 0 : Long.MAX_VALUE),
                        new Bucket().wrap(store),
                        options.withResume(true));
            }
            assertThat(Stores.files(store)).isEqualTo(Stores.files(usual));
        }
    }
}
