package dev.texel.io.jpeg;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.twelvemonkeys.imageio.stream.ByteArrayImageInputStream;
import dev.texel.data.Alpha;
import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.io.spi.AnnotatedImage;
import dev.texel.io.spi.Cmyk;
import dev.texel.io.spi.ExifOrientation;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.PackedPixels;
import dev.texel.io.spi.RasterBridge;
import dev.texel.io.spi.SampleRow;
import dev.texel.io.spi.StrictImageReader;
import java.awt.image.DataBuffer;
import java.awt.image.Raster;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import org.jspecify.annotations.Nullable;

/** Reads JPEG with the JDK's decoder, which is kept from seeing the colour profile, since it would convert to sRGB. */
final class JpegReader {
    static final String PROFILE = "ICC_PROFILE\0";
    static final int APP2 = 0xe2;

    private static final String EXIF = "Exif\0\0";
    private static final int APP1 = 0xe1;
    private static final int APP14 = 0xee;
    private static final int COMMENT = 0xfe;
    private static final int START_OF_SCAN = 0xda;
    private static final byte YCBCR = 1;
    private static final byte YCCK = 2;

    /** Every block of 8 x 8 takes at least one bit. */
    private static final int PIXELS_PER_BYTE = 512;

    /** The decoder's warnings about faults in headers that cameras often make, and that change no pixel. */
    private static final Pattern HARMLESS = Pattern.compile(
            "unknown JFIF revision|Invalid SOS parameters|extraneous bytes before marker 0x(?!d[0-79])");

    private static final Pattern LEFT_OVER = Pattern.compile("(\\d{1,9}) extraneous bytes before marker 0xd9");

    private final InputFile input;
    private final byte[] file;
    private final SortedMap<Integer, byte[]> profileParts = new TreeMap<>();
    private int profilePartsClaimed;
    private int orientationCode;

    // Positions in the file, or 0.
    private int adobeTransform;
    private int frame;

    private JpegReader(InputFile input) throws IOException {
        this.input = input;
        this.file = input.bytes(0, input.size());
    }

    static AnnotatedImage read(InputFile input) throws IOException {
        JpegReader reader = new JpegReader(input);
        reader.readSegments();
        return reader.readPicture();
    }

    private int byteAt(int position) throws FileRefusedException {
        input.requireBytes(position, 1);
        return file[position] & 0xff;
    }

    private int shortAt(int position) throws FileRefusedException {
        return byteAt(position) << 8 | byteAt(position + 1);
    }

    private void readSegments() throws FileRefusedException {
        for (int position = 2; shortAt(position) != (0xff00 | START_OF_SCAN); ) {
            int marker = byteAt(position + 1);
            if (byteAt(position) != 0xff || marker == 0xff || marker < 0xc0 || (marker >= 0xd0 && marker <= 0xd9)) {
                // Stray bytes become padding, since libjpeg gives only its first warning, and the next may matter.
                file[position++] = (byte) 0xff;
            } else {
                int length = shortAt(position + 2);
                input.requireBytes(position + 4L, length - 2);
                readSegment(marker, position + 4, position + 2 + length);
                position += 2 + length;
            }
        }
        if (frame == 0) {
            throw input.bad("the file is corrupt: it has no frame header");
        }
    }

    private void readSegment(int marker, int start, int end) throws FileRefusedException {
        String head = new String(file, start, Math.min(end - start, PROFILE.length() + 2), ISO_8859_1);
        if (marker == APP1 && head.startsWith(EXIF) && orientationCode == 0) {
            orientationCode = ExifOrientation.codeIn(Arrays.copyOfRange(file, start + EXIF.length(), end));
        } else if (marker == APP2) {
            file[start - 3] = (byte) COMMENT;
            if (head.startsWith(PROFILE) && head.length() == PROFILE.length() + 2) {
                profileParts.put(
                        byteAt(start + PROFILE.length()), Arrays.copyOfRange(file, start + head.length(), end));
                profilePartsClaimed = byteAt(start + PROFILE.length() + 1);
            }
        } else if (marker == APP14 && head.startsWith("Adobe") && head.length() > 11) {
            adobeTransform = start + 11;
        } else if (marker <= 0xcf && marker != 0xc4 && marker != 0xc8 && marker != 0xcc && frame == 0) {
            if (marker > 0xc2 || byteAt(start) != 8) {
                throw input.bad("lossless, arithmetic and 12-bit JPEG are not supported: convert it to PNG or TIFF");
            }
            frame = start;
        }
    }

