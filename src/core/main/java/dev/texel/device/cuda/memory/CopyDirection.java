package dev.texel.device.cuda.memory;

import static dev.texel.device.cuda.driver.CudaConstants.CU_MEMORYTYPE_DEVICE;
import static dev.texel.device.cuda.driver.CudaConstants.CU_MEMORYTYPE_HOST;

import dev.texel.device.cuda.driver.CudaContext;
import dev.texel.device.cuda.driver.CudaFunction;
import dev.texel.device.cuda.driver.CudaStruct;
import dev.texel.device.cuda.driver.DeviceAttribute;
import java.lang.foreign.Arena;

/** The two ways that bytes cross the bus. */
public enum CopyDirection {
    UPLOAD,
    DOWNLOAD;

    /** Queues a copy between host and device memory of the same shape. */
    void queue(CudaContext context, PitchedMemory host, PitchedMemory device) {
        if (host.isContiguous() && device.isContiguous()) {
            queue(context, host.address(), device.address(), host.bytes());
        } else if (device.pitch() <= context.gpu.get(DeviceAttribute.MAX_PITCH)) {
            try (Arena arena = Arena.ofConfined()) {
                CudaStruct copy = host.describe(
                        new CudaStruct(CudaStruct.COPY, arena), this == UPLOAD ? "src" : "dst", CU_MEMORYTYPE_HOST);
                device.describe(copy, this == UPLOAD ? "dst" : "src", CU_MEMORYTYPE_DEVICE);
                context.call(CudaFunction.MEMCPY_3D_ASYNC, copy.address(), context.stream(), 0, 0);
            }
        } else {
            for (long slice = 0; slice < host.slices(); slice++) {
                for (long row = 0; row < host.rows(); row++) {
                    queue(context, host.rows(slice, row, 1), device.rows(slice, row, 1));
                }
            }
        }
    }

    public void queue(CudaContext context, long host, long device, long bytes) {
        if (this == UPLOAD) {
            context.call(CudaFunction.MEMCPY_HOST_TO_DEVICE_ASYNC, device, host, bytes, context.stream());
        } else {
            context.call(CudaFunction.MEMCPY_DEVICE_TO_HOST_ASYNC, host, device, bytes, context.stream());
        }
    }
}
