package dev.texel.bench;

import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** One line of results, and a sample of the output that was timed. */
record Figure(String work, String implementation, double medianMs, OutputSample sample) {
    static final String HEADER = "work,implementation,median_ms";

    /** Ends the name of an implementation whose time is that of its second run. */
    static final String SECOND_RUN = "-second-run";

    Figure(String work, String implementation, double medianMs) {
        this(work, implementation, medianMs, OutputSample.NONE);
    }

    /** Runs a peer that is a program of its own, and returns the figures that it prints. */
    static List<Figure> printedBy(List<String> command) {
        return ExternalPrograms.run(command).stream().map(Figure::parse).toList();
    }

    /** Any fields after the time are a sample of the output. */
    private static Figure parse(String line) {
        String[] fields = line.split(",", -1);
        if (fields.length < 3) {
            throw new IllegalArgumentException("expected " + HEADER + ", but read: " + line);
        }
        List<Double> sample = Stream.of(fields).skip(3).map(Double::valueOf).toList();
        return new Figure(fields[0], fields[1], Double.parseDouble(fields[2]), new OutputSample(sample, 0));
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
