package dev.texel.zarr.ome;

import dev.texel.data.Dimension;
import dev.texel.data.Format;
import dev.texel.data.Header;
import dev.texel.data.Region;
import dev.texel.data.Size;
import dev.texel.zarr.array.Json;
import dev.texel.zarr.array.Window;
import dev.texel.zarr.array.ZarrArray;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Which axis of a dataset each axis of an array is.
 *
 * @param letters as in {@link Header#axes()}, in the array's order
 * @param samples how many neighbours along C make one pixel
 */
public record ArrayAxes(String letters, int samples) {
    private static final int MOST_SAMPLES = 4;

    /** The most bytes that a dataset may claim, which no store has. */
    private static final double MOST_BYTES = 0x1p60;

    /** Returns the letters of axes that have names, and perhaps OME's types, unless those do not say which is x. */
    static Optional<String> lettersOf(List<Json> axes) {
        char[] letters = new char[axes.size()];
        for (int i = 0; i < letters.length; i++) {
            char letter = letter(axes.get(i));
            letters[i] = new String(letters).indexOf(letter) < 0 ? letter : '?';
        }
        // Beside a known name, as in time, lat and lon, the last unknown ones are a picture's.
        String untyped = new String(letters).matches("\\?*") ? "" : "XYCIP";
        for (int i = letters.length - 1; i >= 0; i--) {
            if (letters[i] == '?') {
                Json type = axes.get(i).get("type");
                String choices = type.is("space") ? "XYZ" : type.isPresent() ? "CIP" : untyped;
                letters[i] = (choices.replaceAll("[" + new String(letters) + "]", "") + "?").charAt(0);
            }
        }
        return Optional.of(new String(letters)).filter(all -> all.contains("X") && !all.contains("?"));
    }

    /** Returns the names of the array's axes that say more than their letters do. */
    List<String> unusualNames(List<Json> axes) {
        return IntStream.range(0, Math.min(axes.size(), letters.length()))
                .filter(i -> letter(name(axes.get(i))) != letters.charAt(i))
                .mapToObj(i -> name(axes.get(i)))
                .filter(name -> !name.isEmpty())
                .toList();
    }

    private static String name(Json axis) {
        return axis.stringOr(axis.get("name").stringOr(""));
    }

    private static char letter(Json axis) {
        String type = axis.get("type").stringOr("");
        return letter(type.matches("time|channel") ? type : name(axis));
    }

    private static char letter(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "x" -> 'X';
            case "y" -> 'Y';
            case "z" -> 'Z';
            case "t", "time" -> 'T';
            case "c", "ch", "channel", "channels" -> 'C';
            case "p", "position" -> 'P';
            default -> '?';
        };
    }

    /** Returns the letters of an array that names no axes, as for a NumPy file. Five are in OME's order. */
    static String guess(int[] shape) throws IOException {
        boolean colours = shape.length >= 3 && shape[shape.length - 1] <= MOST_SAMPLES;
        int space = shape.length - (colours ? 1 : 0);
        if (space <= 3) {
            return "ZYX".substring(3 - space) + (colours ? "S" : "");
        } else if (shape.length == 5 && !colours) {
            return "TCZYX";
        }
        throw new IOException(("the array of %s does not say what its axes are: name them with --axes or "
                        + "FileOptions.withAxes, as in TZYX")
                .formatted(Arrays.toString(shape)));
    }

    /** Returns a shape's length along an axis, which is 1 if there is no such axis. */
    int length(int[] shape, char letter) {
        int axis = letters.indexOf(letter);
        return axis < 0 ? 1 : shape[axis];
    }

    /** Returns a shape's lengths along x, y and z. */
    Size size(int[] shape) {
        int dimensions = letters.contains("Z") ? 3 : letters.contains("Y") ? 2 : 1;
        return new Size(dimensions, length(shape, 'X'), length(shape, 'Y'), length(shape, 'Z'));
    }

    /** Returns the header of such an array, or throws if no dataset can have these axes. */
    Header header(ZarrArray array) throws IOException {
        int[] shape = array.shape();
        if (letters.length() != shape.length) {
            throw new IOException("the axes %s do not fit an array of %s: there must be one for each length"
                    .formatted(letters, Arrays.toString(shape)));
        } else if (length(shape, 'S') > MOST_SAMPLES) {
            throw new IOException("the axis S is %,d long, but a pixel has at most 4 channels: name it C instead"
                    .formatted(length(shape, 'S')));
        }
        double elements = Arrays.stream(shape).asDoubleStream().reduce(1, (a, b) -> a * b);
        double planes = elements / length(shape, 'X') / length(shape, 'Y') / length(shape, 'S');
        if (planes > Integer.MAX_VALUE || elements * array.type().bytes() > MOST_BYTES) {
            throw new IOException("the shape %s is too large for any dataset".formatted(Arrays.toString(shape)));
        }
        Header header = Header.of(new Format(array.type().component(), length(shape, 'S') * samples), size(shape));
        for (Dimension dimension : Dimension.values()) {
            int length = length(shape, dimension.letter());
            boolean inPixels = dimension == Dimension.CHANNEL && samples > 1;
            if (letters.indexOf(dimension.letter()) >= 0 && !(inPixels && length == samples)) {
                header = header.withLength(dimension, inPixels ? length / samples : length);
            }
        }
        return header.withOrder(letters);
    }

    /** Returns the elements that hold a region of a frame, with the memory of an image of that region. */
    public Window window(Header header, int frame, Region region, MemorySegment pixels) {
        Format format = header.format();
        long row = (long) format.pixelBytes() * region.width();
        int[] start = new int[letters.length()];
        int[] count = new int[letters.length()];
        long[] steps = new long[letters.length()];
        for (int axis = 0; axis < letters.length(); axis++) {
            char letter = letters.charAt(axis);
            start[axis] = switch (letter) {
                case 'X' -> region.x();
                case 'Y' -> region.y();
                case 'Z' -> region.z();
                case 'C' -> header.index(frame, Dimension.CHANNEL) * samples;
                case 'T' -> header.index(frame, Dimension.TIME);
                case 'I' -> header.index(frame, Dimension.PAGE);
                case 'P' -> header.index(frame, Dimension.POSITION);
                default -> 0;
            };
            count[axis] = switch (letter) {
                case 'X' -> region.width();
                case 'Y' -> region.height();
                case 'Z' -> region.depth();
                case 'C' -> samples;
                case 'S' -> format.channels();
                default -> 1;
            };
            steps[axis] = switch (letter) {
                case 'X' -> format.pixelBytes();
                case 'Y' -> row;
                case 'Z' -> row * region.height();
                default -> format.component().bytes();
            };
        }
        return new Window(start, count, pixels, steps, format.component().bytes());
    }
}
