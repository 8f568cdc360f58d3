package dev.texel.device.cuda.driver;

/** Numbers from {@code cuda.h}, under its names. */
public final class CudaConstants {
    public static final int CUDA_SUCCESS = 0;
    public static final int CUDA_ERROR_OUT_OF_MEMORY = 2;
    public static final int CUDA_ERROR_NOT_READY = 600;

    public static final int CU_STREAM_NON_BLOCKING = 0x1;
    public static final int CU_STREAM_CAPTURE_STATUS_NONE = 0;
    public static final int CU_EVENT_DEFAULT = 0x0;
    public static final int CU_MEMHOSTALLOC_PORTABLE = 0x01;
    public static final int CU_MEMHOSTREGISTER_PORTABLE = 0x01;

    public static final int CU_JIT_ERROR_LOG_BUFFER = 5;
    public static final int CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES = 6;
    public static final int CU_JIT_INPUT_PTX = 1;

    public static final int CU_MEMORYTYPE_HOST = 0x01;
    public static final int CU_MEMORYTYPE_DEVICE = 0x02;
    public static final int CU_MEMORYTYPE_ARRAY = 0x03;

    public static final int CU_AD_FORMAT_UNSIGNED_INT8 = 0x01;
    public static final int CU_AD_FORMAT_UNSIGNED_INT16 = 0x02;
    public static final int CU_AD_FORMAT_UNSIGNED_INT32 = 0x03;
    public static final int CU_AD_FORMAT_SIGNED_INT8 = 0x08;
    public static final int CU_AD_FORMAT_SIGNED_INT16 = 0x09;
    public static final int CU_AD_FORMAT_SIGNED_INT32 = 0x0a;
    public static final int CU_AD_FORMAT_HALF = 0x10;
    public static final int CU_AD_FORMAT_FLOAT = 0x20;

    public static final int CUDA_ARRAY3D_LAYERED = 0x01;
    public static final int CUDA_ARRAY3D_SURFACE_LDST = 0x02;
    public static final int CUDA_ARRAY3D_CUBEMAP = 0x04;
    public static final int CUDA_ARRAY3D_TEXTURE_GATHER = 0x08;

    public static final int CU_RESOURCE_TYPE_ARRAY = 0x00;
    public static final int CU_RESOURCE_TYPE_MIPMAPPED_ARRAY = 0x01;
    public static final int CU_RESOURCE_TYPE_LINEAR = 0x02;
    public static final int CU_RESOURCE_TYPE_PITCH2D = 0x03;

    public static final int CU_TR_ADDRESS_MODE_WRAP = 0;
    public static final int CU_TR_ADDRESS_MODE_CLAMP = 1;
    public static final int CU_TR_ADDRESS_MODE_MIRROR = 2;
    public static final int CU_TR_ADDRESS_MODE_BORDER = 3;
    public static final int CU_TR_FILTER_MODE_POINT = 0;
    public static final int CU_TR_FILTER_MODE_LINEAR = 1;

    public static final int CU_TRSF_READ_AS_INTEGER = 0x01;
    public static final int CU_TRSF_NORMALIZED_COORDINATES = 0x02;
    public static final int CU_TRSF_SRGB = 0x10;
    public static final int CU_TRSF_DISABLE_TRILINEAR_OPTIMIZATION = 0x20;
    public static final int CU_TRSF_SEAMLESS_CUBEMAP = 0x40;

    private CudaConstants() {}
}
