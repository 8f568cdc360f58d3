package dev.texel.data;

/**
 * Something else that a file says, such as its EXIF tags. It is immutable. Operations carry it along, and a kind of
 * file that knows it writes it again.
 *
 * {@snippet :
 * try (ImageFile photo = Images.open(Path.of("photo.jpg"))) {
 *     photo.header().metadata().forEach(entry -> System.out.println(entry.name()));
 * }
 * }
 */
public interface Metadata {
    /** Returns what a warning calls this, such as "the EXIF tags". */
    String name();
}
