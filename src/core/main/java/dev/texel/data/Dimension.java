package dev.texel.data;

/**
 * An axis of a dataset beyond x, y and z. Operations act once for each point of these, and never blend along them
 * unless asked.
 *
 * {@snippet :
 * Header movie = Header.of(Format.GREY16, Size.of(512, 512)).withLength(Dimension.TIME, 100);
 * }
 */
public enum Dimension {
    /** Channels that are images of their own, as a microscope's are. A {@link Format}'s channels share a pixel. */
    CHANNEL('C'),
    /** Time points. */
    TIME('T'),
    /** The pages of a document. */
    PAGE('I'),
    /** Positions of the stage, or other images of one size in one file. */
    POSITION('P');

    private final char letter;

    Dimension(char letter) {
        this.letter = letter;
    }

    /** Returns the letter that stands for this axis in {@link Header#axes()}. */
    public char letter() {
        return letter;
    }
}
