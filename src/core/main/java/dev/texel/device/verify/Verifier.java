package dev.texel.device.verify;

import dev.texel.data.memory.Memory;
import dev.texel.device.reference.ReferenceLaunch;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.ModelGpu;
import dev.texel.device.spi.Step;
import dev.texel.kernel.launch.Space;
import java.lang.foreign.Arena;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Checks a device against the reference, one launch at a time. The reference goes first and writes only shadows, so
 * both start from the same bytes, an error in one task is not blamed on the next, and the data ends as one run leaves
 * it.
 */
public final class Verifier {
    private static final long SEED = 0x7e8e1;
    private static final int LARGEST_SAMPLE = 1 << 24;

    private final Step step;
    private final Step.Description description;
    private final Set<Memory> written;
    private final Space space;
    private final boolean sampled;
    private final long indices;

    private Verifier(Step step, long most) {
        this.step = step;
        this.description = step.inspect();
        this.written = new LinkedHashSet<>(description.written());
        this.space = step.launch().space();
        this.sampled = most < space.count();
        this.indices = sampled ? Math.min(most, LARGEST_SAMPLE) : space.count();
    }

    /** What a verification found, and its report for the user. */
    public record Result(Comparison comparison, String report) {}

    /**
     * Runs the steps on the device, through a runner, and compares at most so many indices of each.
     *
     * @param gpu if the device stands in for one, the GPU whose refusals count as failures
     */
    public static Result verify(
            Backend backend,
            List<Step> steps,
            Consumer<Step> runner,
            long indices,
            @Nullable ModelGpu gpu,
            AnnouncedChanges changes) {
        Comparison all = Comparison.EMPTY;
        boolean sampled = false;
        for (Step step : steps) {
            Verifier verifier = new Verifier(step, indices);
            Optional<String> refusal = gpu == null ? Optional.empty() : gpu.refusal(step);
            all = all.and(changes.before(step, verifier.description));
            all = all.and(verifier.check(backend, runner));
            changes.after(verifier.written);
            all = all.and(refusal.map(Comparison.EMPTY::failed).orElse(Comparison.EMPTY));
            sampled |= verifier.sampled;
        }
        return new Result(all, all.report(backend.info().name(), sampled));
    }

    private Comparison check(Backend backend, Consumer<Step> runner) {
        while (true) {
            try (Arena arena = Arena.ofShared()) {
                Map<Memory, ShadowMemory> shadows = new LinkedHashMap<>();
                written.forEach(memory -> shadows.put(memory, new ShadowMemory(memory, history(memory, arena), arena)));
                runReference(backend, shadows);
                runner.accept(step);
                backend.finish();
                return shadows.values().stream()
                        .map(shadow -> new LaunchOutput(step, description, shadow).compare())
                        .reduce(Comparison.EMPTY, Comparison::and);
            } catch (ReferenceLaunch.MissingShadow missing) {
                written.add(missing.memory);
            }
        }
    }

    private void runReference(Backend backend, Map<Memory, ShadowMemory> shadows) {
        ReferenceLaunch reference =
                ReferenceLaunch.onShadows(step.task(), step.launch(), backend.cancellation(), shadows);
        if (sampled) {
            long[] picked = pick();
            reference.run(picked.length, position -> picked[(int) position]);
        } else {
            reference.run(indices, position -> position);
        }
    }

    /** Picks one index from each of equal stretches, so that none is picked twice and no region is missed. */
    private long[] pick() {
        SplittableRandom random = new SplittableRandom(SEED);
        long stretch = space.count() / indices;
        long longer = space.count() % indices;
        long[] picked = new long[(int) indices];
        for (int i = 0; i < picked.length; i++) {
            picked[i] = i * stretch + Math.min(i, longer) + random.nextLong(stretch + (i < longer ? 1 : 0));
        }
        return picked;
    }

    private AccessHistory history(Memory memory, Arena arena) {
        long elements = memory.whole().elements();
        boolean filled = memory.equals(step.launch().filled());
        if (sampled) {
            return new AccessHistory.Sparse();
        }
        return filled || space.count() == 1
                ? new AccessHistory.Fixed(filled)
                : new AccessHistory.Dense(arena, elements);
    }
}
