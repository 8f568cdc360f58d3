package dev.texel.io;

import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Travels with what is made from a file that has more pictures than were read, so that it never replaces that file. */
record Unread(List<Path> files, String warning) implements Metadata {
    static Header noted(Header header, InputFile input) {
        return input.path()
                .filter(_ -> !input.unread().isEmpty())
                .map(file -> header.plus(new Unread(List.of(file.toAbsolutePath()), String.join("; ", input.unread()))))
                .orElse(header);
    }

    static void refuseToReplace(Path output, Header header) throws BadFileException {
        for (var entry : header.metadata()) {
            if (entry instanceof Unread(List<Path> inputs, String warning)
                    && inputs.stream().anyMatch(input -> isSameFile(output, input))) {
                throw refusal(output, warning);
            }
        }
    }

    static BadFileException refusal(Path output, String loss) {
        return new BadFileException(
                output,
                "the result cannot replace its input, which holds more (%s): give it another name".formatted(loss));
    }

    static boolean isSameFile(Path one, Path other) {
        try {
            return Files.isSameFile(one, other);
        } catch (IOException _) {
            return false; // one does not exist, or will fail when it is used
        }
    }

    @Override
    public Role role() {
        return Role.GUARD;
    }

    @Override
    public String name() {
        return "the pictures that were not read";
    }
}
