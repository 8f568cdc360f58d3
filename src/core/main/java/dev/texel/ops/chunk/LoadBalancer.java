package dev.texel.ops.chunk;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/**
 * Gives each chunk to the device that should finish it first, by the speeds that it has measured. A chunk gets its
 * device before it is read, so that its images never have copies on another. Runs that go on at once may share this.
 *
 * <p>A first chunk includes compiling, and so says little. A device's queue therefore grows only with the chunks that it
 * has done, and one that seemed slow is tried again whenever the others have a line.
 */
public final class LoadBalancer {
    /** Favours the device whose images have just become idle, so that noise in the timing does not move memory about. */
    private static final double AFFINITY = 0.75;

    /** The chunks that are waited for may never reach a device, if reading them takes a further run of this kind. */
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final List<ReentrantLock> turns;
    private final LongSupplier nanoClock;
    private final Map<String, List<Load>> byOperation = new HashMap<>();
    private int lastFreed = -1;

    /** One device's work on one kind of operation. */
    private static final class Load {
        private int assigned;
        private int loaded;
        private long done;
        private double nanosPerPixel;
    }

    /** A chunk's place in a device's queue. */
    public final class Ticket implements AutoCloseable {
        private final DeviceHandle device;
        private final Load load;
        private long nanos;
        private boolean closed;

        private Ticket(DeviceHandle device, Load load) {
            this.device = device;
            this.load = load;
        }

        public DeviceHandle device() {
            return device;
        }

        /** Waits for the device, does the rest of the work on so many pixels, and gives up the place. */
        public void run(long pixels, Runnable work) {
            inTurn(() -> {
                time(work);
                double pace = (double) nanos / (double) pixels;
                update(() -> {
                    load.nanosPerPixel = load.done++ < 2 ? pace : (load.nanosPerPixel + pace) / 2;
                    close();
                });
            });
        }

        /** Waits for the device, and does some of the work. Others may use the device before the rest is done. */
        public void runPart(Runnable work) {
            inTurn(() -> time(work));
        }

        private void time(Runnable work) {
            long start = nanoClock.getAsLong();
            work.run();
            nanos += nanoClock.getAsLong() - start;
        }

        private void inTurn(Runnable work) {
            ReentrantLock turn = turns.get(device.number());
            update(() -> load.loaded++);
            try {
                turn.lockInterruptibly();
                try {
                    work.run();
                } finally {
                    turn.unlock();
                }
            } catch (InterruptedException e) {
                throw interrupted(e);
            } finally {
                update(() -> load.loaded--);
            }
        }

        @Override
        public void close() {
            if (!closed) {
                closed = true;
                update(() -> {
                    load.assigned--;
                    lastFreed = device.number();
                });
            }
        }
    }

    public LoadBalancer(int devices, LongSupplier nanoClock) {
        this.turns = Stream.generate(ReentrantLock::new).limit(devices).toList();
        this.nanoClock = nanoClock;
    }

    /**
     * Picks one of the candidates for a chunk, and may wait until more is known of them.
     *
     * @param later how many chunks are known to follow
     */
    public synchronized Ticket assign(String operation, List<DeviceHandle> candidates, long later) {
        List<Load> loads = byOperation.computeIfAbsent(
                operation, _ -> Stream.generate(Load::new).limit(turns.size()).toList());
        List<Ticket> options = candidates.stream()
                .map(device -> new Ticket(device, loads.get(device.number())))
                .toList();
        Ticket chosen = options.size() == 1 ? options.getFirst() : await(options, later);
        chosen.load.assigned++;
        return chosen;
    }

    private Ticket await(List<Ticket> options, long later) {
        long start = nanoClock.getAsLong();
        while (true) {
            Optional<Ticket> choice = choose(options, later);
            if (choice.isPresent()) {
                return choice.get();
            }
            if (nanoClock.getAsLong() - start > PATIENCE_NANOS
                    && options.stream().allMatch(option -> option.load.loaded == 0)) {
                return options.stream()
                        .min(Comparator.comparingInt(option -> option.load.assigned))
                        .orElseThrow();
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, PATIENCE_NANOS);
            } catch (InterruptedException e) {
                throw interrupted(e);
            }
        }
    }

    private Optional<Ticket> choose(List<Ticket> options, long later) {
        List<Ticket> idle =
                options.stream().filter(option -> option.load.assigned == 0).toList();
        return idle.stream()
                .filter(option -> option.load.done == 0)
                .findFirst()
                .or(() -> options.stream()
                        .filter(option -> option.load.done > 0)
                        .min(Comparator.comparingDouble(this::finishTime))
                        .flatMap(best -> idle.stream()
                                .filter(option -> wouldHelp(option.load, best.load, later))
                                .findFirst()
                                .or(() -> Optional.of(best).filter(_ -> best.load.assigned <= best.load.done))));
    }

    private double finishTime(Ticket option) {
        return (option.load.assigned + 1)
                * option.load.nanosPerPixel
                * (option.device.number() == lastFreed ? AFFINITY : 1);
    }

    /** Tells whether the best device has a line, and would still be at work when the idle one had done a chunk. */
    private static boolean wouldHelp(Load idle, Load best, long later) {
        return best.loaded > 1 && idle.nanosPerPixel <= (best.assigned + 1.0 + (double) later) * best.nanosPerPixel;
    }

    private synchronized void update(Runnable change) {
        change.run();
        notifyAll();
    }

    private static RuntimeException interrupted(InterruptedException cause) {
        Thread.currentThread().interrupt();
        return Interrupts.failure(cause);
    }
}
