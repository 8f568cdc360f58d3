package dev.texel.device.cuda.driver;

import static dev.texel.device.cuda.driver.CudaConstants.CUDA_ERROR_NOT_READY;
import static dev.texel.device.cuda.driver.CudaConstants.CU_EVENT_DEFAULT;

import dev.texel.device.spi.Teardown;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Times work in the stream by the GPU's own clock. Its events are used again, and last until the device closes. */
public final class CudaStopwatch {
    private final CudaContext context;
    private final List<Long> all = new ArrayList<>();
    private final Deque<Long> idle = new ArrayDeque<>();
    private @Nullable Lap partsLap;

    public CudaStopwatch(CudaContext context) {
        this.context = context;
    }

    /** The events on either side of some work. */
    public record Lap(long start, long end) {}

    /** Starts a lap. Both events are created first, so that creating them is not timed. */
    public Lap start() {
        Lap lap = new Lap(event(), event());
        context.call(CudaFunction.EVENT_RECORD, lap.start(), context.stream(), 0, 0);
        return lap;
    }

    public void stop(Lap lap) {
        context.call(CudaFunction.EVENT_RECORD, lap.end(), context.stream(), 0, 0);
    }

    /** Tells, without waiting, whether the GPU has reached the end of a lap. */
    public boolean isOver(Lap lap) {
        int status = context.status(CudaFunction.EVENT_QUERY, lap.end(), 0, 0, 0);
        if (status == CUDA_ERROR_NOT_READY) {
            return false;
        }
        context.require(CudaFunction.EVENT_QUERY, status);
        return true;
    }

    /** Returns the time of a lap that is over. */
    public Duration read(Lap lap) {
        return Duration.ofNanos(nanos(lap));
    }

    /** Starts to time one part of a launch. The parts take turns with one lap, and so allocate nothing. */
    public void startPart() {
        context.call(CudaFunction.EVENT_RECORD, partsLap().start(), context.stream(), 0, 0);
    }

    /** Waits for the part, and returns how many nanoseconds it took. */
    public long awaitPart() {
        stop(partsLap());
        context.synchronize();
        return nanos(partsLap());
    }

    private Lap partsLap() {
        if (partsLap == null) {
            partsLap = new Lap(event(), event());
        }
        return partsLap;
    }

    private long nanos(Lap lap) {
        float milliseconds =
                Float.intBitsToFloat((int) context.make(CudaFunction.EVENT_ELAPSED_TIME, lap.start(), lap.end(), 0));
        return Math.round(milliseconds * 1e6);
    }

    public void discard(Lap lap) {
        idle.push(lap.start());
        idle.push(lap.end());
    }

    private long event() {
        if (idle.isEmpty()) {
            all.add(context.make(CudaFunction.EVENT_CREATE, CU_EVENT_DEFAULT, 0, 0));
            return all.getLast();
        }
        return idle.pop();
    }

    public void close() {
        Teardown teardown = new Teardown();
        all.forEach(event -> teardown.attempt(() -> context.call(CudaFunction.EVENT_DESTROY, event)));
        teardown.finish();
    }
}
