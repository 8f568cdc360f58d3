package dev.texel.device.opencl;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;

/**
 * The functions of OpenCL 1.2 that are used: each one's name, its place in a driver's dispatch table, and its type.
 * In a type, the result comes before the colon; {@code p} is a pointer or handle, {@code i} 32 bits and {@code l} 64.
 */
enum OpenClFunction {
    GET_PLATFORM_IDS("clGetPlatformIDs", 0, "i:ipp"),
    GET_PLATFORM_INFO("clGetPlatformInfo", 1, "i:pilpp"),
    GET_DEVICE_IDS("clGetDeviceIDs", 2, "i:plipp"),
    GET_DEVICE_INFO("clGetDeviceInfo", 3, "i:pilpp"),
    CREATE_CONTEXT("clCreateContext", 4, "p:pipppp"),
    RETAIN_CONTEXT("clRetainContext", 6, "i:p"),
    RELEASE_CONTEXT("clReleaseContext", 7, "i:p"),
    GET_CONTEXT_INFO("clGetContextInfo", 8, "i:pilpp"),
    CREATE_COMMAND_QUEUE("clCreateCommandQueue", 9, "p:pplp"),
    RELEASE_COMMAND_QUEUE("clReleaseCommandQueue", 11, "i:p"),
    CREATE_BUFFER("clCreateBuffer", 14, "p:pllpp"),
    RETAIN_MEM_OBJECT("clRetainMemObject", 17, "i:p"),
    RELEASE_MEM_OBJECT("clReleaseMemObject", 18, "i:p"),
    GET_SUPPORTED_IMAGE_FORMATS("clGetSupportedImageFormats", 19, "i:pliipp"),
    GET_MEM_OBJECT_INFO("clGetMemObjectInfo", 20, "i:pilpp"),
    CREATE_SAMPLER("clCreateSampler", 22, "p:piiip"),
    RELEASE_SAMPLER("clReleaseSampler", 24, "i:p"),
    CREATE_PROGRAM_WITH_SOURCE("clCreateProgramWithSource", 26, "p:pippp"),
    CREATE_PROGRAM_WITH_BINARY("clCreateProgramWithBinary", 27, "p:pippppp"),
    RELEASE_PROGRAM("clReleaseProgram", 29, "i:p"),
    BUILD_PROGRAM("clBuildProgram", 30, "i:pipppp"),
    GET_PROGRAM_INFO("clGetProgramInfo", 32, "i:pilpp"),
    GET_PROGRAM_BUILD_INFO("clGetProgramBuildInfo", 33, "i:ppilpp"),
    CREATE_KERNEL("clCreateKernel", 34, "p:ppp"),
    RELEASE_KERNEL("clReleaseKernel", 37, "i:p"),
    SET_KERNEL_ARG("clSetKernelArg", 38, "i:pilp"),
    GET_KERNEL_WORK_GROUP_INFO("clGetKernelWorkGroupInfo", 40, "i:ppilpp"),
    RELEASE_EVENT("clReleaseEvent", 44, "i:p"),
    GET_EVENT_PROFILING_INFO("clGetEventProfilingInfo", 45, "i:pilpp"),
    FLUSH("clFlush", 46, "i:p"),
    FINISH("clFinish", 47, "i:p"),
    ENQUEUE_READ_BUFFER("clEnqueueReadBuffer", 48, "i:ppillpipp"),
    ENQUEUE_WRITE_BUFFER("clEnqueueWriteBuffer", 49, "i:ppillpipp"),
    ENQUEUE_COPY_BUFFER("clEnqueueCopyBuffer", 50, "i:ppplllipp"),
    ENQUEUE_COPY_BUFFER_TO_IMAGE("clEnqueueCopyBufferToImage", 55, "i:ppplppipp"),
    ENQUEUE_ND_RANGE_KERNEL("clEnqueueNDRangeKernel", 59, "i:ppipppipp"),
    ENQUEUE_WRITE_BUFFER_RECT("clEnqueueWriteBufferRect", 87, "i:ppipppllllpipp"),
    CREATE_IMAGE("clCreateImage", 96, "p:plpppp"),
    ENQUEUE_FILL_BUFFER("clEnqueueFillBuffer", 102, "i:ppplllipp");

    final String symbol;
    final int slot;
    private final String letters;

    OpenClFunction(String symbol, int slot, String letters) {
        this.symbol = symbol;
        this.slot = slot;
        this.letters = letters;
    }

    FunctionDescriptor type() {
        return FunctionDescriptor.of(
                layout(letters.charAt(0)),
                letters.substring(2).chars().mapToObj(OpenClFunction::layout).toArray(MemoryLayout[]::new));
    }

    private static MemoryLayout layout(int letter) {
        return letter == 'p' ? ADDRESS : letter == 'l' ? JAVA_LONG : JAVA_INT;
    }
}
