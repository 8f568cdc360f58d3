package dev.texel.io.tiff;

import com.twelvemonkeys.io.enc.DecoderStream;
import com.twelvemonkeys.io.enc.PackBitsDecoder;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import java.io.InputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;

/** The ways in which a TIFF's strips and tiles are packed. */
enum TiffCompression {
    NONE(1),
    PACKBITS(64),
    DEFLATE(InputFile.DEFLATE_RATIO),
    /** A code of 12 bits stands for under 4,096 bytes. */
    LZW(2731),
    /** A block of 8 x 8 pixels, of three bytes each, takes at least a bit. */
    JPEG(1536),
    OLD_JPEG(1536),
    /** A row takes at least a bit, however long: this allows for rows of 65,536 pixels. */
    FAX(65_536);

    /** The most bytes that one byte of the file can stand for. */
    final int ratio;

    TiffCompression(int ratio) {
        this.ratio = ratio;
    }

    static TiffCompression of(long code, InputFile input) throws FileRefusedException {
        return switch (Math.clamp(code, 0, Integer.MAX_VALUE)) {
            case 1 -> NONE;
            case 2, 3, 4 -> FAX;
            case 5 -> LZW;
            case 6 -> OLD_JPEG;
            case 7 -> JPEG;
            case 8, 32946 -> DEFLATE;
            case 32773 -> PACKBITS;
            default ->
                throw input.bad(
                        "TIFF compression %d is not supported: save it with Deflate, LZW or none".formatted(code));
        };
    }

    /** Tells whether it packs any bytes, rather than pictures. */
    boolean isStream() {
        return this != JPEG && this != OLD_JPEG && this != FAX;
    }

    /** The JDK's own buffer is 512 bytes, which costs a native call for each few samples. */
    private static InputStream inflating(InputStream packed) {
        return new InflaterInputStream(packed, new Inflater(), 1 << 14) {
            @Override
            public void close() {
                inf.end();
            }
        };
    }

    InputStream unpack(InputStream packed) {
        return switch (this) {
            case NONE -> packed;
            case PACKBITS -> new DecoderStream(packed, new PackBitsDecoder());
            case DEFLATE -> inflating(packed);
            case LZW -> new DecoderStream(packed, new LzwDecoder(), LzwDecoder.BUFFER_BYTES);
            case JPEG, OLD_JPEG, FAX -> throw new IllegalStateException(this + " is not a stream of samples");
        };
    }
}
