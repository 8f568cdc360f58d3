package dev.texel.io.nrrd;

import dev.texel.data.Alpha;
import dev.texel.data.Header;
import dev.texel.data.Metadata;
import dev.texel.io.spi.ArrayEncoder;
import dev.texel.io.spi.Compressed;
import dev.texel.io.spi.Decoder;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.FileSettings;
import dev.texel.io.spi.HeaderPart;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.OutputFile;
import dev.texel.io.spi.ParallelGzip;
import dev.texel.io.spi.Payload;
import dev.texel.io.spi.WritableFormat;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** NRRD: an array under a header of text, in one file ({@code .nrrd}) or beside it ({@code .nhdr}). */
public final class NrrdFormat implements WritableFormat {
    @Override
    public String name() {
        return "NRRD";
    }

    @Override
    public List<String> extensions() {
        return List.of("nrrd", "nhdr");
    }

    @Override
    public boolean recognizes(InputFile input) throws IOException {
        return input.startsWith("NRRD", "\357\273\277NRRD");
    }

    @Override
    public Decoder open(InputFile input) throws IOException {
        return new NrrdReader(input).open();
    }

    @Override
    public boolean holds(String extension, Header header) {
        return NrrdType.of(header.format().component()).isPresent();
    }

    @Override
    public Set<HeaderPart> keeps(String extension, Header header) {
        Set<HeaderPart> kept =
                EnumSet.of(HeaderPart.AXES, HeaderPart.SPACING, HeaderPart.PLACEMENT, HeaderPart.TIME_STEP);
        if (header.format().channels() == 4
                && header.alpha() == Alpha.STRAIGHT
                && header.white().isPresent()) {
            kept.add(HeaderPart.ALPHA);
        }
        return kept;
    }

    @Override
    public boolean keeps(String extension, Header header, Metadata entry) {
        return entry instanceof NrrdNote.Remarks;
    }

    @Override
    public void checkNeighbours(String extension, Path file, FileSettings settings) throws IOException {
        // Which of the two it will be is not yet known, so one is in the way only if nothing may be replaced.
        if (extension.equals("nhdr") && !settings.overwrite()) {
            var _ = dataName(file, ".raw", settings);
            var _ = dataName(file, ".raw.gz", settings);
        }
    }

    @Override
    public void write(String extension, Payload payload, OutputFile output) throws IOException {
        var description = new NrrdDescription(payload.header());
        boolean packed = Compressed.isWanted(payload.header(), output.settings());
        OutputFile.Writer samples = file -> {
            if (packed) {
                ParallelGzip.write(file, stream -> ArrayEncoder.stream(payload, description.order(), file, stream));
            } else {
                ArrayEncoder.write(payload, description.order(), file);
            }
        };
        if (extension.equals("nrrd")) {
            output.print(description.text(packed, output) + "\n");
            samples.write(output);
        } else {
            Path path = output.path()
                    .orElseThrow(
                            () -> new FileRefusedException("an .nhdr is two files, so a stream takes .nrrd instead"));
            String name = dataName(path, packed ? ".raw.gz" : ".raw", output.settings());
            output.print(description.text(packed, output) + "data file: " + NrrdDescription.bytes(name) + "\n");
            output.writeNeighbour(name, samples);
        }
    }

    /** The user named only the header, so a data file is replaced only if it is that header's. */
    private static String dataName(Path path, String ending, FileSettings settings) throws IOException {
        String name = String.valueOf(path.getFileName())
                        .replaceFirst("(?i)\\.nhdr$", "")
                        .replaceAll("[\\p{Cntrl}%]|^ ", "_")
                + ending;
        if (OutputFile.isOccupied(path.resolveSibling(name)) && !names(path, name, settings)) {
            throw new FileRefusedException(
                    "its data would replace %s, which is not its own: remove that, or choose another name"
                            .formatted(name));
        }
        return name;
    }

    private static boolean names(Path header, String data, FileSettings settings) throws IOException {
        try (InputFile old = InputFile.open(header, settings)) {
            String named = NrrdFields.text(new NrrdFields(old).value("datafile").orElse(""));
            return old.neighbour(named).equals(old.neighbour(data));
        } catch (NoSuchFileException | FileRefusedException _) {
            return false;
        }
    }
}
