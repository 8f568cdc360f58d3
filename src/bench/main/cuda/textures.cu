// Hand-written CUDA with texture objects. "cuda-textbook" is one pixel a thread; "cuda-tuned" is the best of a search;
// "cuda-retuned" adds to that search the larger blocks that Texel tries.
#include "texture.cuh"

__device__ unsigned char toByte(float f) { return __float2int_rn(f * 255); }
template <class T> __device__ T fetch(cudaTextureObject_t t, float u, float v);
template <> __device__ float fetch(cudaTextureObject_t t, float u, float v) { return tex2D<float>(t, u, v); }
template <> __device__ unsigned char fetch(cudaTextureObject_t t, float u, float v) { return toByte(tex2D<float>(t, u, v)); }
template <> __device__ uchar4 fetch(cudaTextureObject_t t, float u, float v) {
  float4 c = tex2D<float4>(t, u, v);
  return make_uchar4(toByte(c.x), toByte(c.y), toByte(c.z), toByte(c.w));
}

template <class T, int X> struct alignas(sizeof(T) * X) Pack { T v[X]; };

template <class T, int X, int Y> __global__ void rotate(cudaTextureObject_t t, T* out, int n, float c, float s) {
  int x = (blockIdx.x * blockDim.x + threadIdx.x) * X, y0 = (blockIdx.y * blockDim.y + threadIdx.y) * Y;
  Pack<T, X> p[Y];
#pragma unroll
  for (int j = 0; j < Y; j++)
#pragma unroll
    for (int i = 0; i < X; i++) {
      float dx = x + i + .5f - n / 2, dy = y0 + j + .5f - n / 2;
      p[j].v[i] = fetch<T>(t, dx * c - dy * s + n / 2, dy * c + dx * s + n / 2);
    }
#pragma unroll
  for (int j = 0; j < Y; j++) *(Pack<T, X>*)(out + (size_t)(y0 + j) * n + x) = p[j];
}

__global__ void rotateWithLoads(const float* __restrict__ in, float* out, int n, float c, float s) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float dx = x + .5f - n / 2, dy = y + .5f - n / 2;
  float u = dx * c - dy * s + n / 2 - .5f, v = dy * c + dx * s + n / 2 - .5f;
  int i = floorf(u), j = floorf(v);
  float a = u - i, b = v - j;
  auto at = [&](int p, int q) { return (unsigned)p < n && (unsigned)q < n ? in[(size_t)q * n + p] : 0.f; };
  out[(size_t)y * n + x] = (1 - b) * ((1 - a) * at(i, j) + a * at(i + 1, j)) + b * ((1 - a) * at(i, j + 1) + a * at(i + 1, j + 1));
}

template <class T, int X, int Y> float rotation(cudaTextureObject_t t, void* out, int n, dim3 block) {
  return deviceMs([&] { rotate<T, X, Y><<<dim3(n / X / block.x, n / Y / block.y), block>>>(t, (T*)out, n, .8660254f, .5f); });
}

template <class T> void rotations(const char* work, void* in, void* out, int n, bool scaled) {
  if (!wanted(work)) return;
  float textbook = 1e9, tuned = 1e9, retuned = 1e9;
  for (auto resource : {array<T>(in, n, n), pitched<T>(in, n, n)}) {
    auto t = texture(resource, true, scaled);
    textbook = std::min(textbook, rotation<T, 1, 1>(t, out, n, dim3(16, 16)));
    for (dim3 b : {dim3(32, 4), dim3(16, 16), dim3(16, 8), dim3(8, 16), dim3(8, 32), dim3(4, 32)})
      tuned = std::min({tuned, rotation<T, 1, 4>(t, out, n, b), rotation<T, 1, 8>(t, out, n, b), rotation<T, 2, 2>(t, out, n, b),
                        rotation<T, 2, 4>(t, out, n, b), rotation<T, 4, 1>(t, out, n, b), rotation<T, 4, 2>(t, out, n, b),
                        rotation<T, 4, 4>(t, out, n, b)});
    for (dim3 b : {dim3(32, 8), dim3(32, 16), dim3(16, 32)})
      retuned = std::min({retuned, tuned, rotation<T, 2, 2>(t, out, n, b), rotation<T, 2, 4>(t, out, n, b),
                          rotation<T, 2, 8>(t, out, n, b), rotation<T, 4, 4>(t, out, n, b)});
  }
  report(work, "cuda-textbook", textbook);
  report(work, "cuda-tuned", tuned);
  report(work, "cuda-retuned", retuned);
}

__global__ void transpose(cudaTextureObject_t t, unsigned char* out, int w, int h) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  if (x < w && y < h) out[(size_t)x * h + y] = tex2D<unsigned char>(t, x, y);
}

