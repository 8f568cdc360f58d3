package dev.texel.device.spi;

import static java.lang.foreign.MemoryLayout.PathElement.groupElement;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.texel.compiler.ir.Site;
import dev.texel.compiler.ir.Statement;
import dev.texel.kernel.KernelException;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.StructLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries the failures of kernels that ran asynchronously to whoever reads their results.
 *
 * <p>A launch that can fail is lent one of {@link #RECORDS} records in the device's memory, until the device is next
 * waited for. Data carries a bit for each such launch that it depends on, so reading a result throws the failures
 * that spoiled it, and no unrelated one. The accelerator's lock guards all of this.
 */
public final class FailureLog {
    public static final int RECORDS = Long.SIZE;

    /**
     * The first index to fail changes {@code site} from 0 to its site's number plus 1, atomically, and then writes the
     * operands of its range check, if that is what failed. The host sets {@code stop} to have the launch's polls fail.
     */
    public static final StructLayout RECORD = MemoryLayout.structLayout(
            JAVA_INT.withName("site"),
            JAVA_INT.withName("stop"),
            JAVA_LONG.withName("index"),
            JAVA_LONG.withName("limit"));

    private final List<FallibleLaunch> pending = new ArrayList<>();
    private final List<Taint> tainted = new ArrayList<>();
    private final List<Failure> unreported = new ArrayList<>();

    final StopRequests stops = new StopRequests();

    /** A launch that can fail. */
    static final class FallibleLaunch {
        private final String task;
        private final List<Site> sites;
        private Thread thread = Thread.currentThread();
        private int record = -1;

        FallibleLaunch(String task, List<Site> sites) {
            this.task = task;
            this.sites = sites;
        }
    }

    /** The launches that some data depends on and that may have failed, and the one that is known to have. */
    static final class Taint {
        private long records;
        private @Nullable Failure failure;

        /** Throws the failure, if nobody has seen it yet. */
        void report() {
            if (failure != null) {
                failure.report();
            }
        }

        void absorb(Taint other) {
            records |= other.records;
            if (other.failure != null && !other.failure.reported) {
                failure = other.failure;
            }
        }

        void reset(int record) {
            records = record < 0 ? 0 : 1L << record;
            failure = null;
        }
    }

    private static final class Failure {
        private final KernelException exception;
        private final Thread thread;
        private boolean reported;

        Failure(KernelException exception, Thread thread) {
            this.exception = exception;
            this.thread = thread;
        }

        void report() {
            if (!reported) {
                reported = true;
                exception.fillInStackTrace();
                throw exception;
            }
        }
    }

    /** Returns the failure that a task's launch left in one of some records, if any. */
    public static @Nullable KernelException read(MemorySegment records, int number, String task, List<Site> sites) {
        MemorySegment record = records.asSlice(number * RECORD.byteSize());
        int site = record.get(JAVA_INT, offsetOf("site"));
        long index = record.get(JAVA_LONG, offsetOf("index"));
        long limit = record.get(JAVA_LONG, offsetOf("limit"));
        return site == 0 ? null : sites.get(site - 1).failure(task, index, limit);
    }

    /** Returns where a record's {@code stop} lies among all the records. */
    public static long stopOffset(int number) {
        return number * RECORD.byteSize() + offsetOf("stop");
    }

    private static long offsetOf(String field) {
        return RECORD.byteOffset(groupElement(field));
    }

    int recordsInUse() {
        return pending.size();
    }

    boolean hasRoomFor(FallibleLaunch launch) {
        return launch.record >= 0 || pending.size() < RECORDS;
    }

    int lendRecord(FallibleLaunch launch) {
        launch.thread = Thread.currentThread();
        if (launch.record < 0) {
            launch.record = pending.size();
            pending.add(launch);
        }
        stops.noteLaunch(launch.record);
        return launch.record;
    }

    /** Notes that some data now depends on all that a launch does. */
    void spread(Taint launch, Taint data) {
        if (data.records == 0 && launch.records != 0) {
            tainted.add(data);
        }
        data.absorb(launch);
    }

    /** Reads the failures from a copy of the records, frees every record, and tells whether any needs clearing. */
    boolean collect(MemorySegment records) {
        boolean any = false;
        for (FallibleLaunch launch : pending) {
            Cancellation.Reason stop = stops.end(launch.record);
            any |= stop != null;
            int site = records.get(JAVA_INT, launch.record * RECORD.byteSize() + offsetOf("site"));
            KernelException failure = site - 1 == Statement.Poll.SITE
                    ? Objects.requireNonNull(stop).failure(launch.task)
                    : read(records, launch.record, launch.task, launch.sites);
            if (failure != null) {
                any = true;
                attribute(launch, failure);
            }
            launch.record = -1;
        }
        pending.clear();
        tainted.forEach(taint -> taint.records = 0);
        tainted.clear();
        return any;
    }

    private void attribute(FallibleLaunch launch, KernelException exception) {
        Failure failure = new Failure(exception, launch.thread);
        boolean reachesData = false;
        boolean consequence = true;
        for (Taint taint : tainted) {
            if ((taint.records >>> launch.record & 1) != 0) {
                reachesData = true;
                if (taint.failure == null || taint.failure.reported) {
                    taint.failure = failure;
                    consequence = false;
                }
            }
        }
        // If all of its outputs were already spoiled by an earlier failure, this one most likely came from reading
        // garbage, and is not reported.
        if (!reachesData || !consequence) {
            unreported.removeIf(old -> old.reported);
            unreported.add(failure);
        }
    }

    /** Throws the first failure of this thread's that nobody has seen. */
    void reportOwn() {
        for (Failure failure : unreported) {
            if (failure.thread.equals(Thread.currentThread())) {
                failure.report();
            }
        }
    }

    /** Marks every failure as reported, and returns the first that had not been. */
    @Nullable
    KernelException drain() {
        KernelException first = null;
        for (Failure failure : unreported) {
            first = first == null && !failure.reported ? failure.exception : first;
            failure.reported = true;
        }
        return first;
    }
}
