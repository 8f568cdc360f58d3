package dev.texel.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.texel.ops.Transform;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Reads an affine matrix of the world, from the command line or from a text file. */
final class WorldMatrix {
    private static final int LARGEST_FILE = 1 << 16;

    /** A byte-order mark, a comment, or what sets numbers apart. */
    private static final Pattern BETWEEN_NUMBERS = Pattern.compile("(?:[#%].*|[\\ufeff\\s,;\"\\[\\]()])++");

    private WorldMatrix() {}

    static Transform read(String argument) {
        if (OptionValues.areNumbers(argument)) {
            return UsageException.check(() -> of(OptionValues.numbers(argument)));
        }
        try (InputStream file = Files.newInputStream(WorkingFolder.resolve(argument))) {
            String text = new String(file.readNBytes(LARGEST_FILE), UTF_8);
            if (text.contains("\0") || file.read() >= 0) {
                throw new IllegalArgumentException("a matrix must be a short text in ASCII or UTF-8");
            }
            return of(OptionValues.numbers(BETWEEN_NUMBERS.matcher(text).replaceAll(" ")));
        } catch (IOException e) {
            throw new CommandFailedException(argument + ": " + CommandFailedException.reason(e));
        } catch (IllegalArgumentException e) {
            throw new CommandFailedException(
                    argument + ": " + e.getMessage() + " (a matrix is 3 or 4 rows, each with its shift last)");
        }
    }

    private static Transform of(double[] numbers) {
        if (numbers.length != 6 && numbers.length != 12 && numbers.length != 16) {
            throw new IllegalArgumentException(
                    "--matrix has 12 or 16 numbers, or 6 for a picture, not " + numbers.length);
        }
        if (numbers.length == 16 && !(numbers[12] == 0 && numbers[13] == 0 && numbers[14] == 0 && numbers[15] == 1)) {
            throw new IllegalArgumentException("the last row of --matrix must be 0, 0, 0, 1: give it row by row");
        }
        return Transform.affine(Arrays.copyOf(numbers, Math.min(numbers.length, 12)));
    }
}
