// A driver for tests, with an H100's limits and the host's memory. It runs no kernel. It refuses, and counts as a fault,
// each call that cuda.h forbids or that would race with work in flight.
#include <cuda.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef cuEventElapsedTime
#define REQUIRE(holds) do { if (!(holds)) return fault(__func__, #holds); } while (0)
#define IN_CONTEXT do { REQUIRE(depth == 1 && retained > 0); if (sticky) return sticky; } while (0)
#define NOT_CAPTURING do { IN_CONTEXT; REQUIRE(!capturing); } while (0)
#define IN_STREAM(stream) do { IN_CONTEXT; REQUIRE(find(stream, STREAM)); busy = 1; } while (0)
#define TAKE(handle, kind) Object *o = find(handle, kind); REQUIRE(o)

typedef enum { MEMORY, PINNED, REGISTERED, ARRAY, LEVEL, MIPMAP, TEXTURE, SURFACE, STREAM, EVENT, LINK, MODULE } Kind;
typedef struct Object {
    struct Object *next, *over, *levels[17];
    Kind kind;
    char *data;
    size_t bytes, readers, waitsBefore;
    double time;
    CUDA_ARRAY3D_DESCRIPTOR array;
    CUDA_RESOURCE_DESC resource;
    CUDA_TEXTURE_DESC texture;
} Object;

// Tests read and set these.
long version = 13000, initStatus, gpus = 1, capacity = 1L << 36, faults, objects, retained, registered;
long calls, launches, compilations, copies, threads, modules, waits, major = 9;
// With a watchdog, a launch of over 2 s ends the context. So does any launch once there is an error to give.
long watchdog, nanosPerThread, launchError, takesMargins = 1;

static __thread int depth;
static Object *live;
static long used, busy, capturing, context, sticky;
static double now;

static CUresult fault(const char *function, const char *condition) {
    fprintf(stderr, "%s needs %s\n", function, condition);
    return faults++, CUDA_ERROR_INVALID_VALUE;
}
static Object *make(Kind kind, size_t bytes) {
    Object *o = calloc(1, sizeof *o);
    *o = (Object){.next = live, .kind = kind, .bytes = bytes};
    if (bytes && kind != REGISTERED) o->data = memset(aligned_alloc(512, (bytes + 511) & ~511L), 0xCD, bytes);
    if (kind == MEMORY || kind == ARRAY || kind == LEVEL) used += bytes;
    return objects++, live = o;
}
static Object *find(const void *handle, Kind kind) {
    for (Object *o = live; o; o = o->next) if (o == handle && o->kind == kind) return o;
    return NULL;
}
static Object *holding(const void *start, size_t bytes, Kind kind) {
    for (Object *o = live; o; o = o->next)
        if (o->kind == kind && o->data <= (char *)start && (char *)start + bytes <= o->data + o->bytes) return o;
    return NULL;
}
static CUresult drop(Object *o) {
    NOT_CAPTURING;
    REQUIRE(o && !o->readers && (!busy || o->kind == LINK));
    Object **link = &live;
    while (*link != o) link = &(*link)->next;
    *link = o->next;
    if (o->kind == MEMORY || o->kind == ARRAY || o->kind == LEVEL) used -= o->bytes;
    if (o->kind != REGISTERED) free(o->data);
    if (o->over) o->over->readers--;
    return free(o), objects--, CUDA_SUCCESS;
}
static CUresult dropAt(const void *start, Kind kind) {
    Object *o = holding(start, 1, kind);
    REQUIRE(o && o->data == start);
    return drop(o);
}
static size_t atLeastOne(size_t n) { return n ? n : 1; }
static size_t texelBytes(CUarray_format format, unsigned channels) {
    int bytes = format == CU_AD_FORMAT_HALF ? 2 : format == CU_AD_FORMAT_FLOAT ? 4 : 1 << ((format & 8 ? format - 7 : format) - 1);
    return channels == 1 || channels == 2 || channels == 4 ? bytes * channels : 0;
}

