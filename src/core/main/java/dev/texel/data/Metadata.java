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

    /** Returns what it is for. */
    default Role role() {
        return Role.DESCRIPTION;
    }

    /**
     * What an entry is for, which decides when it may be left out.
     *
     * {@snippet :
     * Header header = Header.of(Format.GREY8, Size.of(8, 8));
     * boolean described = header.metadata().stream().anyMatch(entry -> entry.role() == Metadata.Role.DESCRIPTION);
     * }
     */
    enum Role {
        /** It tells of the picture, such as who took it and where. */
        DESCRIPTION,
        /** It says how the numbers are shown, as a PNG's gamma does. */
        COLOUR_SPACE,
        /** It says how the input was stored, so that an output can be like it. Leaving it out needs no warning. */
        HINT,
        /** It keeps a result from replacing an input that holds more. It is never removed. */
        GUARD
    }
}
