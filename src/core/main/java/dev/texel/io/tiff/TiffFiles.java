package dev.texel.io.tiff;

import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The file that was opened, and those that it names. These may be thousands, so each is open only while it is used. */
final class TiffFiles {
    /** Stands for the name of the file that was opened. */
    static final String OWN = "";

    final InputFile own;
    private final Map<String, List<Long>> directories = new ConcurrentHashMap<>();

    TiffFiles(InputFile own) {
        this.own = own;
    }

    <T> T read(String name, InputFile.Reader<T> reader) throws IOException {
        if (name.equals(OWN)) {
            return reader.read(own);
        }
        InputFile member = own.openNeighbour(name);
        try (member) {
            return reader.read(member);
        } catch (FileRefusedException e) {
            throw own.bad("in its file %s, %s".formatted(name, e.getMessage())).because(e);
        }
    }

    /** Returns the positions of the directories of a file's pages. */
    List<Long> directories(String name) throws IOException {
        List<Long> known = directories.get(name);
        if (known == null) {
            known = read(name, input -> {
                List<Long> positions = new ArrayList<>();
                TiffDirectory.first(input).forEachPage(page -> positions.add(page.position));
                return positions;
            });
            directories.put(name, known);
        }
        return known;
    }
}