CUresult cuInit(unsigned flags) { REQUIRE(flags == 0); return initStatus; }
CUresult cuDriverGetVersion(int *out) { return *out = version, 0; }
CUresult cuGetErrorName(CUresult e, const char **out) { return *out = e == CUDA_ERROR_NO_DEVICE ? "CUDA_ERROR_NO_DEVICE" : NULL, !*out; }
CUresult cuGetErrorString(CUresult e, const char **out) { return *out = e == CUDA_ERROR_NO_DEVICE ? "none is detected" : NULL, !*out; }
CUresult cuDeviceGetCount(int *out) { return *out = gpus, 0; }
CUresult cuDeviceGet(CUdevice *out, int number) { REQUIRE(number < gpus); return *out = number, 0; }
CUresult cuDeviceGetName(char *out, int length, CUdevice d) { return snprintf(out, length, "Fake %d", d), 0; }
CUresult cuDeviceTotalMem(size_t *out, CUdevice d) { return *out = capacity, 0; }
CUresult cuDeviceGetAttribute(int *out, CUdevice_attribute attribute, CUdevice d) {
#define IS(name, value) case CU_DEVICE_ATTRIBUTE_##name: return *out = value, 0;
#define MOST(name, value) IS(MAXIMUM_TEXTURE##name, value)
    switch (attribute) {
        IS(COMPUTE_CAPABILITY_MAJOR, major) IS(KERNEL_EXEC_TIMEOUT, watchdog) IS(COMPUTE_CAPABILITY_MINOR, 0) IS(MULTIPROCESSOR_COUNT, 132) IS(MAX_PITCH, INT32_MAX)
        IS(MAX_GRID_DIM_X, INT32_MAX) IS(MAX_GRID_DIM_Y, 65535) IS(MAX_GRID_DIM_Z, 65535) IS(TEXTURE_ALIGNMENT, 512)
        IS(TEXTURE_PITCH_ALIGNMENT, 32) MOST(1D_WIDTH, 131072) MOST(1D_LINEAR_WIDTH, 1 << 28) MOST(2D_WIDTH, 131072)
        MOST(2D_HEIGHT, 65536) MOST(2D_LINEAR_WIDTH, 131072) MOST(2D_LINEAR_HEIGHT, 65000) MOST(2D_LINEAR_PITCH, 2097120)
        MOST(3D_WIDTH, 16384) MOST(3D_HEIGHT, 16384) MOST(3D_DEPTH, 16384) MOST(1D_LAYERED_LAYERS, 2048)
        MOST(2D_LAYERED_LAYERS, 2048) MOST(CUBEMAP_LAYERED_LAYERS, 2046)
        default: return *out = 32768, 0;
    }
}

CUresult cuDevicePrimaryCtxRetain(CUcontext *out, CUdevice d) { return retained++, *out = (CUcontext)&context, 0; }
CUresult cuDevicePrimaryCtxRelease(CUdevice d) {
    REQUIRE(retained > 0);
    // Nothing can be freed in a context that has ended, so it all goes with the context.
    if (--retained == 0 && sticky) live = NULL, objects = modules = registered = used = busy = sticky = 0;
    return 0;
}
CUresult cuCtxCreate_v2(CUcontext *out, unsigned flags, CUdevice d) { return depth++, cuDevicePrimaryCtxRetain(out, d); }
CUresult cuCtxDestroy(CUcontext c) { return cuDevicePrimaryCtxRelease(0); }
CUresult cuCtxPushCurrent(CUcontext c) { REQUIRE(c == (CUcontext)&context && depth == 0); return calls++, depth++, 0; }
CUresult cuCtxPopCurrent(CUcontext *out) { REQUIRE(depth == 1); return depth--, *out = (CUcontext)&context, 0; }
CUresult cuCtxGetCurrent(CUcontext *out) { return *out = depth ? (CUcontext)&context : 0, 0; }
CUresult cuCtxGetDevice(CUdevice *out) { IN_CONTEXT; return *out = 0, 0; }

