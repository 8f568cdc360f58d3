package dev.texel.device.cuda.driver;

/** The driver's functions, under the versioned symbols that {@code cuda.h} maps their names to. */
public enum CudaFunction {
    INIT("cuInit", 1),
    DRIVER_GET_VERSION("cuDriverGetVersion", 1),
    GET_ERROR_NAME("cuGetErrorName", 2),
    GET_ERROR_STRING("cuGetErrorString", 2),
    DEVICE_GET_COUNT("cuDeviceGetCount", 1),
    DEVICE_GET("cuDeviceGet", 2),
    DEVICE_GET_NAME("cuDeviceGetName", 3),
    DEVICE_TOTAL_MEM("cuDeviceTotalMem_v2", 2),
    DEVICE_GET_ATTRIBUTE("cuDeviceGetAttribute", 3),
    PRIMARY_CTX_RETAIN("cuDevicePrimaryCtxRetain", 2),
    PRIMARY_CTX_RELEASE("cuDevicePrimaryCtxRelease_v2", 1),
    CTX_PUSH_CURRENT("cuCtxPushCurrent_v2", 1),
    CTX_POP_CURRENT("cuCtxPopCurrent_v2", 1),
    CTX_GET_CURRENT("cuCtxGetCurrent", 1),
    CTX_GET_DEVICE("cuCtxGetDevice", 1),
    STREAM_CREATE("cuStreamCreate", 2),
    STREAM_DESTROY("cuStreamDestroy_v2", 1),
    STREAM_SYNCHRONIZE("cuStreamSynchronize", 1),
    STREAM_IS_CAPTURING("cuStreamIsCapturing", 2),
    EVENT_CREATE("cuEventCreate", 2),
    EVENT_DESTROY("cuEventDestroy_v2", 1),
    EVENT_RECORD("cuEventRecord", 2),
    EVENT_QUERY("cuEventQuery", 1),
    /** Not the second version, which only drivers for CUDA 12.8 and later have. */
    EVENT_ELAPSED_TIME("cuEventElapsedTime", 3),
    MEM_ALLOC("cuMemAlloc_v2", 2),
    MEM_FREE("cuMemFree_v2", 1),
    MEM_GET_INFO("cuMemGetInfo_v2", 2),
    MEM_HOST_ALLOC("cuMemHostAlloc", 3),
    MEM_FREE_HOST("cuMemFreeHost", 1),
    MEM_HOST_REGISTER("cuMemHostRegister_v2", 3),
    MEM_HOST_UNREGISTER("cuMemHostUnregister", 1),
    MEMSET_ASYNC("cuMemsetD8Async", 4),
    MEMCPY_HOST_TO_DEVICE_ASYNC("cuMemcpyHtoDAsync_v2", 4),
    MEMCPY_DEVICE_TO_HOST_ASYNC("cuMemcpyDtoHAsync_v2", 4),
    MEMCPY_DEVICE_TO_DEVICE_ASYNC("cuMemcpyDtoDAsync_v2", 4),
    MEMCPY_3D_ASYNC("cuMemcpy3DAsync_v2", 2),
    ARRAY_CREATE("cuArray3DCreate_v2", 2),
    ARRAY_DESTROY("cuArrayDestroy", 1),
    MIPMAPPED_ARRAY_CREATE("cuMipmappedArrayCreate", 3),
    MIPMAPPED_ARRAY_GET_LEVEL("cuMipmappedArrayGetLevel", 3),
    MIPMAPPED_ARRAY_DESTROY("cuMipmappedArrayDestroy", 1),
    TEX_OBJECT_CREATE("cuTexObjectCreate", 4),
    TEX_OBJECT_DESTROY("cuTexObjectDestroy", 1),
    SURF_OBJECT_CREATE("cuSurfObjectCreate", 2),
    SURF_OBJECT_DESTROY("cuSurfObjectDestroy", 1),
    LINK_CREATE("cuLinkCreate_v2", 4),
    LINK_ADD_DATA("cuLinkAddData_v2", 8),
    LINK_COMPLETE("cuLinkComplete", 3),
    LINK_DESTROY("cuLinkDestroy", 1),
    MODULE_LOAD_DATA("cuModuleLoadData", 2),
    MODULE_UNLOAD("cuModuleUnload", 1),
    MODULE_GET_FUNCTION("cuModuleGetFunction", 3),
    LAUNCH_KERNEL("cuLaunchKernel", 11);

    final String symbol;
    public final int parameters;

    CudaFunction(String symbol, int parameters) {
        this.symbol = symbol;
        this.parameters = parameters;
    }

    /** Tells whether all that the function does is to give something back to its context. */
    boolean frees() {
        return switch (this) {
            case STREAM_DESTROY,
                    EVENT_DESTROY,
                    MEM_FREE,
                    MEM_FREE_HOST,
                    MEM_HOST_UNREGISTER,
                    ARRAY_DESTROY,
                    MIPMAPPED_ARRAY_DESTROY,
                    TEX_OBJECT_DESTROY,
                    SURF_OBJECT_DESTROY,
                    LINK_DESTROY,
                    MODULE_UNLOAD -> true;
            default -> false;
        };
    }
}
