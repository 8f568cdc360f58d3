package dev.texel.bench;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** The figures of one run, as ratios. */
record Report(List<Figure> figures) {
    /** Returns each work's figures, in the order in which the works were first met. */
    Map<String, List<Figure>> byWork() {
        return figures.stream().collect(Collectors.groupingBy(Figure::work, LinkedHashMap::new, Collectors.toList()));
    }

    /** Returns the time of Texel's fastest implementation of a work, once it is tuned. */
    static Optional<Double> texel(List<Figure> work) {
        return work.stream()
                .filter(figure -> figure.isTexel() && !figure.implementation().endsWith(Figure.SECOND_RUN))
                .map(Figure::medianMs)
                .min(Double::compare);
    }

    /** Describes each peer whose output is not Texel's. */
    List<String> mismatches() {
        List<String> found = new ArrayList<>();
        for (Figure peer : figures) {
            figures.stream()
                    .filter(own ->
                            own.isTexel() && !peer.isTexel() && own.work().equals(peer.work()))
                    .flatMap(own -> own.sample().mismatch(peer.sample()).stream())
                    .forEach(mismatch -> found.add(peer.work() + "/" + peer.implementation() + ": " + mismatch));
        }
        return found;
    }

    String table() {
        StringBuilder table = new StringBuilder(
                "%-32s %-18s %12s  %s\n".formatted("work", "implementation", "median ms", "time / Texel's best"));
        byWork().values()
                .forEach(work -> work.forEach(figure -> {
                    String ratio = texel(work)
                            .map(best -> String.format(Locale.ROOT, "%.3f", figure.medianMs() / best))
                            .orElse("");
                    table.append(String.format(
                            Locale.ROOT,
                            "%-32s %-18s %12.4f  %s\n",
                            figure.work(),
                            figure.implementation(),
                            figure.medianMs(),
                            ratio));
                }));
        addRatio(table, "all cores against one", "rotate-f32-4096-one-thread", "rotate-f32-4096");
        addRatio(table, "the time of ten times the pixels", "rotate-f32-12953", "rotate-f32-4096");
        return table.toString();
    }

    private void addRatio(StringBuilder table, String what, String slower, String faster) {
        texel(slower)
                .flatMap(more -> texel(faster).map(less -> more / less))
                .ifPresent(ratio -> table.append(String.format(Locale.ROOT, "%s: %.2f\n", what, ratio)));
    }

    private Optional<Double> texel(String work) {
        return texel(byWork().getOrDefault(work, List.of()));
    }
}