CUresult cuStreamCreate(CUstream *out, unsigned flags) { NOT_CAPTURING; return *out = (CUstream)make(STREAM, 0), 0; }
CUresult cuStreamDestroy(CUstream s) { return drop(find(s, STREAM)); }
CUresult cuStreamSynchronize(CUstream s) { NOT_CAPTURING; REQUIRE(find(s, STREAM)); return waits++, busy = 0; }
CUresult cuStreamIsCapturing(CUstream s, CUstreamCaptureStatus *out) { IN_CONTEXT; REQUIRE(find(s, STREAM)); return *out = capturing, 0; }
CUresult cuStreamBeginCapture(CUstream s, CUstreamCaptureMode mode) { NOT_CAPTURING; return capturing = 1, 0; }
CUresult cuStreamEndCapture(CUstream s, CUgraph *out) { REQUIRE(capturing); return capturing = 0; }
CUresult cuGraphInstantiateWithFlags(CUgraphExec *out, CUgraph graph, unsigned long long flags) { return 0; }
CUresult cuGraphLaunch(CUgraphExec graph, CUstream s) { IN_STREAM(s); return 0; }
CUresult cuEventCreate(CUevent *out, unsigned flags) { NOT_CAPTURING; return *out = (CUevent)make(EVENT, 0), 0; }
CUresult cuEventDestroy(CUevent e) { return drop(find(e, EVENT)); }
CUresult cuEventRecord(CUevent e, CUstream s) { NOT_CAPTURING; IN_STREAM(s); TAKE(e, EVENT); return o->time = now, o->waitsBefore = waits, 0; }
CUresult cuEventQuery(CUevent e) { NOT_CAPTURING; TAKE(e, EVENT); return o->waitsBefore == waits ? CUDA_ERROR_NOT_READY : 0; }
CUresult cuEventElapsedTime(float *out, CUevent start, CUevent end) {
    NOT_CAPTURING; TAKE(end, EVENT); REQUIRE(find(start, EVENT) && o->waitsBefore < waits);
    return *out = o->time - ((Object *)start)->time, 0;
}

CUresult cuMemAlloc(CUdeviceptr *out, size_t bytes) {
    NOT_CAPTURING; REQUIRE(bytes > 0);
    return used + bytes > capacity ? CUDA_ERROR_OUT_OF_MEMORY : (*out = (CUdeviceptr)make(MEMORY, bytes)->data, 0);
}
CUresult cuMemFree(CUdeviceptr p) { return dropAt((void *)p, MEMORY); }
CUresult cuMemGetInfo(size_t *free, size_t *total) { IN_CONTEXT; return *free = capacity - used, *total = capacity, 0; }
CUresult cuMemHostAlloc(void **out, size_t bytes, unsigned flags) { NOT_CAPTURING; return *out = make(PINNED, bytes)->data, 0; }
CUresult cuMemFreeHost(void *p) { return dropAt(p, PINNED); }
CUresult cuMemHostRegister(void *p, size_t bytes, unsigned flags) {
    NOT_CAPTURING;
    return holding(p, 1, REGISTERED) ? CUDA_ERROR_HOST_MEMORY_ALREADY_REGISTERED : (make(REGISTERED, bytes)->data = p, registered++, 0);
}
CUresult cuMemHostUnregister(void *p) { return registered--, dropAt(p, REGISTERED); }

#define ON_DEVICE(p, bytes) REQUIRE(bytes > 0 && holding((void *)(p), bytes, MEMORY))
#define ON_HOST(p) REQUIRE(!holding(p, 1, MEMORY))
CUresult cuMemsetD8Async(CUdeviceptr p, unsigned char value, size_t n, CUstream s) { IN_STREAM(s); ON_DEVICE(p, n); return memset((void *)p, value, n), 0; }
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t n, CUstream s) { IN_STREAM(s); ON_DEVICE(to, n); ON_HOST(from); return memcpy((void *)to, from, n), 0; }
CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t n, CUstream s) { IN_STREAM(s); ON_DEVICE(from, n); ON_HOST(to); return memcpy(to, (void *)from, n), 0; }
CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t n, CUstream s) { IN_STREAM(s); ON_DEVICE(to, n); ON_DEVICE(from, n); return copies++, memcpy((void *)to, (void *)from, n), 0; }
CUresult cuMemcpy3DAsync(const CUDA_MEMCPY3D *c, CUstream s) {
    IN_STREAM(s);
    struct { CUmemorytype type; char *start; size_t pitch, height; } ends[] = {
        {c->srcMemoryType, c->srcMemoryType == CU_MEMORYTYPE_HOST ? (char *)c->srcHost : (char *)c->srcDevice, c->srcPitch, c->srcHeight},
        {c->dstMemoryType, c->dstMemoryType == CU_MEMORYTYPE_HOST ? c->dstHost : (char *)c->dstDevice, c->dstPitch, c->dstHeight}};
    REQUIRE(c->WidthInBytes && c->Height && c->Depth && !c->reserved0 && !c->reserved1);
    if (c->dstMemoryType == CU_MEMORYTYPE_ARRAY) {
        Object *o = find(c->dstArray, ARRAY) ?: find(c->dstArray, LEVEL);
        REQUIRE(o && c->Height == atLeastOne(o->array.Height) && c->Depth == atLeastOne(o->array.Depth));
        REQUIRE(c->WidthInBytes * c->Height * c->Depth == o->bytes);
        ends[1].start = o->data, ends[1].pitch = c->WidthInBytes, ends[1].height = c->Height, copies++;
    }
    for (int i = 0; i < 2; i++) {
        REQUIRE(ends[i].type && ends[i].pitch >= c->WidthInBytes && ends[i].pitch <= INT32_MAX && ends[i].height >= c->Height);
        size_t span = ((c->Depth - 1) * ends[i].height + c->Height - 1) * ends[i].pitch + c->WidthInBytes;
        if (ends[i].type == CU_MEMORYTYPE_DEVICE) ON_DEVICE(ends[i].start, span); else ON_HOST(ends[i].start);
    }
    for (size_t z = 0; z < c->Depth; z++)
        for (size_t y = 0; y < c->Height; y++)
            memcpy(ends[1].start + (z * ends[1].height + y) * ends[1].pitch, ends[0].start + (z * ends[0].height + y) * ends[0].pitch, c->WidthInBytes);
    return 0;
}

