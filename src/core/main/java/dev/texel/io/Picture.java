package dev.texel.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.texel.data.Alpha;
import dev.texel.data.Image;
import dev.texel.io.spi.AnnotatedImage;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An image with what its file said about its meaning, to be written out again. Closing it closes the image.
 *
 * {@snippet :
 * Picture photo = Images.readPicture(Path.of("photo.jpg"));
 * Image corner = photo.image().crop(0, 0, 0, Size.of(64, 64));
 * Images.write(photo.withImage(corner), Path.of("corner.png"));
 * }
 */
public final class Picture implements AutoCloseable {
    private final Image image;
    private final Alpha alpha;
    private final byte @Nullable [] profile;
    private final List<AnnotatedImage.ColourHint> colourHints;

    Picture(Image image, Alpha alpha, byte @Nullable [] profile, List<AnnotatedImage.ColourHint> colourHints) {
        this.image = image;
        this.alpha = canHaveAlpha(image) ? alpha : Alpha.NONE;
        this.profile = profile;
        this.colourHints = colourHints;
    }

    Picture(AnnotatedImage read) {
        this(read.image(), read.alpha(), read.profile().orElse(null), read.colourHints());
    }

    private static boolean canHaveAlpha(Image image) {
        return image.format().channels() % 2 == 0;
    }

    /** Returns a picture with no alpha and no colour profile. */
    public static Picture of(Image image) {
        return new Picture(image, Alpha.NONE, null, List.of());
    }

    /** Returns the pixels. */
    public Image image() {
        return image;
    }

    /** Returns the meaning of the last channel. */
    public Alpha alpha() {
        return alpha;
    }

    /** Returns a copy of the ICC colour profile. */
    public Optional<byte[]> profile() {
        return Optional.ofNullable(profile).map(byte[]::clone);
    }

    /** Returns other pixels with the same meaning. One or three channels have no alpha. */
    public Picture withImage(Image other) {
        return new Picture(other, alpha, profile, colourHints);
    }

    /** Returns the same pixels with another meaning of the last channel, which must be the second or the fourth. */
    public Picture withAlpha(Alpha meaning) {
        if (meaning != Alpha.NONE && !canHaveAlpha(image)) {
            throw new IllegalArgumentException("alpha needs two or four channels, but the format is " + image.format());
        }
        return new Picture(image, meaning, profile, colourHints);
    }

    /** Returns the same pixels with another ICC colour profile. */
    public Picture withProfile(byte[] icc) {
        return new Picture(image, alpha, icc.clone(), List.of());
    }

    /** Returns the same pixels with nothing said of their colour space. */
    public Picture withoutProfile() {
        return new Picture(image, alpha, null, List.of());
    }

    /** Tells whether the profile is for grey and the image has colour, or the reverse, which viewers would reject. */
    boolean hasProfileOfOtherColours() {
        int space = 16; // where an ICC header names its colour space
        return profile != null
                && profile.length >= space + 4
                && new String(profile, space, 4, ISO_8859_1)
                        .equals(image.format().channels() < 3 ? "RGB " : "GRAY");
    }

    AnnotatedImage annotated() {
        return new AnnotatedImage(image, alpha, profile(), colourHints);
    }

    @Override
    public void close() {
        image.close();
    }

    @Override
    public String toString() {
        return "Picture[" + image + ", alpha " + alpha + (profile == null ? "]" : ", with a profile]");
    }
}
