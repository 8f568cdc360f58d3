package dev.texel.io.nrrd;

import dev.texel.io.spi.ByteStore;
import dev.texel.io.spi.FileRefusedException;
import dev.texel.io.spi.Gunzip;
import dev.texel.io.spi.InputFile;
import dev.texel.io.spi.LineTokenizer;
import dev.texel.io.spi.Unpacked;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The samples of a dataset: after its header, or in equal parts in one or more other files. */
final class NrrdData {
    /** A name with a place for a number, and then the first number, the last, the step, and perhaps a part's rank. */
    private static final Pattern NUMBERED = Pattern.compile(
            "([^%]*)%(0?[1-9]\\d?)?[diu]([^%\\s]*)\\s+(-?\\d{1,9})\\s+(-?\\d{1,9})\\s+(-?\\d{1,9})(\\s+\\d+)?");

    private final InputFile input;
    private final NrrdFields fields;
    private final NrrdType type;
    private final List<Integer> sizes;
    private final Encoding encoding;
    private final long byteSkip;
    private final long lineSkip;

    private enum Encoding {
        RAW,
        GZIP,
        TEXT,
        HEX
    }

    /** @param name is empty for the header's own file */
    private record Part(String name, long start) {}

    NrrdData(InputFile input, NrrdFields fields, NrrdType type, List<Integer> sizes) throws FileRefusedException {
        this.input = input;
        this.fields = fields;
        this.type = type;
        this.sizes = sizes;
        this.encoding = switch (fields.keyword("encoding")) {
            case "raw" -> Encoding.RAW;
            case "gzip", "gz" -> Encoding.GZIP;
            case "text", "txt", "ascii" -> Encoding.TEXT;
            case "hex" -> Encoding.HEX;
            default ->
                throw fields.bad(
                        "encoding",
                        "is %s, but only raw, gzip, text and hex are read"
                                .formatted(LineTokenizer.quote(fields.keyword("encoding"))));
        };
        long least = encoding == Encoding.RAW || encoding == Encoding.GZIP ? -1 : 0;
        this.byteSkip = fields.whole("byteskip", fields.value("byteskip").orElse("0"), least, 1L << 50);
        this.lineSkip = fields.whole("lineskip", fields.value("lineskip").orElse("0"), 0, Integer.MAX_VALUE);
    }

    boolean isPacked() {
        return encoding == Encoding.GZIP;
    }

    ByteOrder order() throws FileRefusedException {
        if (encoding == Encoding.TEXT || type.component.bytes() == 1) {
            return ByteOrder.nativeOrder();
        }
        return switch (fields.keyword("endian")) {
            case "little" -> ByteOrder.LITTLE_ENDIAN;
            case "big" -> ByteOrder.BIG_ENDIAN;
            default -> throw fields.bad("endian", "must be little or big");
        };
    }

    /** Checks that every file is there and is long enough, and returns all samples end to end. */
    ByteStore open() throws IOException {
        double bytes = sizes.stream().mapToDouble(size -> size).reduce(type.component.bytes(), (a, b) -> a * b);
        List<Part> parts = parts(bytes);
        long each = (long) bytes / parts.size();
        if (encoding != Encoding.RAW) {
            return new Unpacked(input, (long) bytes, target -> {
                for (Part part : parts) {
                    with(part.name(), file -> unpack(file, part.start(), each, target));
                }
            });
        }
        if (parts.size() == 1) {
            String name = parts.getFirst().name();
            return (name.isEmpty() ? input : input.closeLater(input.openNeighbour(name)))
                    .from(parts.getFirst().start());
        }
        // There may be more files than a process can have open.
        return (position, target) -> {
            for (int done = 0; done < target.remaining(); ) {
                Part part = parts.get((int) ((position + done) / each));
                long within = (position + done) % each;
                var piece = target.slice(
                        target.position() + done, (int) Math.min(target.remaining() - done, each - within));
                with(part.name(), file -> file.readFully(part.start() + within, piece));
                done += piece.capacity();
            }
        };
    }