static CUresult makeArray(Object **out, CUDA_ARRAY3D_DESCRIPTOR d, Kind kind) {
    NOT_CAPTURING;
    int layered = d.Flags & CUDA_ARRAY3D_LAYERED;
    size_t bytes = texelBytes(d.Format, d.NumChannels) * d.Width * atLeastOne(d.Height) * atLeastOne(d.Depth);
    REQUIRE(bytes && (layered ? d.Depth : d.Height || !d.Depth));
    REQUIRE(!(d.Flags & CUDA_ARRAY3D_CUBEMAP) || (d.Width == d.Height && (layered ? d.Depth % 6 == 0 : d.Depth == 6)));
    REQUIRE(!(d.Flags & CUDA_ARRAY3D_TEXTURE_GATHER) || (d.Height && !d.Depth));
    return used + bytes > capacity ? CUDA_ERROR_OUT_OF_MEMORY : ((*out = make(kind, bytes))->array = d, 0);
}
CUresult cuArray3DCreate(CUarray *out, const CUDA_ARRAY3D_DESCRIPTOR *d) { return makeArray((Object **)out, *d, ARRAY); }
CUresult cuArrayDestroy(CUarray a) { return drop(find(a, ARRAY)); }
CUresult cuMipmappedArrayCreate(CUmipmappedArray *out, const CUDA_ARRAY3D_DESCRIPTOR *finest, unsigned levels) {
    REQUIRE(levels > 0 && levels < 17);
    Object *o = make(MIPMAP, 0);
    CUDA_ARRAY3D_DESCRIPTOR d = o->array = *finest;
    for (unsigned i = 0; i < levels; i++) {
        REQUIRE(makeArray(&o->levels[i], d, LEVEL) == CUDA_SUCCESS);
        d.Width -= d.Width > 1 ? (d.Width + 1) / 2 : 0;
        d.Height -= d.Height > 1 ? (d.Height + 1) / 2 : 0;
        d.Depth -= d.Depth > 1 && !d.Flags ? (d.Depth + 1) / 2 : 0;
    }
    return *out = (CUmipmappedArray)o, 0;
}
CUresult cuMipmappedArrayGetLevel(CUarray *out, CUmipmappedArray m, unsigned i) { IN_CONTEXT; TAKE(m, MIPMAP); REQUIRE(o->levels[i]); return *out = (CUarray)o->levels[i], 0; }
CUresult cuMipmappedArrayDestroy(CUmipmappedArray m) {
    TAKE(m, MIPMAP);
    for (Object **level = o->levels; *level; level++) drop(*level);
    return drop(o);
}

