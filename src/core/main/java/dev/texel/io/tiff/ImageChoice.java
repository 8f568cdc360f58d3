package dev.texel.io.tiff;

import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;

/** Which of a file's images is read, and what is said of the others. */
final class ImageChoice {
    private ImageChoice() {}

    static int index(InputFile input, int images) throws FileRefusedException {
        int index = input.settings().image().orElse(0);
        if (index >= images) {
            throw input.bad("there is no image %d: it has %,d, counted from 0".formatted(index, images));
        }
        return index;
    }

    /** A user who picked an image needs no warning of the others, but they must not be overwritten either. */
    static void leaveUnread(InputFile input, int unread, int total, String things, int images) {
        String count = "%,d of its %,d %s are left out".formatted(unread, total, things);
        if (unread > 0 && input.settings().image().isPresent()) {
            input.keepIntact(count);
        } else if (unread > 0) {
            input.leaveUnread("%s, as they differ from the first: --image or FileOptions.withImage picks one of 0 to %d"
                    .formatted(count, images - 1));
        }
    }
}