    private AnnotatedImage readPicture() throws IOException {
        int height = input.axis("height", shortAt(frame + 1));
        int width = input.axis("width", shortAt(frame + 3));
        int bands = byteAt(frame + 5);
        if (bands != 1 && bands != 3 && bands != 4) {
            throw input.bad("a JPEG has 1, 3 or 4 channels, not " + bands);
        }
        input.requireBytes(frame, (double) width * height / PIXELS_PER_BYTE);
        if (bands == 3 && adobeTransform > 0 && file[adobeTransform] == YCCK) {
            file[adobeTransform] = YCBCR; // left behind by editors that convert CMYK
        }
        var orientation = new ExifOrientation(orientationCode, width, height);
        Image image = input.decode(bands == 1 ? Format.GREY8 : Format.RGB8, orientation.upright(), pixels -> {
            var jpeg = StrictImageReader.ofJdk(ImageIO.getImageReadersByFormatName("jpeg"));
            try (var decoder =
                    new StrictImageReader(input, jpeg, new ByteArrayImageInputStream(file), this::isHarmless)) {
                decoder.readInto(new Destination(pixels, orientation, bands, adobeTransform > 0));
            }
        });
        if (bands == 4) {
            input.warn(Cmyk.WARNING);
        }
        return new AnnotatedImage(image, Alpha.NONE, Optional.ofNullable(bands == 4 ? null : profile()), List.of());
    }

    /** Bytes that are left over after the last pixel mean damage, unless they are an encoder's padding of zeros. */
    private boolean isHarmless(String warning) {
        Matcher leftOver = LEFT_OVER.matcher(warning);
        if (!leftOver.find()) {
            return HARMLESS.matcher(warning).find();
        }
        int zeros = 0;
        for (int i = frame; i + 1 < file.length && !(file[i] == (byte) 0xff && file[i + 1] == (byte) 0xd9); i++) {
            zeros = file[i] == 0 ? zeros + 1 : 0;
        }
        return zeros >= Integer.parseInt(leftOver.group(1));
    }

    private byte @Nullable [] profile() {
        if (profileParts.size() < profilePartsClaimed) {
            input.warn("the colour profile is left out: a part of it is missing");
            return null;
        }
        var profile = new ByteArrayOutputStream();
        profileParts.values().forEach(profile::writeBytes);
        return profile.size() == 0 ? null : profile.toByteArray();
    }

    private static final class Destination extends RasterBridge {
        private final PackedPixels pixels;
        private final ExifOrientation orientation;
        private final boolean adobe;

        Destination(PackedPixels pixels, ExifOrientation orientation, int bands, boolean adobe) {
            super(DataBuffer.TYPE_BYTE, orientation.width(), orientation.height(), bands);
            this.pixels = pixels;
            this.orientation = orientation;
            this.adobe = adobe;
        }

        @Override
        public void setRect(int x, int y, Raster line) {
            byte[] row = bytesOf(line);
            if (numBands == 4) {
                // Adobe stores inks inverted, and the JDK undoes that whoever wrote the file.
                for (int i = 0; i < row.length && !adobe; i++) {
                    row[i] = (byte) ~row[i];
                }
                Cmyk.toRgb(new SampleRow(row, 1), width, 4, 0xff);
            }
            pixels.put(row, width, orientation.index(x, y), orientation.step());
        }
    }
}
