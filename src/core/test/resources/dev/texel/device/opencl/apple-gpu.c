// Wraps the OpenCL loader, so that a device passes for one of Apple's GPUs, whose context a test can end.
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <string.h>

#define REAL(function) ((__typeof__(function) *)dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #function))

// Tests read and set these.
long launches, launchStatus, finishStatus, nanosPerTick = 1;

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void *value, size_t *bytes) {
    cl_int status = REAL(clGetPlatformInfo)(platform, name, room, value, bytes);
    if (name == CL_PLATFORM_NAME && value) strncpy(value, "Apple", room);
    return status;
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void *value, size_t *bytes) {
    cl_int status = REAL(clGetDeviceInfo)(device, name, room, value, bytes);
    if (name == CL_DEVICE_TYPE && value) *(cl_device_type *)value = CL_DEVICE_TYPE_GPU;
    return status;
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t room, void *value, size_t *bytes) {
    cl_int status = REAL(clGetEventProfilingInfo)(event, name, room, value, bytes);
    if (value) *(cl_ulong *)value /= nanosPerTick;
    return status;
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t *offset,
        const size_t *size, const size_t *group, cl_uint waits, const cl_event *events, cl_event *event) {
    launches++;
    return launchStatus ?: REAL(clEnqueueNDRangeKernel)(queue, kernel, axes, offset, size, group, waits, events, event);
}

cl_int clFinish(cl_command_queue queue) {
    cl_int status = REAL(clFinish)(queue);
    return finishStatus ?: status;
}
