package dev.texel.io;

import dev.texel.data.Alpha;
import dev.texel.data.Header;
import dev.texel.data.Image;
import dev.texel.io.spi.ColourHint;
import java.util.Optional;

/**
 * An image, with short ways to its alpha and its colour profile, which are in its header. Closing it closes the image.
 *
 * {@snippet :
 * Picture photo = Images.readPicture(Path.of("photo.jpg"));
 * Image blank = Image.like(photo.image());
 * Images.write(photo.withImage(blank), Path.of("blank.png"));
 * }
 */
public final class Picture implements AutoCloseable {
    private final Image image;

    private Picture(Image image) {
        this.image = image;
    }

    /** Returns the picture of an image, with the meaning that its header gives. */
    public static Picture of(Image image) {
        return new Picture(image);
    }

    /** Returns the pixels. */
    public Image image() {
        return image;
    }

    /** Returns the meaning of the last channel. */
    public Alpha alpha() {
        return image.header().alpha();
    }

    /** Returns a copy of the ICC colour profile. */
    public Optional<byte[]> profile() {
        return image.header().profile();
    }

    /**
     * Returns other pixels with the same meaning. An {@linkplain Image#like image like this one} gets all of its header.
     * Any other gets the profile, and the alpha and the metadata unless it has its own.
     */
    public Picture withImage(Image other) {
        Header own = image.header();
        Header header = other.header();
        boolean bare = header.equals(Header.of(image.format(), image.size()))
                || header.equals(Image.like(image).header());
        if (bare) {
            return new Picture(other.withHeader(own));
        }
        if (other.format().channels() % 2 == 0 && (header.alpha() == Alpha.NONE || own.alpha() == Alpha.NONE)) {
            header = header.withAlpha(own.alpha());
        }
        header = header.metadata().isEmpty() ? header.withMetadata(own.metadata()) : header;
        return new Picture(
                other.withHeader(own.profile().map(header::withProfile).orElse(header.withoutProfile())));
    }

    /** Returns the same pixels with another meaning of the last channel, which must be the second or the fourth. */
    public Picture withAlpha(Alpha meaning) {
        return with(image.header().withAlpha(meaning));
    }

    /** Returns the same pixels with another ICC colour profile. */
    public Picture withProfile(byte[] icc) {
        return with(withoutColourSpace().withProfile(icc));
    }

    /** Returns the same pixels with nothing said of their colour space. */
    public Picture withoutProfile() {
        return with(withoutColourSpace());
    }

    private Header withoutColourSpace() {
        Header header = image.header();
        return header.withoutProfile()
                .withMetadata(header.metadata().stream()
                        .filter(entry -> !(entry instanceof ColourHint))
                        .toList());
    }

    private Picture with(Header header) {
        return new Picture(image.withHeader(header));
    }

    @Override
    public void close() {
        image.close();
    }

    @Override
    public String toString() {
        return "Picture[" + image + ", alpha " + alpha() + (profile().isEmpty() ? "]" : ", with a profile]");
    }
}
