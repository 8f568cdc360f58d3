package dev.texel.io.tiff;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Alpha;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Size;
import dev.texel.io.Images;
import dev.texel.io.Picture;
import dev.texel.io.TestFiles;
import dev.texel.io.spi.OutputFile;
import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class TiffFormatTest extends TestFiles {
    @Test
    void lzwOfTheOldBitOrder() throws IOException {
        // Clear, 'a', the code about to be defined, end: nine bits each, from the low bit up.
        byte[] packed = ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(256 | 'a' << 9 | 258 << 18 | 257L << 27)
                .array();
        assertThat(TiffCompression.LZW.unpack(new ByteArrayInputStream(packed))).hasContent("aaa");
    }

    @ParameterizedTest
    @EnumSource
    void tiffKeepsTheMeaningOfAlpha(Alpha alpha) throws IOException {
        Picture picture = Picture.of(Image.of(Format.RGBA8, 2, 2)).withAlpha(alpha);
        Images.write(picture, folder.resolve("a.tif"), options);
        assertThat(Images.readPicture(folder.resolve("a.tif"), options).alpha()).isEqualTo(alpha);
    }

    @Test
    void tiffPagesThatLoopAreRefused() throws IOException {
        ByteBuffer tiff = ByteBuffer.wrap(fixture("int64.tif")).order(ByteOrder.LITTLE_ENDIAN);
        assertRefused("a.tif", tiff.putInt(10 + 12 * tiff.getShort(8), 8).array(), "loop");
    }

    @ParameterizedTest
    @ValueSource(strings = {"jpeg-planes.tif", "jpeg-grey-alpha.tif"})
    void jpegPagesThatCannotBeDecodedAreRefusedWithTheFix(String name) throws IOException {
        assertRefused(name, fixture(name), "is not supported: save it with Deflate");
    }
}
