package dev.texel.device.verify;

import dev.texel.data.memory.Memory;
import dev.texel.device.reference.Positions;
import dev.texel.device.spi.Step;
import dev.texel.kernel.launch.Space;
import java.util.OptionalDouble;
import java.util.TreeSet;

/** One memory that a launch has written, on a device and in the reference's shadow of it. */
final class LaunchOutput implements Comparison.Subject {
    private final Step step;
    private final Step.Description description;
    private final ShadowMemory shadow;
    private final Memory memory;

    LaunchOutput(Step step, Step.Description description, ShadowMemory shadow) {
        this.step = step;
        this.description = description;
        this.shadow = shadow;
        this.memory = shadow.memory;
    }

    Comparison compare() {
        RawNumbers actual = new RawNumbers(memory.format(), memory.residency().forReading());
        RawNumbers expected = new RawNumbers(memory.format(), shadow.bytes);
        Comparison comparison = shadow.history instanceof AccessHistory.Sparse sample
                ? Comparison.at(sample.written(), actual, expected, this)
                : Comparison.of(actual, expected, this);
        RaceFinder.Race race = shadow.races.race();
        return race == null ? comparison : comparison.failed(explainRace(race));
    }

    @Override
    public OptionalDouble bound() {
        return FilterBound.of(description.inexact(), memory.format());
    }

    @Override
    public String explain(Comparison.Differences differences) {
        Comparison.Mismatch first = differences.first();
        long entry = shadow.history.get(first.element());
        boolean knowsWriter = entry != 0 && !(step.launch().space() instanceof Space.Loops);
        String text = "The first is in task \"%s\"%s: %s. The largest difference is %s."
                .formatted(
                        step.task(),
                        knowsWriter ? ", at " + index(AccessHistory.index(entry)) : "",
                        first.describe(element(first.element())),
                        (float) differences.largest());
        if (!description.replacedMaths().isEmpty()) {
            text += " The kernel calls %s, whose last bits vary between JVMs: call the same methods of Maths instead."
                    .formatted(String.join(" and ", new TreeSet<>(description.replacedMaths())));
        }
        if (differences.bound().isPresent()) {
            text += (" This device filters textures with other weights than NVIDIA's 8-bit ones, "
                            + "for which the bound is %s; Filtering.EXACT (--exact) gives identical bits.")
                    .formatted((float) differences.bound().getAsDouble());
        }
        return text;
    }

    private String explainRace(RaceFinder.Race race) {
        boolean groups = step.launch().space() instanceof Space.Groups;
        return ("Task \"%s\" has a race: %s %s %s, which %s %s. "
                        + "%s may share an element only if all just read it, or all just add to it.")
                .formatted(
                        step.task(),
                        index(race.second()),
                        race.secondAccess().verb(),
                        element(race.element()),
                        race.first() >= 0 ? index(race.first()) : groups ? "another work-group" : "another index",
                        race.firstAccess().verb(),
                        groups ? "Work-groups" : "Indices");
    }

    private String index(long index) {
        return Positions.part(step.launch().space(), index);
    }

    private String element(long element) {
        return Positions.element(memory, element);
    }
}
