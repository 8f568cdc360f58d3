package dev.texel.io.tiff;

import static org.assertj.core.api.Assertions.assertThat;

import dev.texel.data.Alpha;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.io.Images;
import dev.texel.io.Picture;
import dev.texel.io.TestFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
    void jpegOfAnyComponentsIsRead(String name) throws IOException {
        // ImageMagick's grey is 126, which a flat JPEG keeps to within a level.
        assertThat(Images.read(file(name, fixture(name))).getInt(5, 5)).isBetween(125, 127);
    }
}
