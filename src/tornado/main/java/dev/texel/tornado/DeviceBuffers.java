package dev.texel.tornado;

import dev.texel.device.guest.ForeignData;
import dev.texel.device.guest.GuestSession;
import dev.texel.kernel.KernelRefusedException;
import uk.ac.manchester.tornado.api.common.Access;
import uk.ac.manchester.tornado.api.memory.XPUBuffer;
import uk.ac.manchester.tornado.api.types.arrays.TornadoNativeArray;
import uk.ac.manchester.tornado.runtime.common.TornadoXPUDevice;
import uk.ac.manchester.tornado.runtime.common.XPUDeviceBufferState;
import uk.ac.manchester.tornado.runtime.graph.TornadoExecutionContext;
import uk.ac.manchester.tornado.runtime.tasks.LocalObjectState;

/** Where TornadoVM keeps one graph's objects on one device. */
record DeviceBuffers(TornadoExecutionContext context, TornadoXPUDevice device) {
    boolean has(Object object) {
        return stateOf(object).hasObjectBuffer();
    }

    GuestSession.BufferOffset locate(Object object) {
        return locate(object, stateOf(object).getXPUBuffer());
    }

    /** A buffer holds an image's fields, then a header, and ends with the numbers. The first two vary with the JVM. */
    static GuestSession.BufferOffset locate(Object object, XPUBuffer buffer) {
        // A backend takes an array of a type that it does not know for a plain object, and leaves the numbers out.
        if (object instanceof TornadoNativeArray && holdsFields(buffer)) {
            throw new KernelRefusedException(
                    "this backend of TornadoVM cannot put a %s on its device: use a ByteArray or a ShortArray"
                            .formatted(object.getClass().getSimpleName()));
        }
        long end = buffer.getBufferOffset() + buffer.size();
        return new GuestSession.BufferOffset(
                buffer.toBuffer(), end - HostData.describe(object).bytes().byteSize());
    }

    private static boolean holdsFields(XPUBuffer buffer) {
        return buffer.getClass().getName().endsWith("FieldBuffer");
    }

    private XPUDeviceBufferState stateOf(Object object) {
        return context.getLocalStateObject(object, Access.NONE)
                .getDataObjectState()
                .getDeviceBufferState(device);
    }

    /**
     * TornadoVM moves an image's fields through a Java array, whose address a CUDA graph would keep after the collector
     * has moved it. The fields are final, so they are uploaded once, here, and the graph sees the array alone.
     */
    void keepHeapOutOfCapture(long plan) {
        for (LocalObjectState local : context.getObjectStates()) {
            Object object = local.getObject();
            XPUDeviceBufferState state = stateOf(object);
            boolean moves = (local.isStreamIn() || local.isStreamOut()) && state.hasObjectBuffer();
            if (moves && SharedData.is(object) && holdsFields(state.getXPUBuffer())) {
                XPUBuffer whole = state.getXPUBuffer();
                if (!state.hasContent() && !local.isOnDevice()) {
                    whole.write(plan, object);
                }
                state.setXPUBuffer(arrayIn(whole, object));
            }
        }
    }

    private XPUBuffer arrayIn(XPUBuffer whole, Object image) {
        ForeignData pixels = SharedData.describe(image);
        long bytes = TornadoNativeArray.ARRAY_HEADER + pixels.bytes().byteSize();
        Object owner = device.getDeviceContext();
        String name = whole.getClass().getName().replace("FieldBuffer", "MemorySegmentWrapper");
        try {
            XPUBuffer array = Class.forName(name)
                    .asSubclass(XPUBuffer.class)
                    .getConstructor(long.class, owner.getClass(), long.class, Access.class, int.class)
                    .newInstance(
                            bytes,
                            owner,
                            0L,
                            context.getObjectsAccesses().get(image),
                            pixels.format().component().bytes());
            array.setBuffer(new XPUBuffer.XPUBufferWrapper(whole.toBuffer(), whole.size() - bytes));
            return array;
        } catch (ReflectiveOperationException e) {
            throw Reflection.missing(name, e);
        }
    }
}
