package dev.texel.zarr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.data.Source;
import dev.texel.io.BadFileException;
import dev.texel.io.Compression;
import dev.texel.io.FileOptions;
import dev.texel.io.Images;
import dev.texel.ops.Axis;
import dev.texel.ops.ChunkExecutor;
import dev.texel.ops.Warp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ZarrWriterTest {
    private static final Header MOVIE =
            Header.of(Format.GREY16, Size.of(261, 70, 3)).withLength(Dimension.TIME, 2);
    private static final Image PIXELS = Stores.noise(MOVIE);
    private static final ChunkExecutor HOST = ChunkExecutor.onHost();

    @TempDir
    Path folder;

    private static FileOptions options(String version) {
        return version.equals("0.5")
                ? Stores.TINY
                : Stores.QUIET.withStoreVersion(version).withChunkSize(Size.of(100, 40, 2));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0.5", "0.4"})
    void theBytesDoNotDependOnWhoWritesWhatOrOnTheBudget(String version) throws IOException {
        Source source = Warp.flip(PIXELS, Axis.X);
        Path usual = folder.resolve("usual.zarr");
        Images.write(source, usual, options(version));
        assertThat(Stores.pixels(usual, Stores.QUIET)).isEqualTo(Stores.pixels(source));

        Path tight = folder.resolve("tight.zarr");
        Images.write(source, tight, HOST.withMemory(20_000).withThreads(3), options(version));
        assertThat(Stores.files(tight)).isEqualTo(Stores.files(usual));

        Path shared = folder.resolve("shared.zarr");
        ZarrWriter driver = ZarrWriter.begin(shared, source, options(version));
        assertThat(driver.levels()).isEqualTo(2);
        assertThat(driver.units(0)).isGreaterThan(MOVIE.frames());
        for (int level = 0; level < driver.levels(); level++) {
            for (long unit = driver.units(level) - 1; unit >= 0; unit--) {
                assertThat(driver.isWritten(level, unit)).isFalse();
                ZarrWriter.join(shared, driver.ticket(), source).write(level, unit, source, HOST.withThreads(1));
                assertThat(driver.isWritten(level, unit)).isTrue();
            }
            ZarrWriter.join(shared, driver.ticket(), source).write(level, 0, source, HOST.withMemory(20_000));
        }
        driver.finish();
        assertThat(Stores.files(shared)).isEqualTo(Stores.files(usual));

        Path ranges = folder.resolve("ranges.zarr");
        ZarrWriter byRanges = ZarrWriter.begin(ranges, source, options(version));
        for (int level = 0; level < byRanges.levels(); level++) {
            long cut = byRanges.units(level) * 2 / 3;
            byRanges.writeMissing(level, cut, byRanges.units(level), source, HOST);
            assertThat(byRanges.isWritten(level, cut - 1)).isFalse();
            byRanges.writeMissing(level, 0, cut, source, HOST);
        }
        byRanges.finish();
        assertThat(Stores.files(ranges)).isEqualTo(Stores.files(usual));
    }

    @Test
    void aStoreIsNoImageUntilItIsWhole() throws IOException {
        Path store = folder.resolve("a.zarr");
        ZarrWriter writer = ZarrWriter.begin(store, PIXELS, Stores.TINY);
        writer.write(0, 0, PIXELS, HOST);
        assertThatThrownBy(() -> writer.write(1, writer.units(1) - 1, PIXELS, HOST))
                .hasMessageContaining("of level 0");
        assertThatThrownBy(writer::finish)
                .isInstanceOf(BadFileException.class)
                .hasMessageContaining("has not been written");
        assertThatThrownBy(() -> Images.open(store))
                .hasMessageContaining("unfinished")
                .hasMessageContaining("--resume");
        assertThatThrownBy(() -> Images.open(store.resolve("0"))).hasMessageContaining("--resume");
        assertThat(Stores.files(store).keySet()).noneMatch(name -> name.endsWith(".json"));
    }

    @ParameterizedTest
    @CsvSource({"0.5,ZSTD,0/c/0/0/0/0", "0.4,ZSTD,0/0/0/0/0", "0.4,DEFLATE,0/0/0/0/0", "0.4,NONE,0/0/0/0/0"})
    void aUnitThatIsCutOffIsNotWritten(String version, Compression compression, String key) throws IOException {
        Path store = folder.resolve("a.zarr");
        ZarrWriter writer = ZarrWriter.begin(store, PIXELS, options(version).withCompression(compression));
        writer.write(0, 0, PIXELS, HOST);
        byte[] whole = Files.readAllBytes(store.resolve(key));
        for (int length : new int[] {0, 3, 9, whole.length / 2, whole.length - 4, whole.length - 1, whole.length}) {
            Files.write(store.resolve(key), Arrays.copyOf(whole, length));
            assertThat(writer.isWritten(0, 0)).as("%d bytes", length).isEqualTo(length == whole.length);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anEarlierWriterIsShutOutEvenIfItsJobIsTheSame(boolean resume) throws IOException {
        Path store = folder.resolve("a.zarr");
        FileOptions options = Stores.TINY.withJob("copy", List.of()).withResume(resume);
        assertThatThrownBy(() -> ZarrWriter.join(folder, "", PIXELS)).hasMessageContaining("has not been begun");
        ZarrWriter stale = ZarrWriter.begin(store, PIXELS, options);
        assertThatThrownBy(() -> ZarrWriter.join(store, stale.ticket(), Warp.transpose(PIXELS)))
                .hasMessageContaining("another dataset");

        ZarrWriter current = ZarrWriter.begin(store, PIXELS, options);
        assertThatThrownBy(() -> stale.write(0, 0, PIXELS, HOST)).hasMessageContaining("replaced");
        assertThatThrownBy(() -> ZarrWriter.join(store, stale.ticket(), PIXELS)).hasMessageContaining("another writer");
        assertThat(current.isWritten(0, 0)).isFalse();
    }

    @Test
    void aWriterDoesNotTakeAnotherJobsStoreForItsOwnResult() throws IOException {
        Path store = folder.resolve("a.zarr");
        Image small = Image.of(Format.GREY8, 2, 2);
        ZarrWriter stale = ZarrWriter.begin(store, small, Stores.QUIET);
        Images.write(Stores.noise(small.header()), store, Stores.QUIET);
        stale.writeMissing(0, 0, 1, small, HOST);
        assertThatThrownBy(stale::finish).hasMessageContaining("replaced");
    }
}
