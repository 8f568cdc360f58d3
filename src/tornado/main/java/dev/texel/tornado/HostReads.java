package dev.texel.tornado;

import dev.texel.device.guest.ForeignData;
import dev.texel.device.guest.GuestTask;
import dev.texel.kernel.KernelRefusedException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What a task reads on the host at each launch, such as a {@code float[]}. TornadoVM's own task would read a copy on
 * the device, so this refuses the task wherever the two could differ.
 */
final class HostReads {
    private final String task;
    private final Set<Object> objects = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<MemorySegment> sentOnce;
    private final Optional<Object> sentAgain;
    private List<MemorySegment> asSent = List.of();

    HostReads(GraphSpec spec, String name, GuestTask task) {
        this.task = name;
        task.captured().stream().filter(it -> !SharedData.is(it)).forEach(objects::add);
        this.sentOnce = (SelfTest.keepsBuffers() ? spec.sentOnce() : Stream.empty())
                .flatMap(this::within)
                .flatMap(it -> HostData.of(it).stream())
                .map(ForeignData::bytes)
                .toList();
        this.sentAgain = spec.changing().stream().flatMap(this::within).findAny();
    }

    /** Returns what the task reads on the host of all that TornadoVM puts in an object's buffer. */
    private Stream<Object> within(Object object) {
        return HostData.contentsOf(object).stream().filter(objects::contains);
    }

    boolean readsPartOf(Object object) {
        return within(object).findAny().isPresent();
    }

    /** Refuses the task if it reads a part of an object that may change on the device. */
    void requireApartFrom(Object object) {
        within(object).findAny().ifPresent(part -> {
            throw new KernelRefusedException(
                    ("task \"%s\" reads a %s on the host, which does not see what TornadoVM writes on the device: "
                                    + "use one of TornadoVM's arrays or images")
                            .formatted(task, part.getClass().getSimpleName()));
        });
    }

    /** Refuses to capture the task into a CUDA graph, if the user means something that it reads to change. */
    void requireCapturable() {
        sentAgain.ifPresent(part -> {
            throw new KernelRefusedException(
                    ("task \"%s\" reads a %s on the host, whose first values a CUDA graph would keep: "
                                    + "use one of TornadoVM's arrays, or leave out withCUDAGraph()")
                            .formatted(task, part.getClass().getSimpleName()));
        });
    }

    /** Is called before each launch, and told whether TornadoVM has just uploaded everything. */
    void requireCurrent(boolean uploaded) {
        if (uploaded) {
            asSent = sentOnce.stream()
                    .map(bytes -> MemorySegment.ofArray(bytes.toArray(ValueLayout.JAVA_BYTE)))
                    .toList();
        }
        for (int i = 0; i < asSent.size(); i++) {
            if (asSent.get(i).mismatch(sentOnce.get(i)) >= 0) {
                throw new KernelRefusedException(
                        ("task \"%s\" reads a Java array on the host, which has changed since its transfer at "
                                        + "FIRST_EXECUTION: transfer it at EVERY_EXECUTION, or use one of TornadoVM's arrays")
                                .formatted(task));
            }
        }
    }
}
