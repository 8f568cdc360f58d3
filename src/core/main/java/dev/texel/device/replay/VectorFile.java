package dev.texel.device.replay;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;

/** Reads a file of recorded fetches. */
public final class VectorFile {
    private VectorFile() {}

    /** Returns the cases of a file, gzipped or not. An error gives its name and the line. */
    public static List<RecordedCase> read(String name, InputStream bytes) throws IOException {
        List<RecordedCase> cases = new ArrayList<>();
        try (InputStream text = unzipped(name, new BufferedInputStream(bytes))) {
            VectorFileLines lines = new VectorFileLines(name, text);
            for (List<String> words = lines.nextOrEnd(); words != null; words = lines.nextOrEnd()) {
                if (words.size() != 2 || !words.getFirst().equals("case")) {
                    throw lines.unexpected("\"case\" and a name", String.join(" ", words));
                }
                cases.add(new CaseParser(lines).parse(words.get(1)));
            }
            if (cases.stream().allMatch(recorded -> recorded.probes().isEmpty())) {
                throw lines.error("the file holds no probe");
            }
        }
        return cases;
    }

    private static InputStream unzipped(String name, InputStream in) throws IOException {
        in.mark(2);
        boolean zipped = (in.read() | (in.read() << 8)) == GZIPInputStream.GZIP_MAGIC;
        in.reset();
        try {
            return zipped ? new BufferedInputStream(new GZIPInputStream(in)) : in;
        } catch (IOException cause) {
            throw new IOException(name + ":1: the gzip header is cut off or corrupt", cause);
        }
    }
}
