package dev.texel.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** One line of results. */
record Figure(String work, String implementation, double medianMs) {
    static final String HEADER = "work,implementation,median_ms";

    /** Runs a peer that is a program of its own, and returns the figures that it prints. */
    static List<Figure> printedBy(List<String> command) {
        return ExternalPrograms.run(command).stream().map(Figure::parse).toList();
    }

    private static Figure parse(String line) {
        String[] fields = line.split(",", -1);
        if (fields.length != 3) {
            throw new IllegalArgumentException("expected " + HEADER + ", but read: " + line);
        }
        return new Figure(fields[0], fields[1], Double.parseDouble(fields[2]));
    }

    static double median(double... values) {
        return DoubleStream.of(values)
                .sorted()
                .skip(values.length / 2)
                .findFirst()
                .orElse(Double.NaN);
    }

    boolean isTexel() {
        return implementation.startsWith("texel");
    }

    String toCsv() {
        return String.format(Locale.ROOT, "%s,%s,%.6f", work, implementation, medianMs);
    }
}
