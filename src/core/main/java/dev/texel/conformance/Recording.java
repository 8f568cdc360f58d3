package dev.texel.conformance;

import dev.texel.data.Int4;
import dev.texel.device.Device;
import dev.texel.device.replay.Probe;
import dev.texel.device.replay.RecordedCase;
import dev.texel.device.replay.VectorFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/** A file of textures and fetches, with the bits that the hardware returned. */
public final class Recording {
    private final String name;
    private final List<RecordedCase> cases;

    private Recording(String name, List<RecordedCase> cases) {
        this.name = name;
        this.cases = cases;
    }

    /** Returns cases of every shape and format, recorded on an H200. */
    public static Recording builtIn() throws IOException {
        return resource("built-in.txt.gz");
    }

    /** Reads a whole file, gzipped or not. */
    public static Recording read(Path file) throws IOException {
        if (Files.isDirectory(file) || !Files.isReadable(file)) {
            throw new IOException(file + (Files.exists(file) ? " is not a readable file" : " does not exist"));
        }
        try (InputStream in = Files.newInputStream(file)) {
            return read(file.toString(), in);
        }
    }

    static Recording resource(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Recording.class.getResourceAsStream(name), name)) {
            return read(name, in);
        }
    }

    static Recording read(String name, InputStream bytes) throws IOException {
        return new Recording(name, VectorFile.read(name, bytes));
    }

    /** Returns the file's name. */
    public String name() {
        return name;
    }

    List<RecordedCase> cases() {
        return cases;
    }

    Recording only(Predicate<RecordedCase> wanted) {
        return new Recording(name, cases.stream().filter(wanted).toList());
    }

    /** Makes every fetch on a device, and compares all four words of each, NaN payloads included. */
    public Tally replay(Device device) {
        return replay(device, true);
    }

    Tally replay(Device device, boolean rebindable) {
        Tally tally = Tally.NONE;
        for (RecordedCase recorded : cases) {
            List<Int4> results = recorded.replay(device::run, rebindable);
            List<String> wrong = new ArrayList<>();
            for (int i = 0; i < results.size(); i++) {
                Probe probe = recorded.probes().get(i);
                if (!results.get(i).equals(probe.result())) {
                    wrong.add("%s:%d: case %s gave %s, not %s"
                            .formatted(name, probe.line(), recorded.name(), hex(results.get(i)), hex(probe.result())));
                }
            }
            tally = tally.plus(new Tally(
                    results.size(), wrong.size(), wrong.stream().limit(1).toList()));
        }
        return tally;
    }

    private static String hex(Int4 words) {
        return "%08x %08x %08x %08x".formatted(words.x(), words.y(), words.z(), words.w());
    }
}
