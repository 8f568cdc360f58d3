package dev.texel.device.reference;

import dev.texel.data.memory.Memory;
import dev.texel.device.spi.Step;
import dev.texel.kernel.launch.Space;
import java.util.TreeSet;

/** Compares what a device left in one memory with what the reference left in its shadow, and words the outcome. */
final class Comparison {
    private final Step step;
    private final Step.Insight insight;
    private final ShadowMemory shadow;
    private final Memory memory;
    private final RawNumbers actual;
    private final RawNumbers expected;
    private long compared;
    private long differing;
    private long first = -1;
    private double largest;

    Comparison(Step step, Step.Insight insight, ShadowMemory shadow) {
        this.step = step;
        this.insight = insight;
        this.shadow = shadow;
        this.memory = shadow.memory;
        this.actual = new RawNumbers(memory.format(), memory.residency().forReading());
        this.expected = new RawNumbers(memory.format(), shadow.bytes);
    }

    void reportTo(Findings findings) {
        if (!(shadow.ledger instanceof AccessHistory.Sparse) && actual.bytes().mismatch(expected.bytes()) < 0) {
            compared = memory.whole().elements();
        } else {
            shadow.ledger.elements().forEachOrdered(this::compare);
        }
        findings.count(compared, differing, largest);
        ShadowMemory.Race race = shadow.race();
        if (race != null) {
            findings.fault(account(race));
        } else if (differing > 0) {
            explain(findings);
        }
    }

    private void compare(long element) {
        double distance = actual.distance(expected, element);
        compared++;
        if (distance >= 0) {
            differing++;
            first = first < 0 ? element : first;
            largest = Math.max(largest, distance);
        }
    }

    private void explain(Findings findings) {
        long entry = shadow.ledger.get(first);
        boolean known = entry != 0 && !(step.launch().space() instanceof Space.Loops);
        String account = "The first is in task \"%s\"%s: element %s is %s, not %s. The largest difference is %s."
                .formatted(
                        step.task(),
                        known ? ", at " + index(AccessHistory.index(entry)) : "",
                        element(first),
                        actual.show(first),
                        expected.show(first),
                        (float) largest);
        if (!insight.replacedMaths().isEmpty()) {
            account +=
                    " The kernel calls %s, whose last bits vary between JVMs: call the same methods of Maths instead."
                            .formatted(String.join(" and ", new TreeSet<>(insight.replacedMaths())));
        }
        if (insight.inexact().isEmpty()) {
            findings.fault(account);
            return;
        }
        double bound = FilterBound.of(insight.inexact(), memory.format());
        account +=
                (" This device filters textures with other weights than NVIDIA's 8-bit ones, for which the bound is %s;"
                                + " Filtering.EXACT (--exact) gives identical bits.")
                        .formatted((float) bound);
        if (largest <= bound) {
            findings.tolerate(account);
        } else {
            findings.fault(account);
        }
    }

    private String account(ShadowMemory.Race race) {
        return ("Task \"%s\" has a race: %s %s element %s, which %s %s. "
                        + "Indices may share an element only if all just read it, or all just add to it.")
                .formatted(
                        step.task(),
                        index(race.second()),
                        race.secondTouch().verb,
                        element(race.element()),
                        race.first() < 0 ? "another index" : index(race.first()),
                        race.firstTouch().verb);
    }

    private String index(long index) {
        Space space = step.launch().space();
        return "index " + coordinates(index, space.extent(0), space.extent(1), space.extent(2));
    }

    private String element(long element) {
        return coordinates(element, memory.width(), memory.height(), memory.depth());
    }

    private static String coordinates(long position, long width, long height, long depth) {
        long row = position / width;
        if (depth > 1) {
            return "(%d, %d, %d)".formatted(position % width, row % height, row / height);
        }
        return height > 1 ? "(%d, %d)".formatted(position % width, row) : Long.toString(position);
    }
}
