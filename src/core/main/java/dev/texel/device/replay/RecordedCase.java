package dev.texel.device.replay;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_SHORT;

import dev.texel.data.Format;
import dev.texel.data.Image;
import dev.texel.data.Int4;
import dev.texel.data.Ints;
import dev.texel.data.Size;
import dev.texel.data.memory.Memory;
import dev.texel.kernel.Task;
import dev.texel.texture.unit.Backing;
import dev.texel.texture.unit.Shape;
import dev.texel.texture.unit.UnitState;
import dev.texel.texture.unit.View;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * One recorded texture, and the fetches that were made from it.
 *
 * @param levels the size of each level's memory
 * @param texels raw channel values, repeated until they fill every level
 */
public record RecordedCase(
        String name,
        Shape shape,
        Backing backing,
        Format format,
        List<Size> levels,
        UnitState state,
        FetchKind fetchKind,
        List<Integer> texels,
        List<Probe> probes) {
    private static final int INPUTS = 5;
    private static final int WORDS = 4;

    /**
     * Returns what a device gives for each probe. The host's memory is left to the collector, since freeing it at once
     * briefly stops every thread.
     *
     * @param device runs a task
     * @param rebindable whether one kernel serves every sampler state, which saves most compilations
     */
    public List<Int4> replay(Consumer<Task> device, boolean rebindable) {
        List<Image> images = images();
        try (Ints in = inputs();
                Ints out = Ints.wrap(Arena.ofAuto().allocate(JAVA_INT, (long) WORDS * probes.size()))) {
            List<Memory> memories = images.stream().map(Memory::of).toList();
            View view = new View(shape, backing, format.component(), format.channels(), memories, state, rebindable);
            device.accept(task(fetchKind, view, in, out).named(name));
            int[] words = out.toArray();
            return IntStream.iterate(0, at -> at < words.length, at -> at + WORDS)
                    .mapToObj(at -> new Int4(words[at], words[at + 1], words[at + 2], words[at + 3]))
                    .toList();
        } finally {
            images.forEach(Image::close);
        }
    }

    private static Task task(FetchKind fetchKind, View view, Ints in, Ints out) {
        return Task.forEach((int) (out.length() / WORDS), probe -> {
            long from = (long) INPUTS * probe;
            Int4 result = fetchKind.apply(
                    view, in.get(from), in.get(from + 1), in.get(from + 2), in.get(from + 3), in.get(from + 4));
            for (int word = 0; word < WORDS; word++) {
                out.set((long) WORDS * probe + word, result.get(word));
            }
        });
    }

    private Ints inputs() {
        int[] words = probes.stream()
                .flatMapToInt(probe -> IntStream.of(probe.x(), probe.y(), probe.z(), probe.layer(), probe.lod()))
                .toArray();
        return Ints.wrap(Arena.ofAuto().allocateFrom(JAVA_INT, words));
    }

    private List<Image> images() {
        List<Image> images = new ArrayList<>();
        long first = 0;
        for (Size size : levels) {
            MemorySegment memory = Arena.ofAuto().allocate(size.count() * format.pixelBytes(), Long.BYTES);
            fill(memory, first);
            images.add(Image.wrap(format, size, memory));
            first += size.count() * format.channels();
        }
        return images;
    }

    private void fill(MemorySegment memory, long first) {
        int bytes = format.component().bytes();
        for (long i = 0; i < memory.byteSize() / bytes; i++) {
            int value = texels.get((int) ((first + i) % texels.size()));
            switch (bytes) {
                case 1 -> memory.setAtIndex(JAVA_BYTE, i, (byte) value);
                case 2 -> memory.setAtIndex(JAVA_SHORT, i, (short) value);
                default -> memory.setAtIndex(JAVA_INT, i, value);
            }
        }
    }
}
