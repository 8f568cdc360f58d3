package dev.texel.device.opencl;

import static java.lang.foreign.MemoryLayout.paddingLayout;
import static java.lang.foreign.MemoryLayout.structLayout;
import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemoryLayout.PathElement;
import java.lang.foreign.StructLayout;

/**
 * OpenCL's constants and structs, by their names less the prefix {@code CL_}. A test compares them with the headers.
 */
final class Cl {
    static final int FALSE = 0;
    static final int TRUE = 1;

    static final int PLATFORM_NAME = 0x0902;
    static final int CONTEXT_DEVICES = 0x1081;
    static final int CONTEXT_PLATFORM = 0x1084;

    static final long DEVICE_TYPE_CPU = 1 << 1;
    static final long DEVICE_TYPE_GPU = 1 << 2;
    static final long DEVICE_TYPE_ACCELERATOR = 1 << 3;

    static final int DEVICE_TYPE = 0x1000;
    static final int DEVICE_VENDOR_ID = 0x1001;
    static final int DEVICE_MAX_COMPUTE_UNITS = 0x1002;
    static final int DEVICE_MAX_WORK_GROUP_SIZE = 0x1004;
    static final int DEVICE_MAX_WORK_ITEM_SIZES = 0x1005;
    static final int DEVICE_MAX_READ_IMAGE_ARGS = 0x100E;
    static final int DEVICE_MAX_MEM_ALLOC_SIZE = 0x1010;
    static final int DEVICE_IMAGE2D_MAX_WIDTH = 0x1011;
    static final int DEVICE_IMAGE2D_MAX_HEIGHT = 0x1012;
    static final int DEVICE_IMAGE3D_MAX_WIDTH = 0x1013;
    static final int DEVICE_IMAGE3D_MAX_HEIGHT = 0x1014;
    static final int DEVICE_IMAGE3D_MAX_DEPTH = 0x1015;
    static final int DEVICE_IMAGE_SUPPORT = 0x1016;
    static final int DEVICE_MAX_PARAMETER_SIZE = 0x1017;
    static final int DEVICE_MAX_SAMPLERS = 0x1018;
    static final int DEVICE_SINGLE_FP_CONFIG = 0x101B;
    static final int DEVICE_GLOBAL_MEM_SIZE = 0x101F;
    static final int DEVICE_LOCAL_MEM_SIZE = 0x1023;
    static final int DEVICE_HOST_UNIFIED_MEMORY = 0x1035;
    static final int DEVICE_ENDIAN_LITTLE = 0x1026;
    static final int DEVICE_AVAILABLE = 0x1027;
    static final int DEVICE_COMPILER_AVAILABLE = 0x1028;
    static final int DEVICE_NAME = 0x102B;
    static final int DRIVER_VERSION = 0x102D;
    static final int DEVICE_PROFILE = 0x102E;
    static final int DEVICE_VERSION = 0x102F;
    static final int DEVICE_EXTENSIONS = 0x1030;
    static final int DEVICE_IMAGE_MAX_ARRAY_SIZE = 0x1041;
    static final int DEVICE_COMPUTE_CAPABILITY_MAJOR_NV = 0x4000;
    static final int DEVICE_KERNEL_EXEC_TIMEOUT_NV = 0x4005;

    static final long FP_DENORM = 1;
    static final long FP_INF_NAN = 1 << 1;
    static final long FP_ROUND_TO_NEAREST = 1 << 2;
    static final long FP_CORRECTLY_ROUNDED_DIVIDE_SQRT = 1 << 7;

    static final long QUEUE_PROFILING_ENABLE = 1 << 1;
    static final int PROFILING_COMMAND_START = 0x1282;
    static final int PROFILING_COMMAND_END = 0x1283;

    static final long MEM_READ_WRITE = 1;
    static final long MEM_READ_ONLY = 1 << 2;
    static final long MEM_USE_HOST_PTR = 1 << 3;
    static final long MEM_COPY_HOST_PTR = 1 << 5;
    static final int MEM_SIZE = 0x1102;
    static final int MEM_CONTEXT = 0x1106;
    static final int MEM_OBJECT_IMAGE2D = 0x10F1;
    static final int MEM_OBJECT_IMAGE3D = 0x10F2;
    static final int MEM_OBJECT_IMAGE2D_ARRAY = 0x10F3;

    static final int R = 0x10B0;
    static final int RG = 0x10B2;
    static final int RGBA = 0x10B5;
    static final int SNORM_INT8 = 0x10D0;
    static final int SNORM_INT16 = 0x10D1;
    static final int UNORM_INT8 = 0x10D2;
    static final int UNORM_INT16 = 0x10D3;
    static final int UNSIGNED_INT8 = 0x10DA;
    static final int UNSIGNED_INT16 = 0x10DB;
    static final int UNSIGNED_INT32 = 0x10DC;
    static final int HALF_FLOAT = 0x10DD;
    static final int FLOAT = 0x10DE;

    static final int ADDRESS_CLAMP_TO_EDGE = 0x1131;
    static final int ADDRESS_CLAMP = 0x1132;
    static final int ADDRESS_REPEAT = 0x1133;
    static final int ADDRESS_MIRRORED_REPEAT = 0x1134;
    static final int FILTER_NEAREST = 0x1140;
    static final int FILTER_LINEAR = 0x1141;

    static final int PROGRAM_DEVICES = 0x1163;
    static final int PROGRAM_BINARY_SIZES = 0x1165;
    static final int PROGRAM_BINARIES = 0x1166;
    static final int PROGRAM_BUILD_LOG = 0x1183;
    static final int KERNEL_WORK_GROUP_SIZE = 0x11B0;

    static final StructLayout IMAGE_FORMAT = structLayout(
                    JAVA_INT.withName("image_channel_order"), JAVA_INT.withName("image_channel_data_type"))
            .withName("cl_image_format");

    static final StructLayout IMAGE_DESC = structLayout(
                    JAVA_INT.withName("image_type"),
                    paddingLayout(4),
                    JAVA_LONG.withName("image_width"),
                    JAVA_LONG.withName("image_height"),
                    JAVA_LONG.withName("image_depth"),
                    JAVA_LONG.withName("image_array_size"),
                    JAVA_LONG.withName("image_row_pitch"),
                    JAVA_LONG.withName("image_slice_pitch"),
                    JAVA_INT.withName("num_mip_levels"),
                    JAVA_INT.withName("num_samples"),
                    ADDRESS.withName("buffer"))
            .withName("cl_image_desc");

    private Cl() {}

    static long offset(StructLayout struct, String field) {
        return struct.byteOffset(PathElement.groupElement(field));
    }
}