__global__ void transposeByGathers(cudaTextureObject_t t, unsigned char* out, int h) {
  int y = (blockIdx.x * blockDim.x + threadIdx.x) * 8, x = (blockIdx.y * blockDim.y + threadIdx.y) * 2;
  Pack<unsigned char, 8> a, b;
#pragma unroll
  for (int k = 0; k < 8; k += 2) {
    uchar4 g = tex2Dgather<uchar4>(t, x + 1.f, y + k + 1.f);
    a.v[k] = g.w, a.v[k + 1] = g.x, b.v[k] = g.z, b.v[k + 1] = g.y;
  }
  *(Pack<unsigned char, 8>*)(out + (size_t)x * h + y) = a;
  *(Pack<unsigned char, 8>*)(out + (size_t)(x + 1) * h + y) = b;
}

void transposes(const char* work, void* in, unsigned char* out, int n) {
  if (!wanted(work)) return;
  auto t = texture(array<unsigned char>(in, n, n), false, false);
  report(work, "cuda-textbook", deviceMs([&] { transpose<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(t, out, n, n); }));
  report(work, "cuda-tuned", deviceMs([&] { transposeByGathers<<<dim3(n / 64, n / 64), dim3(8, 32)>>>(t, out, n); }));
}

template <int Z> __global__ void reslice(cudaTextureObject_t t, float* out, int n) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  int z0 = (blockIdx.z * blockDim.z + threadIdx.z) * Z;
#pragma unroll
  for (int z = z0; z < z0 + Z; z++) {
    float a = x + .5f - n / 2, b = y + .5f - n / 2, c = z + .5f - n / 2, h = n / 2;
    out[((size_t)z * n + y) * n + x] =
        tex3D<float>(t, .866f * a - .5f * b + h, .47f * a + .814f * b - .342f * c + h, .171f * a + .296f * b + .94f * c + h);
  }
}

void reslices(const char* work, float* in, float* out) {
  if (!wanted(work)) return;
  auto t = texture(array<float>(in, 512, 512, 512), true, false);
  report(work, "cuda-textbook", deviceMs([&] { reslice<1><<<dim3(32, 32, 512), dim3(16, 16)>>>(t, out, 512); }));
  report(work, "cuda-tuned", deviceMs([&] { reslice<4><<<dim3(32, 64, 64), dim3(16, 8, 2)>>>(t, out, 512); }));
}

__constant__ float2 angles[1024];

template <bool Textured> __global__ void backproject(cudaTextureObject_t t, const float* __restrict__ rows, float* out, int n) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y;
  float dx = x + .5f - n / 2, dy = y + .5f - n / 2, sum = 0;
#pragma unroll 8
  for (int a = 0; a < 1024; a++) {
    float u = dx * angles[a].x + dy * angles[a].y + n / 2;
    if (Textured) {
      sum += tex2D<float>(t, u, a + .5f);
    } else {
      int i = floorf(u - .5f);
      float f = u - .5f - i;
      if ((unsigned)i < n - 1) sum += (1 - f) * rows[a * n + i] + f * rows[a * n + i + 1];
    }
  }
  out[y * n + x] = sum;
}

void backprojections(const char* work, float* in, float* out) {
  if (!wanted(work)) return;
  std::vector<float2> directions;
  for (int a = 0; a < 1024; a++) directions.push_back({cosf(a * 3.14159265f / 1024), sinf(a * 3.14159265f / 1024)});
  CHECK(cudaMemcpyToSymbol(angles, directions.data(), sizeof(angles)));
  auto t = texture(array<float>(in, 2048, 1024), true, false);
  report(work, "cuda-textbook", deviceMs([&] { backproject<true><<<dim3(128, 128), dim3(16, 16)>>>(t, in, out, 2048); }));
  report(work, "cuda-loads", deviceMs([&] { backproject<false><<<dim3(128, 128), dim3(16, 16)>>>(t, in, out, 2048); }));
}

int main(int count, char** arguments) {
  works.assign(arguments + 1, arguments + count);
  const int n = 8192;
  float *floats = noise<float>(1 << 27), *out = noise<float>(1 << 27);
  unsigned* words = noise<unsigned>(1 << 27);
  if (wanted("rotate-f32-8192")) {
    report("rotate-f32-8192", "copy", deviceMs([&] { cudaMemcpyAsync(out, floats, 4ul * n * n, cudaMemcpyDeviceToDevice); }));
    report("rotate-f32-8192", "cuda-loads",
           deviceMs([&] { rotateWithLoads<<<dim3(n / 16, n / 16), dim3(16, 16)>>>(floats, out, n, .8660254f, .5f); }));
  }
  rotations<float>("rotate-f32-8192", floats, out, n, false);
  rotations<uchar4>("rotate-rgba8-8192", words, out, n, true);
  rotations<unsigned char>("rotate-grey8-16384", words, out, 2 * n, true);
  transposes("transpose-grey8-16384", words, (unsigned char*)out, 2 * n);
  reslices("affine-f32-512", floats, out);
  backprojections("backproject-2048", floats, out);
}
