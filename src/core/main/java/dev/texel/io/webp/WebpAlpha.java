package dev.texel.io.webp;

import dev.texel.data.Size;
import dev.texel.io.spi.InputFile;
import java.awt.image.Raster;
import java.io.IOException;

/** The plane of alpha beside a lossy picture. TwelveMonkeys would read one that is not compressed as opaque. */
final class WebpAlpha {
    private static final int HORIZONTAL = 1;
    private static final int VERTICAL = 2;
    private static final int GREEN = 1;

    private WebpAlpha() {}

    static byte[] decode(InputFile input, RiffChunk chunk, Size size) throws IOException {
        int flags = chunk.head(input, 1).get();
        var rest = new RiffChunk(chunk.start() + 1, chunk.length() - 1);
        byte[] plane = switch (flags & 3) {
            case 0 -> rest.head(input, (int) size.count()).array();
            case 1 -> greenOf(WebpBitstream.decode(input, size, rest));
            default -> throw input.bad("the file is corrupt: its alpha has an unknown compression");
        };
        int filter = flags >> 2 & 3;
        for (int i = 1; i < plane.length && filter != 0; i++) {
            plane[i] = (byte) (plane[i] + predicted(plane, i, size.width(), filter));
        }
        return plane;
    }

    private static byte[] greenOf(Raster raster) {
        Raster green = raster.createChild(0, 0, raster.getWidth(), raster.getHeight(), 0, 0, new int[] {GREEN});
        return (byte[]) green.getDataElements(0, 0, raster.getWidth(), raster.getHeight(), null);
    }

    private static int predicted(byte[] plane, int i, int width, int filter) {
        if (i < width || (filter == HORIZONTAL && i % width > 0)) {
            return plane[i - 1];
        }
        if (filter == VERTICAL || i % width == 0) {
            return plane[i - width];
        }
        return Math.clamp(
                (plane[i - 1] & 0xff) + (long) (plane[i - width] & 0xff) - (plane[i - width - 1] & 0xff), 0, 0xff);
    }
}
