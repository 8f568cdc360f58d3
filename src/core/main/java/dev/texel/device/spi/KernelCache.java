package dev.texel.device.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps compiled kernels on disk between runs. Any number of threads and processes may share it. It never fails: an
 * entry that is damaged or cannot be read is a miss, and one that cannot be written is dropped.
 */
public final class KernelCache {
    private static final long DEFAULT_CAPACITY = 256L << 20;
    private static final int CHECKSUM_BYTES = 32;
    private static final int WRITES_BETWEEN_TRIMS = 64;

    /** Matches entries, and the temporary files that killed processes left. No other file is ever deleted. */
    private static final Pattern OURS = Pattern.compile("[0-9a-f]{64}(\\.kernel|\\d+\\.draft)");

    private final @Nullable Path directory;
    private final long capacity;
    private long writes;
    private long writtenSinceTrim;

    /** The hash of all that an entry depends on. */
    public record Key(String hash) {
        /** Takes everything that affects the entry: its kind, the source, the options, the hardware and the driver. */
        public static Key of(String... parts) {
            MessageDigest digest = sha256();
            for (String part : parts) {
                byte[] bytes = part.getBytes(UTF_8);
                digest.update(
                        ByteBuffer.allocate(Integer.BYTES).putInt(bytes.length).array());
                digest.update(bytes);
            }
            return new Key(HexFormat.of().formatHex(digest.digest()));
        }
    }

    /** Makes a cache of about {@code capacity} bytes at most, or one that keeps nothing if there is no directory. */
    public KernelCache(@Nullable Path directory, long capacity) {
        this.directory = directory;
        this.capacity = capacity;
    }

    /** Returns the cache in the directory that the settings name. It keeps nothing if they name none. */
    public static KernelCache of(DeviceSettings settings) {
        String directory = settings.get(DeviceSettings.Key.CACHE).orElse(DeviceSettings.CACHE_OFF);
        try {
            boolean off = directory.equalsIgnoreCase(DeviceSettings.CACHE_OFF);
            return new KernelCache(off ? null : Path.of(directory), DEFAULT_CAPACITY);
        } catch (InvalidPathException _) {
            return new KernelCache(null, DEFAULT_CAPACITY);
        }
    }

    public Optional<byte[]> get(Key key) {
        if (directory == null) {
            return Optional.empty();
        }
        Path file = entry(directory, key);
        try {
            long size = Files.size(file);
            byte[] stored = size <= capacity ? Files.readAllBytes(file) : new byte[0];
            if (stored.length < CHECKSUM_BYTES) {
                return Optional.empty();
            }
            byte[] contents = Arrays.copyOfRange(stored, CHECKSUM_BYTES, stored.length);
            if (!Arrays.equals(checksum(key, contents), Arrays.copyOf(stored, CHECKSUM_BYTES))) {
                return Optional.empty();
            }
            touch(file);
            return Optional.of(contents);
        } catch (IOException _) {
            return Optional.empty();
        }
    }

    private static void touch(Path file) {
        try {
            Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
        } catch (IOException _) {
            // A cache that is read-only still serves.
        }
    }

    public synchronized void put(Key key, byte[] contents) {
        if (directory == null || contents.length + (long) CHECKSUM_BYTES > capacity) {
            return;
        }
        try {
            Files.createDirectories(directory);
            Path temporary = Files.createTempFile(directory, key.hash(), ".draft");
            try {
                ByteBuffer stored = ByteBuffer.allocate(CHECKSUM_BYTES + contents.length);
                Files.write(
                        temporary,
                        stored.put(checksum(key, contents)).put(contents).array());
                Files.move(temporary, entry(directory, key), StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(temporary);
            }
            writtenSinceTrim += contents.length;
            if (writes++ % WRITES_BETWEEN_TRIMS == 0 || writtenSinceTrim > capacity / 16) {
                writtenSinceTrim = 0;
                trim(directory.toFile());
            }
        } catch (IOException _) {
            // The kernel will be compiled again next time.
        }
    }

    /**
     * Deletes the least recently used entries. It uses {@link File}, which does not throw if another process deletes
     * one first.
     */
    private void trim(File folder) {
        record Entry(File file, long bytes, long used) {}
        File[] files = folder.listFiles((_, name) -> OURS.matcher(name).matches());
        List<Entry> newestFirst = Stream.of(files == null ? new File[0] : files)
                .map(file -> new Entry(file, file.length(), file.lastModified()))
                .sorted(Comparator.comparingLong(Entry::used).reversed())
                .toList();
        long kept = 0;
        for (Entry entry : newestFirst) {
            kept += entry.bytes();
            if (kept > capacity) {
                boolean _ = entry.file().delete();
            }
        }
    }

    private static Path entry(Path directory, Key key) {
        return directory.resolve(key.hash() + ".kernel");
    }

    private static byte[] checksum(Key key, byte[] contents) {
        MessageDigest digest = sha256();
        digest.update(key.hash().getBytes(UTF_8));
        return digest.digest(contents);
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }
}
