package dev.texel.zarr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.io.BadFileException;
import dev.texel.io.Compression;
import dev.texel.io.FileOptions;
import dev.texel.io.ImageFile;
import dev.texel.io.Images;
import dev.texel.zarr.codec.Blosc;
import dev.texel.zarr.codec.Deflate;
import dev.texel.zarr.codec.Zstd;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A store that is damaged, or made to do harm, is refused in words that say where. */
class DamagedStoreTest {
    private static final Image PIXELS =
            Stores.noise(Header.of(Format.GREY8, Size.of(16, 16)).withWhite(3));
    private static final FileOptions OLD = Stores.QUIET.withStoreVersion("0.4");

    @TempDir
    Path folder;

    private Path write(FileOptions options) throws IOException {
        Path store = folder.resolve("a.zarr");
        Images.write(PIXELS, store, options.withChunkSize(Size.of(8, 8)));
        return store;
    }

    private static void assertRefused(Path store, String... words) {
        assertThatThrownBy(() -> Stores.pixels(store, Stores.QUIET))
                .isInstanceOf(BadFileException.class)
                .hasMessageStartingWith(store + ": ")
                .hasMessageContainingAll(words);
    }

    @ParameterizedTest
    @CsvSource({"0.5,ZSTD,0/c/0/0", "0.5,DEFLATE,0/c/0/0", "0.5,NONE,0/c/0/0", "0.4,ZSTD,0/1/0", "0.4,DEFLATE,0/1/0"})
    void noChangedOrLostByteGivesWrongPixels(String version, Compression compression, String key) throws IOException {
        Path store = write(Stores.QUIET.withStoreVersion(version).withCompression(compression));
        byte[] sound = Files.readAllBytes(store.resolve(key));
        for (int at = 0; at < sound.length; at += 7) {
            Files.write(store.resolve(key), Arrays.copyOf(sound, at));
            assertRefused(store, "the chunk " + key);
            byte[] changed = sound.clone();
            changed[at] ^= 0x10;
            Files.write(store.resolve(key), changed);
            try {
                assertThat(Stores.pixels(store, Stores.QUIET)).isEqualTo(Stores.pixels(PIXELS)); // gzip has a date
            } catch (BadFileException e) {
                assertThat(e).hasMessageContaining("the chunk " + key);
            }
        }
    }

    @Test
    void onlyTheInnerChunksThatAreNeededAreRead() throws IOException {
        Path store = write(Stores.QUIET);
        byte[] shard = Files.readAllBytes(store.resolve("0/c/0/0"));
        shard[20] ^= 1;
        Files.write(store.resolve("0/c/0/0"), shard);
        assertRefused(store, "0/c/0/0", "inner chunk [0, 0]");
        try (ImageFile file = Images.open(store);
                Image rest = Image.of(Format.GREY8, 16, 8)) {
            file.read(0, new Region(0, 8, 0, 16, 8, 1), rest);
            assertThat(Stores.pixels(rest)).isEqualTo(Stores.pixels(PIXELS.crop(0, 8, 0, rest.size())));
        }
    }

    @Test
    void nothingUnpacksToMoreThanItsShape() throws IOException {
        Path store = write(OLD);
        byte[] zeros = new byte[1 << 20];
        byte[] frame = new byte[Zstd.roomFor(zeros.length)];
        Files.write(store.resolve("0/0/0"), Arrays.copyOf(frame, Zstd.encode(zeros, 3, frame)));
        assertRefused(store, "0/0/0", "more than its shape");

        Map<String, byte[]> bombs = Map.of(
                "gzip", Deflate.encode(zeros, 9),
                "lz4", new byte[] {0, 0, 0, 0x7f, 0},
                "blosc", new byte[] {2, 1, 0x21, 1, 0, 0, 0, 0x7f, 0, 0, 0, 0x7f, 16, 0, 0, 0});
        for (var bomb : bombs.entrySet()) {
            Stores.edit(store.resolve("0/.zarray"), "\"id\" *: *\"\\w+\"", "\"id\":\"" + bomb.getKey() + "\"");
            for (String key : List.of("0/0/0", "0/0/1", "0/1/0", "0/1/1")) {
                Files.write(store.resolve(key), bomb.getValue());
            }
            assertRefused(store, "more than its shape");
        }
    }