    private List<Part> parts(double bytes) throws IOException {
        String value = NrrdFields.text(fields.value("datafile").orElse(""));
        Matcher numbered = NUMBERED.matcher(value);
        if (fields.listsFiles()) {
            return parts(fields.listedFiles().size(), fields.listedFiles()::get, bytes);
        } else if (numbered.matches()) {
            int first = Integer.parseInt(numbered.group(4));
            int step = Integer.parseInt(numbered.group(6));
            int count = step == 0 ? 0 : Math.floorDiv(Integer.parseInt(numbered.group(5)) - first, step) + 1;
            String digits = "%" + (numbered.group(2) == null ? "" : numbered.group(2)) + "d";
            return parts(
                    count,
                    i -> numbered.group(1) + String.format(Locale.ROOT, digits, first + i * step) + numbered.group(3),
                    bytes);
        } else if (value.isEmpty() && fields.has("datafile")) {
            throw fields.bad("datafile", "names no file");
        }
        return parts(1, _ -> value, bytes);
    }

    private List<Part> parts(int count, IntFunction<String> names, double bytes) throws IOException {
        boolean fits = count > 0 && sizes.getLast() % count == 0;
        double slower = 1;
        for (int size : sizes.reversed()) {
            slower *= size;
            fits |= slower == count;
        }
        if (!fits) {
            throw fields.bad(
                    "datafile",
                    "names %,d files, which cannot share the sizes %s".formatted(Math.max(0, count), sizes));
        }
        List<Part> parts = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String name = names.apply(i);
            with(
                    name,
                    file -> parts.add(new Part(name, start(file, name.isEmpty() ? fields.end() : 0, bytes / count))));
        }
        return parts;
    }

    /** Returns where a file's samples, or its gzip stream, start. */
    private long start(InputFile file, long from, double bytes) throws IOException {
        long start = afterLines(file, from);
        switch (encoding) {
            case GZIP -> {
                new Gunzip(file, start).requireBytes(Math.max(0, byteSkip) + bytes);
                return start;
            }
            case RAW -> file.requireBytes(start + Math.max(0, byteSkip), bytes);
            case HEX -> file.requireBytes(start + byteSkip, 2 * bytes);
            case TEXT -> file.requireBytes(start + byteSkip, 2 * bytes / type.component.bytes() - 1);
        }
        if (byteSkip < 0) {
            return file.size() - (long) bytes;
        }
        if (encoding == Encoding.RAW && start + byteSkip + bytes < file.size()) {
            input.ignoreBytes(file.size() - start - byteSkip - bytes, "the pixels");
        }
        return start + byteSkip;
    }

    private long afterLines(InputFile file, long from) throws IOException {
        InputStream stream = file.stream(from);
        long position = from;
        for (long lines = 0; lines < lineSkip; position++) {
            int c = stream.read();
            if (c < 0) {
                throw file.bad("the file is cut off: it ends within the %,d lines to skip".formatted(lineSkip));
            }
            lines += c == '\n' ? 1 : 0;
        }
        return position;
    }

    private void unpack(InputFile file, long start, long bytes, OutputStream target) throws IOException {
        if (encoding == Encoding.GZIP) {
            Gunzip gunzip = new Gunzip(file, start);
            long skip = byteSkip >= 0
                    ? byteSkip
                    : gunzip.read(all -> all.transferTo(OutputStream.nullOutputStream())) - bytes;
            gunzip.copy(Math.max(0, skip), bytes, target);
        } else if (encoding == Encoding.HEX) {
            new NrrdText(file, start).copyHex(bytes, target);
        } else {
            new NrrdText(file, start).copyNumbers(type.component, bytes / type.component.bytes(), target);
        }
    }

    private interface Use {
        void accept(InputFile file) throws IOException;
    }

    private void with(String name, Use use) throws IOException {
        if (name.isEmpty()) {
            use.accept(input);
            return;
        }
        try (InputFile file = input.openNeighbour(name)) {
            try {
                use.accept(file);
            } catch (FileRefusedException e) {
                throw input.bad("in %s%s, %s".formatted(name, e.line() > 0 ? ", line " + e.line() : "", e.getMessage()))
                        .because(e);
            }
        }
    }
}
