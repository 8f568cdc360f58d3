package dev.texel.io.png;

import dev.texel.io.TestFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.junit.jupiter.api.Test;

class PngFormatTest extends TestFiles {
    /** It claims gigabytes, but less than the size limit, so that the file's length alone refuses it. */
    @Test
    void aHeaderThatClaimsMoreThanTheFileHoldsIsRefused() throws IOException {
        byte[] png = fixture("turned.png");
        var forged = new ByteArrayOutputStream();
        forged.write(png, 0, 8);
        byte[] header = ByteBuffer.allocate(13)
                .putInt(40_000)
                .putInt(40_000)
                .put(png, 24, 5)
                .array();
        new PngChunk("IHDR", header).writeTo(forged);
        forged.write(png, 33, png.length - 33);
        assertRefused("a.png", forged.toByteArray(), "claims 40000 x 40000");
    }
}
