package dev.texel.device.spi;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KernelCacheTest {
    private static final KernelCache.Key KEY = key("source", "driver");

    @Test
    void anotherInstanceReadsWhatOneWrote(@TempDir Path directory) {
        new KernelCache(directory.resolve("new"), 1000).put(KEY, filled(10, 7));
        KernelCache cache = new KernelCache(directory.resolve("new"), 1000);
        assertThat(cache.get(KEY)).contains(filled(10, 7));
        assertThat(cache.get(key("sourced", "river"))).isEmpty();
    }

    @Test
    void everyTornOrDamagedEntryIsAMiss(@TempDir Path directory) throws IOException {
        KernelCache cache = new KernelCache(directory, 1000);
        cache.put(KEY, filled(20, 1));
        Path file = directory.resolve(KEY.hash() + ".kernel");
        byte[] whole = Files.readAllBytes(file);
        for (int i = 0; i < whole.length; i++) {
            Files.write(file, Arrays.copyOf(whole, i));
            assertThat(cache.get(KEY)).isEmpty();
            byte[] damaged = whole.clone();
            damaged[i] ^= 4;
            Files.write(file, damaged);
            assertThat(cache.get(KEY)).isEmpty();
        }
        cache.put(KEY, filled(20, 2));
        assertThat(cache.get(KEY)).contains(filled(20, 2));
    }

    @Test
    void readersNeverSeeHalfOfAConcurrentWrite(@TempDir Path directory) {
        IntStream.range(0, 100).parallel().forEach(writer -> {
            KernelCache cache = new KernelCache(directory, 1 << 20);
            cache.put(KEY, filled(50_000, writer));
            byte[] seen = cache.get(KEY).orElseThrow();
            assertThat(seen).isEqualTo(filled(50_000, seen[0]));
        });
        assertThat(directory.toFile().list()).hasSize(1);
    }

    @Test
    void dropsTheLeastRecentlyUsedAndNothingOfAnyoneElses(@TempDir Path directory) throws IOException {
        Path stranger = Files.write(directory.resolve("notes.txt"), filled(5000, 0));
        KernelCache cache = new KernelCache(directory, 1000);
        for (String name : new String[] {"old", "used"}) {
            cache.put(key(name), filled(400, 1));
            Files.setLastModifiedTime(directory.resolve(key(name).hash() + ".kernel"), FileTime.fromMillis(0));
        }
        assertThat(cache.get(key("used"))).isPresent();
        cache.put(KEY, filled(400, 1));
        assertThat(cache.get(key("old"))).isEmpty();
        assertThat(cache.get(key("used"))).isPresent();
        assertThat(cache.get(KEY)).isPresent();
        assertThat(stranger).exists();
    }

    @Test
    void aDirectoryThatCannotBeMadeOnlyMisses(@TempDir Path directory) throws IOException {
        KernelCache cache =
                new KernelCache(Files.createFile(directory.resolve("file")).resolve("cache"), 1000);
        cache.put(KEY, filled(1, 1));
        assertThat(cache.get(KEY)).isEmpty();
    }

    @Test
    void theSettingsNameTheDirectoryOrTurnItOff(@TempDir Path directory) {
        for (String value : new String[] {directory.toString(), "off", "OFF", "no\0path"}) {
            KernelCache cache = KernelCache.of(DeviceSettings.defaults().with(DeviceSettings.Key.CACHE, value));
            cache.put(KEY, filled(1, 1));
            assertThat(cache.get(KEY).isPresent()).as(value).isEqualTo(value.equals(directory.toString()));
        }
        assertThat(directory.resolve(KEY.hash() + ".kernel")).exists();
    }

    private static KernelCache.Key key(String... parts) {
        return KernelCache.Key.of(parts);
    }

    private static byte[] filled(int length, int value) {
        byte[] bytes = new byte[length];
        Arrays.fill(bytes, (byte) value);
        return bytes;
    }
}