CUresult cuTexObjectCreate(CUtexObject *out, const CUDA_RESOURCE_DESC *r, const CUDA_TEXTURE_DESC *t, const CUDA_RESOURCE_VIEW_DESC *view) {
    NOT_CAPTURING;
    Object *over = r->resType == CU_RESOURCE_TYPE_ARRAY ? find(r->res.array.hArray, ARRAY) : find(r->res.mipmap.hMipmappedArray, MIPMAP);
    if (r->resType == CU_RESOURCE_TYPE_LINEAR) {
        REQUIRE(r->res.linear.devPtr % 512 == 0 && r->res.linear.sizeInBytes >= texelBytes(r->res.linear.format, r->res.linear.numChannels));
        over = holding((void *)r->res.linear.devPtr, r->res.linear.sizeInBytes, MEMORY);
    } else if (r->resType == CU_RESOURCE_TYPE_PITCH2D) {
        __auto_type p = r->res.pitch2D;
        REQUIRE(p.devPtr % 512 == 0 && p.pitchInBytes % 32 == 0 && p.pitchInBytes <= 2097120 && p.height <= 65000);
        long margin = (long)(p.width * texelBytes(p.format, p.numChannels) - p.pitchInBytes);
        REQUIRE(p.width && p.height && margin < 512);
        if (margin > 0 && !takesMargins) return CUDA_ERROR_INVALID_VALUE;
        over = holding((void *)p.devPtr, p.pitchInBytes * p.height + (margin > 0 ? margin : 0), MEMORY);
    }
    REQUIRE(over && !r->flags && !view && (!(t->flags & CU_TRSF_SEAMLESS_CUBEMAP) || over->array.Flags & CUDA_ARRAY3D_CUBEMAP));
    REQUIRE(version >= 11060 || !(t->flags & CU_TRSF_SEAMLESS_CUBEMAP));
    Object *o = make(TEXTURE, 0);
    o->over = over, o->resource = *r, o->texture = *t, over->readers++;
    return *out = (CUtexObject)o, 0;
}
CUresult cuTexObjectDestroy(CUtexObject t) { return drop(find((void *)t, TEXTURE)); }
CUresult cuSurfObjectCreate(CUsurfObject *out, const CUDA_RESOURCE_DESC *r) {
    NOT_CAPTURING; TAKE(r->res.array.hArray, ARRAY);
    REQUIRE(r->resType == CU_RESOURCE_TYPE_ARRAY && o->array.Flags & CUDA_ARRAY3D_SURFACE_LDST);
    return make(SURFACE, 0)->over = o, o->readers++, *out = (CUsurfObject)live, 0;
}
CUresult cuSurfObjectDestroy(CUsurfObject s) { return drop(find((void *)s, SURFACE)); }

// A cubin here is the PTX itself.
CUresult cuLinkCreate(unsigned count, CUjit_option *options, void **values, CUlinkState *out) {
    NOT_CAPTURING; REQUIRE(count == 2 && options[0] == CU_JIT_ERROR_LOG_BUFFER && options[1] == CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
    return memset(values[0], 0, (size_t)values[1]), *out = (CUlinkState)make(LINK, 0), 0;
}
CUresult cuLinkAddData(CUlinkState l, CUjitInputType type, void *data, size_t bytes, const char *name, unsigned count, CUjit_option *options, void **values) {
    IN_CONTEXT; TAKE(l, LINK); REQUIRE(type == CU_JIT_INPUT_PTX && bytes == strlen(data) + 1 && *name && !count && !options && !values);
    return o->data = strdup(data), o->bytes = bytes, compilations++, 0;
}
CUresult cuLinkComplete(CUlinkState l, void **out, size_t *bytes) { IN_CONTEXT; TAKE(l, LINK); return *out = o->data, *bytes = o->bytes, 0; }
CUresult cuLinkDestroy(CUlinkState l) { return drop(find(l, LINK)); }
CUresult cuModuleLoadData(CUmodule *out, const void *image) {
    NOT_CAPTURING; REQUIRE(strstr(image, ".version") == image);
    return modules++, strcpy(make(MODULE, strlen(image) + 1)->data, image), *out = (CUmodule)live, 0;
}
CUresult cuModuleUnload(CUmodule m) { return modules--, drop(find(m, MODULE)); }
CUresult cuModuleGetFunction(CUfunction *out, CUmodule m, const char *name) { IN_CONTEXT; TAKE(m, MODULE); REQUIRE(strstr(o->data, name)); return *out = (CUfunction)o, 0; }

// A launch takes 1 ms in blocks that are 8 wide, and 2 ms in others, besides the time of its threads.
CUresult cuLaunchKernel(CUfunction f, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by, unsigned bz, unsigned shared, CUstream s, void **parameters, void **extra) {
    IN_STREAM(s);
    REQUIRE(find(f, MODULE) && parameters && parameters[0] && !extra && !shared);
    REQUIRE(gx && gy && gz && gx <= INT32_MAX && gy <= 65535 && gz <= 65535 && bx && by && bz && bx * by * bz <= 1024 && bz <= 64);
    long count = (long)gx * gy * gz * bx * by * bz;
    double milliseconds = (bx == 8 ? 1 : 2) + count * 1e-6 * nanosPerThread;
    launches++, threads += count, now += milliseconds;
    sticky = watchdog && milliseconds > 2000 ? CUDA_ERROR_LAUNCH_TIMEOUT : launchError;
    return 0;
}
