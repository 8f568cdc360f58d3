package dev.texel.io;

import dev.texel.io.spi.FileRefusedException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The numbered files of a folder, in the order of their numbers.
 *
 * @param lengths how many values each number takes, if the names count along several, as {@code t2_z10} does. The
 *     slowest is first
 * @param afterGaps the first file after each jump of a number
 */
record SliceNames(List<Path> files, List<Integer> lengths, List<Path> afterGaps) {
    private static final Pattern NUMBER = Pattern.compile("[0-9]+");
    private static final int MAX_NAMED = 5;

    /** @param pattern what the names of one series share */
    private record Name(Path file, String pattern, List<BigInteger> numbers) implements Comparable<Name> {
        static Name of(Path file) {
            String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
            String ending = Images.extensionOf(file).orElseThrow();
            String stem = name.substring(0, name.length() - ending.length());
            return new Name(
                    file,
                    NUMBER.matcher(stem).replaceAll("/")
                            + ending.replace("tiff", "tif").replace("jpeg", "jpg"),
                    NUMBER.matcher(stem)
                            .results()
                            .map(digits -> new BigInteger(digits.group()))
                            .toList());
        }

        @Override
        public int compareTo(Name other) {
            return Arrays.compare(numbers.toArray(BigInteger[]::new), other.numbers.toArray(BigInteger[]::new));
        }

        @Override
        public String toString() {
            return String.valueOf(file.getFileName());
        }
    }

    /** A jump from one value of a number to the next, and the first file that has that. */
    private record Gap(BigInteger from, BigInteger to, Path after) {
        @Override
        public String toString() {
            return "from " + from + " to " + to;
        }
    }

    /** Keeps the order of files that the user chose. They have gaps only if they are a series that one number counts. */
    static SliceNames of(List<Path> files) {
        List<Name> names =
                files.stream().filter(SliceNames::isImage).map(Name::of).toList();
        boolean series = names.size() == files.size()
                && names.stream().map(Name::pattern).distinct().count() == 1;
        List<Integer> varying = series ? varying(names) : List.of();
        List<Gap> gaps = varying.size() == 1 ? gaps(names, varying.getFirst()) : List.of();
        return new SliceNames(
                List.copyOf(files),
                List.of(files.size()),
                gaps.stream().map(Gap::after).toList());
    }

    static SliceNames in(Path folder, Consumer<String> warnings) throws IOException {
        if (Files.isRegularFile(folder)) {
            throw new FileRefusedException("is a file, but a sequence is a folder of numbered files");
        }
        List<Path> all;
        try (Stream<Path> entries = Files.list(folder)) {
            all = entries.sorted().toList();
        }
        List<Name> series = series(all.stream().filter(SliceNames::isImage).toList());
        List<Path> files = series.stream().map(Name::file).toList();
        List<Integer> counters = counters(series);
        var read = Set.copyOf(files);
        List<Path> others = all.stream().filter(file -> !read.contains(file)).toList();
        if (!others.isEmpty()) {
            warnings.accept("these are not slices, and are passed over: "
                    + some(others.stream().map(Path::getFileName).toList()));
        }
        List<Gap> gaps =
                counters.stream().flatMap(place -> gaps(series, place).stream()).toList();
        if (!gaps.isEmpty()) {
            warnings.accept("slices may be missing, and the gaps are closed: the numbers jump " + some(gaps));
        }
        List<Integer> lengths =
                counters.stream().map(place -> values(series, place).size()).toList();
        return new SliceNames(
                files,
                lengths.isEmpty() ? List.of(1) : lengths,
                gaps.stream().map(Gap::after).toList());
    }

    /** A broken link counts, so that it is an error and not a missing slice. */
    private static boolean isImage(Path file) {
        return !String.valueOf(file.getFileName()).startsWith(".")
                && (Files.isDirectory(file) ? StoreFormats.extensionOf(file) : FileFormats.extensionOf(file))
                        .isPresent();
    }

    /** Returns the one series. A few lone pictures, such as a scanner's preview, may lie beside it. */
    private static List<Name> series(List<Path> images) throws FileRefusedException {
        if (images.isEmpty()) {
            throw new FileRefusedException("the folder has no image files, whose names end in ."
                    + String.join(", .", FileFormats.extensions()));
        }
        List<List<Name>> groups = images.stream()
                .map(Name::of)
                .collect(Collectors.groupingBy(Name::pattern, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .toList();
        List<Name> series = new ArrayList<>(groups.getFirst());
        if (groups.size() > 1 && (groups.get(1).size() > 1 || groups.size() > series.size())) {
            throw new FileRefusedException("the images are not one numbered series, but %s: give each series a folder"
                    .formatted(some(groups.stream()
                            .map(group -> "%,d like %s".formatted(group.size(), group.getFirst()))
                            .toList())));
        }
        series.sort(Comparator.naturalOrder());
        for (int i = 1; i < series.size(); i++) {
            if (series.get(i - 1).numbers().equals(series.get(i).numbers())) {
                throw new FileRefusedException(
                        "%s and %s have the same number: take one away".formatted(series.get(i - 1), series.get(i)));
            }
        }
        return series;
    }

    /** Returns the places of the numbers that count the files. Others may follow a counter, as times and depths do. */
    private static List<Integer> counters(List<Name> series) throws FileRefusedException {
        List<Integer> varying = varying(series);
        double points = varying.stream()
                .mapToDouble(place -> values(series, place).size())
                .reduce(1, (a, b) -> a * b);
        if (points == series.size()) {
            return varying;
        }
        if (values(series, varying.getFirst()).size() == series.size()) {
            return varying.subList(0, 1);
        }
        throw new FileRefusedException(
                "the names from %s to %s count along several numbers, but some of their files are missing: %s"
                        .formatted(series.getFirst(), series.getLast(), "add those, or give each series a folder"));
    }

    /** Returns the places of the numbers that differ between the names. */
    private static List<Integer> varying(List<Name> series) {
        return IntStream.range(0, series.getFirst().numbers().size())
                .filter(place -> values(series, place).size() > 1)
                .boxed()
                .toList();
    }

    private static List<BigInteger> values(List<Name> series, int place) {
        return series.stream()
                .map(name -> name.numbers().get(place))
                .distinct()
                .sorted()
                .toList();
    }

    private static List<Gap> gaps(List<Name> series, int place) {
        List<BigInteger> values = values(series, place);
        List<BigInteger> steps = IntStream.range(1, values.size())
                .mapToObj(i -> values.get(i).subtract(values.get(i - 1)))
                .toList();
        // Numbers may be depths or times, which advance by more than 1.
        BigInteger usual = steps.size() > 2 ? Collections.min(steps) : BigInteger.ONE;
        Map<BigInteger, Path> firsts = series.stream()
                .collect(Collectors.toMap(name -> name.numbers().get(place), Name::file, (first, _) -> first));
        return IntStream.range(1, values.size())
                .filter(i -> !steps.get(i - 1).equals(usual))
                .mapToObj(i ->
                        new Gap(values.get(i - 1), values.get(i), Objects.requireNonNull(firsts.get(values.get(i)))))
                .toList();
    }

    private static String some(List<?> things) {
        String more = things.size() > MAX_NAMED ? " and %,d more".formatted(things.size() - MAX_NAMED) : "";
        return things.stream().limit(MAX_NAMED).map(String::valueOf).collect(Collectors.joining(", ")) + more;
    }
}
