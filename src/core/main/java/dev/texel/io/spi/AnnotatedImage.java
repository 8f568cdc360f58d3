package dev.texel.io.spi;

import dev.texel.data.Alpha;
import dev.texel.data.Image;
import java.util.List;
import java.util.Optional;

/**
 * What a format reads and writes: an image, and what its file says about its meaning. Users see it as a
 * {@code Picture}.
 *
 * @param image the pixels
 * @param alpha the meaning of the last channel
 * @param profile the ICC colour profile
 * @param colourHints what else the file says of its colour space
 */
public record AnnotatedImage(Image image, Alpha alpha, Optional<byte[]> profile, List<ColourHint> colourHints) {
    /** A format's own note on the colour space, such as PNG's gamma. Other formats leave it out when they write. */
    public interface ColourHint extends WritingHint, dev.texel.io.spi.ColourHint {
        @Override
        default String name() {
            return "the colour space";
        }
    }

    public Decoder decoder(InputFile input) throws java.io.IOException {
        input.closeLater(image::close);
        var header = image.header()
                .withAlpha(image.format().channels() % 2 == 0 ? alpha : Alpha.NONE)
                .withMetadata(colourHints);
        return new WholeFrameDecoder(
                input,
                profile.map(header::withProfile).orElse(header),
                (_, target) -> image.read(target.memory()::copyFrom));
    }

    public interface Writer {
        void write(AnnotatedImage picture) throws java.io.IOException;
    }

    public static void lend(Payload payload, OutputFile output, Writer writer) throws java.io.IOException {
        var header = payload.header();
        payload.lendWhole(
                output,
                pixels -> writer.write(new AnnotatedImage(
                        Image.copyOf(header.format(), header.stackedSize(), pixels.memory()),
                        header.alpha(),
                        header.profile(),
                        header.metadata().stream()
                                .filter(ColourHint.class::isInstance)
                                .map(ColourHint.class::cast)
                                .toList())));
    }

    /** Returns an image with no alpha, and nothing said of its colour space. */
    public static AnnotatedImage of(Image image) {
        return new AnnotatedImage(image, Alpha.NONE, Optional.empty(), List.of());
    }
}
