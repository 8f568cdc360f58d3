package dev.texel.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.Serializable;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParcelTest {
    private record Holder(Path path) implements Serializable {}

    @Test
    void aRelativePathArrivesAbsolute() throws IOException {
        Path relative = Path.of("a b/c%20d.tif");
        assertThat(new Parcel<>(new Holder(relative)).unpack().path()).isEqualTo(relative.toAbsolutePath());
    }

    @Test
    void aPathOfAnotherProviderHasItsFileSystemOpened(@TempDir Path folder) throws IOException {
        Parcel<Holder> parcel;
        try (FileSystem zip = FileSystems.newFileSystem(folder.resolve("a.zip"), Map.of("create", "true"))) {
            parcel = new Parcel<>(new Holder(Files.writeString(zip.getPath("inside"), "found")));
        }
        Path arrived = parcel.unpack().path();
        try (FileSystem _ = arrived.getFileSystem()) {
            assertThat(Files.readString(arrived)).isEqualTo("found");
        }
    }
}
