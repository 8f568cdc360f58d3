package dev.texel.io;

import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.texel.data.Format;
import dev.texel.data.Image;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MissingStoreFormatTest {
    @Test
    void theErrorNamesTheLibrary(@TempDir Path folder) throws IOException {
        assumeFalse(Images.extensions().contains("zarr"), "texel-zarr is on the class path");
        Path store = Files.createDirectory(folder.resolve("a.ome.zarr"));
        assertThatThrownBy(() -> Images.open(store)).hasMessageContaining("texel-zarr");
        assertThatThrownBy(() -> Images.checkWritable(store, FileOptions.defaults()))
                .hasMessageContaining("texel-zarr");
        assertThatThrownBy(() -> Images.write(Image.of(Format.GREY8, 2, 2), store))
                .hasMessageContaining("texel-zarr");
    }
}
