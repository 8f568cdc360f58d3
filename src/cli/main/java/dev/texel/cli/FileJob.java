package dev.texel.cli;

import dev.texel.io.Images;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An input, and where its result goes. */
record FileJob(InputPaths in, Path out) {
    /**
     * Pairs inputs with outputs, checks those, and makes the output folder if there is to be one.
     *
     * @param format the ending of the files in a folder, if not their inputs'
     */
    static List<FileJob> plan(
            FileOperands operands,
            InputOptions reading,
            Destination destination,
            @Nullable String format,
            Terminal terminal)
            throws IOException {
        List<Path> inputs = operands.inputs();
        String out = operands.output();
        Path target = WorkingFolder.resolve(out);
        boolean namedAsFolder = operands.outputIsFolder();
        if (reading.sequence || (!namedAsFolder && inputs.size() == 1 && !FolderScan.isFolder(inputs.getFirst()))) {
            UsageException.require(!namedAsFolder, "with --sequence, OUT is a file, not the folder " + out);
            UsageException.require(
                    format == null,
                    "--format is for an output folder: end %s with /, or name a .%s file".formatted(out, format));
            List<InputPaths> found = reading.find(inputs, terminal);
            UsageException.require(found.size() == 1, "--sequence takes one folder, not " + found.size());
            destination.checkImage(target);
            return List.of(new FileJob(found.getFirst(), target));
        }
        if (Files.isRegularFile(target)
                || Images.isStore(target)
                || (!namedAsFolder && FileEndings.of(target).isPresent())) {
            throw new UsageException("the last argument must be the folder for the results, not the file " + out
                    + " (--sequence would take the inputs as one)");
        }
        destination.checkFolder(target);
        List<InputPaths> found = reading.find(inputs, terminal);
        Map<String, Long> uses =
                found.stream().collect(Collectors.groupingBy(in -> key(usualName(in.name())), Collectors.counting()));
        List<FileJob> jobs = found.stream()
                .map(in -> new FileJob(in, target.resolve(resultName(in.name(), format, uses))))
                .toList();
        jobs.forEach(job -> destination.checkResumable(job.out));
        refuseCollisions(jobs);
        refuseToReplaceOtherInputs(jobs);
        makeFolder(target);
        return jobs;
    }

    /** Where logo.webp would become its neighbour logo.png, it becomes logo.webp.png. */
    private static Path resultName(Path in, @Nullable String format, Map<String, Long> uses) {
        if (format != null) {
            return FileEndings.replace(in, format);
        }
        Path usual = usualName(in);
        return FileEndings.substitute(in)
                .filter(_ -> uses.getOrDefault(key(usual), 0L) > 1)
                .map(ending -> FileEndings.append(in, ending))
                .orElse(usual);
    }

    private static Path usualName(Path in) {
        if (Files.isDirectory(in) && FileEndings.of(in).isEmpty()) {
            return FileEndings.append(in, "ome.zarr");
        }
        return FileEndings.substitute(in)
                .map(ending -> FileEndings.replace(in, ending))
                .orElseGet(in::getFileName);
    }

    /** Letter case is ignored, as many file systems do. */
    private static String key(Path file) {
        return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    }

    private static void refuseCollisions(List<FileJob> jobs) {
        Map<String, FileJob> byName = new HashMap<>();
        for (FileJob job : jobs) {
            FileJob earlier = byName.put(key(job.out), job);
            if (earlier != null) {
                throw new UsageException(
                        "%s and %s would both be written to %s: rename one, or give them different folders"
                                .formatted(earlier.in.name(), job.in.name(), job.out));
            }
        }
    }

    /** A result has none of another input's pictures. A link, or a dataset's further file, can put one in its way. */
    private static void refuseToReplaceOtherInputs(List<FileJob> jobs) {
        Map<Destination.Place, FileJob> writers = new HashMap<>();
        jobs.forEach(job -> Destination.place(job.out).ifPresent(place -> writers.put(place, job)));
        if (writers.isEmpty()) {
            return;
        }
        for (FileJob reader : jobs) {
            Path in = reader.in.name();
            Optional<FileJob> other = Stream.concat(withFoldersAbove(in), FolderScan.parts(in).stream())
                    .flatMap(file -> Destination.place(file).map(writers::get).stream())
                    .filter(writer -> !writer.equals(reader))
                    .findFirst();
            if (other.isPresent()) {
                throw new CommandFailedException("%s: the result of %s cannot replace the input %s: name another folder"
                        .formatted(other.get().out, other.get().in.name(), in));
            }
        }
    }

    /** A store that is replaced may hold an input. */
    private static Stream<Path> withFoldersAbove(Path file) {
        try {
            return Stream.iterate(file.toRealPath(), Objects::nonNull, Path::getParent);
        } catch (IOException _) {
            return Stream.empty(); // It is reported when its turn comes.
        }
    }

    private static void makeFolder(Path folder) {
        try {
            Files.createDirectories(folder);
        } catch (IOException e) {
            throw new CommandFailedException(
                    folder + ": the folder cannot be made: " + CommandFailedException.reason(e));
        }
    }
}
