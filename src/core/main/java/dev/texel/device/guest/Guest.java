package dev.texel.device.guest;

import dev.texel.data.memory.Memory;
import dev.texel.device.cuda.CudaGuest;
import dev.texel.device.opencl.OpenClGuest;
import dev.texel.device.spi.Backend;
import dev.texel.device.spi.DeviceSettings;
import java.util.function.LongSupplier;

/** A device in a context that another runtime owns, and the way in which the two take turns. */
public abstract sealed class Guest {
    /** Returns a device whose work goes into the owner's stream, which may be another at each turn. */
    public static Guest inCudaStream(long context, DeviceSettings settings, LongSupplier stream) {
        return new InStream(new CudaGuest(context, stream.getAsLong(), settings), stream);
    }

    /** Returns a device in the CUDA context that is current, whose owner's stream can only be waited for. */
    public static Guest besideCudaStream(DeviceSettings settings, Runnable waitForOwner) {
        return new BesideStream(new CudaGuest(CudaGuest.currentContext(settings), 0, settings), waitForOwner);
    }

    /** Returns a device in an OpenCL context, whose owner's queue can only be waited for. */
    public static Guest besideOpenClQueue(long context, long device, DeviceSettings settings, Runnable waitForOwner) {
        return new BesideQueue(new OpenClGuest(context, device, 0, settings), waitForOwner);
    }

    abstract Backend backend();

    /** Makes what starts at an offset in a buffer, which is an address or a {@code cl_mem}, the copy of some memory. */
    abstract void adopt(Memory memory, long buffer, long offset);

    abstract void markChanged(Memory memory);

    /** Has what follows run after all that the owner has queued. */
    abstract void enter();

    /** Has what the owner queues next run after all of this device's work, and throws that work's failures. */
    void leave() {
        backend().finish();
    }

    void rehearse(Runnable steps) {
        throw new UnsupportedOperationException("only work in the owner's CUDA stream can be captured");
    }

    abstract void close();

    private abstract static sealed class OnCuda extends Guest {
        final CudaGuest cuda;

        OnCuda(CudaGuest cuda) {
            this.cuda = cuda;
        }

        @Override
        Backend backend() {
            return cuda.backend();
        }

        @Override
        void adopt(Memory memory, long buffer, long offset) {
            cuda.adopt(memory, buffer + offset);
        }

        @Override
        void markChanged(Memory memory) {
            cuda.markChanged(memory);
        }

        @Override
        void close() {
            cuda.close();
        }
    }

    private static final class InStream extends OnCuda {
        private final LongSupplier stream;

        InStream(CudaGuest cuda, LongSupplier stream) {
            super(cuda);
            this.stream = stream;
        }

        @Override
        void enter() {
            cuda.moveTo(stream.getAsLong());
        }

        @Override
        void leave() {
            cuda.reportFailures();
        }

        @Override
        void rehearse(Runnable steps) {
            cuda.rehearse(steps);
        }
    }

    private static final class BesideStream extends OnCuda {
        private final Runnable waitForOwner;

        BesideStream(CudaGuest cuda, Runnable waitForOwner) {
            super(cuda);
            this.waitForOwner = waitForOwner;
        }

        @Override
        void enter() {
            waitForOwner.run();
        }
    }

    private static final class BesideQueue extends Guest {
        private final OpenClGuest openCl;
        private final Runnable waitForOwner;

        BesideQueue(OpenClGuest openCl, Runnable waitForOwner) {
            this.openCl = openCl;
            this.waitForOwner = waitForOwner;
        }

        @Override
        Backend backend() {
            return openCl.backend();
        }

        @Override
        void adopt(Memory memory, long buffer, long offset) {
            openCl.adopt(memory, buffer, offset);
        }

        @Override
        void markChanged(Memory memory) {
            openCl.markChanged(memory);
        }

        @Override
        void close() {
            openCl.close();
        }

        @Override
        void enter() {
            waitForOwner.run();
        }
    }
}