    @Test
    void anyBytesAreABloscFrameOrAnError() {
        SplittableRandom random = new SplittableRandom(1);
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            ByteBuffer frame = ByteBuffer.allocate(64).order(ByteOrder.LITTLE_ENDIAN);
            random.nextBytes(frame.array());
            frame.put(0, (byte) 2)
                    .put(3, (byte) random.nextInt(5))
                    .putInt(4, random.nextInt(600))
                    .putInt(8, random.nextInt(600));
            frame.putInt(12, 64).putInt(16, 20).putInt(20, random.nextInt(44));
            try {
                assertThat(Blosc.decode(frame.array(), 512)).hasSize(frame.getInt(4));
            } catch (IOException _) {
                refused++;
            }
        }
        assertThat(refused).isBetween(2500, 4999);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "shape" *: *\\[[^]]*]         | "shape":[2000000000,2000000000]  | too large for any dataset
            "shape" *: *\\[[^]]*]         | "shape":[1e30,4]                 | shape must be a whole number
            "shape" *: *\\[[^]]*]         | "shape":[0,4]                    | shape must be a whole number
            "chunk_shape" *: *\\[ 8, 8 ]  | "chunk_shape":[3,8]              | a divisor
            "chunk_shape" *: *\\[ 16, 16 ]| "chunk_shape":[80000000,80000000]| a shard would have
            "zstd"                        | "jpegxl"                         | the codec jpegxl
            "uint8"                       | "complex64"                      | data_type must be
            "regular"                     | "rectilinear"                    | chunk_grid must be regular
            "fill_value"                  | "offset"                         | the extension offset
            "fill_value"                  | fill                             | is not JSON
            """)
    void impossibleMetadataIsRefused(String pattern, String replacement, String words) throws IOException {
        Path store = write(Stores.QUIET);
        Stores.edit(store.resolve("0/zarr.json"), pattern, replacement);
        assertRefused(store, words);
    }

    @Test
    void aHugeChunkIsRefusedBeforeItsMemoryIsTaken() throws IOException {
        Path store = write(OLD);
        Stores.edit(store.resolve("0/.zarray"), "\\[ 8, 8 ]", "[40000, 40000]");
        assertRefused(store, "it holds 64 bytes");
        Stores.edit(store.resolve("0/.zarray"), "40000", "4000000");
        assertRefused(store, "the most is 2 GiB");
    }

    @Test
    void noPathLeadsOutside() throws IOException {
        Path other = Files.move(write(OLD), folder.resolve("other.zarr"));
        for (String path : List.of(
                "../other.zarr/0", "0/../../other.zarr/0", other.resolve("0").toString(), "link")) {
            Path store = Files.move(write(OLD), folder.resolve(path.length() + ".zarr"));
            Files.createSymbolicLink(store.resolve("link"), other.resolve("0"));
            Stores.edit(store.resolve(".zattrs"), "\"0\"", "\"" + path + "\"");
            assertRefused(store, "leads outside the store");
        }
    }

    @Test
    void aChunkMayBeALinkOnlyWithinTheStore() throws IOException {
        Path store = write(OLD);
        Path chunk = store.resolve("0/1/1");
        Files.createSymbolicLink(chunk, Files.move(chunk, store.resolve("kept")));
        Path alias = Files.createSymbolicLink(folder.resolve("alias.zarr"), store);
        assertThat(Stores.pixels(alias, OLD)).isEqualTo(Stores.pixels(PIXELS));

        Files.delete(chunk);
        Files.createSymbolicLink(chunk, Files.move(store.resolve("kept"), folder.resolve("secret")));
        assertRefused(store, "0/1/1 leads outside the store");
        Files.delete(folder.resolve("secret"));
        assertRefused(store, "0/1/1 leads outside the store");
    }

    @Test
    void aStoreThatHasGoneIsNotEmpty() throws IOException {
        Path store = write(OLD);
        try (ImageFile file = Images.open(store)) {
            Files.move(store, folder.resolve("moved"));
            assertThatThrownBy(() -> Stores.pixels(file)).hasMessageContaining("has gone");
        }
    }
}
