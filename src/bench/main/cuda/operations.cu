// Some works of OperationTrials in plain CUDA.
#include <cuda_fp16.h>

#include "texture.cuh"

#define XY int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y
using Tex = cudaTextureObject_t;
constexpr int S = 8192, ENTRIES = 33;

__device__ float2 turned(int x, int y) {
  float c = (S - 1) / 2.f, u = x - c, v = y - c;
  return {c + .8660254f * u - .5f * v, c + .5f * u + .8660254f * v};
}

__device__ unsigned packed(float4 c) {
  auto b = [](float f) { return __float2uint_rn(__saturatef(f) * 255); };
  return b(c.x) | b(c.y) << 8 | b(c.z) << 16 | b(c.w) << 24;
}

__device__ void add(float4& s, float w, float4 c) { s.x += w * c.x, s.y += w * c.y, s.z += w * c.z, s.w += w * c.w; }

__global__ void rotateShorts(Tex t, short4* out) {
  XY;
  short r[4];
  for (int k = 0; k < 4; k++) {
    float2 p = turned(4 * x + k, y);
    float fx = floorf(p.x), fy = floorf(p.y), a = p.x - fx, b = p.y - fy;
    int4 g = tex2Dgather<int4>(t, fx + 1, fy + 1, 0);
    float top = g.w + a * (g.z - g.w), bottom = g.x + a * (g.y - g.x);
    r[k] = __float2int_rn(top + b * (bottom - top));
  }
  out[y * S / 4 + x] = {r[0], r[1], r[2], r[3]};
}

__global__ void rotateAlpha(Tex t, uint2* out) {
  XY;
  unsigned r[2];
  for (int k = 0; k < 2; k++) {
    float2 p = turned(2 * x + k, y);
    float fx = floorf(p.x), fy = floorf(p.y), a = p.x - fx, b = p.y - fy;
    float4 s = {};
    for (int j = 0; j < 4; j++) {
      float4 c = tex2D<float4>(t, fx + .5f + j % 2, fy + .5f + j / 2);
      add(s, (j % 2 ? a : 1 - a) * (j / 2 ? b : 1 - b) * c.w, {c.x, c.y, c.z, 1});
    }
    float back = s.w > 0 ? 1 / s.w : 0;
    r[k] = packed({s.x * back, s.y * back, s.z * back, s.w});
  }
  out[y * S / 2 + x] = {r[0], r[1]};
}

// Catmull-Rom's two middle taps have weights of one sign, so one linear fetch serves both.
__device__ void three(float p, float* at, float* w) {
  float f = floorf(p), a = p - f, w1 = 1 + a * a * (1.5f * a - 2.5f), w2 = a * (.5f + a * (2 - 1.5f * a));
  w[0] = a * (-.5f + a * (1 - .5f * a)), w[1] = w1 + w2, w[2] = a * a * (.5f * a - .5f);
  at[0] = f - .5f, at[1] = f + .5f + __fdividef(w2, w[1]), at[2] = f + 2.5f;
}

__global__ void rotateCubic(Tex t, unsigned* out) {
  XY;
  float2 p = turned(x, y);
  float u[3], v[3], wu[3], wv[3];
  three(p.x, u, wu), three(p.y, v, wv);
  float4 s = {};
  for (int j = 0; j < 9; j++) add(s, wu[j % 3] * wv[j / 3], tex2D<float4>(t, u[j % 3], v[j / 3]));
  out[y * S + x] = packed(s);
}

__global__ void halve(const uint4* in, uint2* out) {
  XY;
  uint4 a = in[2 * y * (S / 4) + x], b = in[(2 * y + 1) * (S / 4) + x];
  auto mean = [](unsigned p, unsigned q, unsigned r, unsigned s) {
    unsigned m = 0x00FF00FF, even = (p & m) + (q & m) + (r & m) + (s & m), odd = (p >> 8 & m) + (q >> 8 & m) + (r >> 8 & m) + (s >> 8 & m);
    return ((even + 0x20002) >> 2 & m) | ((odd + 0x20002) >> 2 & m) << 8;
  };
  out[y * (S / 4) + x] = {mean(a.x, a.y, b.x, b.y), mean(a.z, a.w, b.z, b.w)};
}

__global__ void grade(Tex cube, const uchar4* in, unsigned* out) {
  size_t i = blockIdx.x * 256ull + threadIdx.x;
  uchar4 c = in[i];
  float k = 32 / 255.f;
  out[i] = packed(tex3D<float4>(cube, c.x * k + .5f, c.y * k + .5f, c.z * k + .5f));
}

// The same as Noise.photograph in the benchmarks, with blotches of 256 pixels.
__global__ void paint(Tex blotches, unsigned* out) {
  XY;
  float4 c = tex2D<float4>(blotches, x / 256.f, y / 256.f);
  float grain = unit(y * S + x) / 16;
  out[y * S + x] = packed({c.x + grain, c.y + grain, c.z + grain, 1});
}

__global__ void toHalves(const float* in, __half* out) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  out[i] = in[i];
}

// Times a launch that makes a square of 8-bit colours.
template <class Launch> void measure(const char* work, const char* implementation, void* out, int side, Launch launch) {
  if (!wanted(work)) return;
  float ms = deviceMs(launch);
  report(work, implementation, ms, sample((unsigned char*)out, side * side, 4, 255));
}

void rotateIntegers(const char* work, short* out) {
  if (!wanted(work)) return;
  Tex t = texture(array<short>(image<short>(S * S, 1, 32767), S, S, 0, cudaArrayTextureGather), false, false);
  float ms = deviceMs([&] { rotateShorts<<<dim3(S / 16, S / 32), dim3(4, 32)>>>(t, (short4*)out); });
  report(work, "cuda", ms, sample(out, S * S, 1, 32767));
}

// Each pixel takes one trilinear fetch, from a table of float32 or of float16.
void lookUp(const char* work, void* in, unsigned* out) {
  const int n = ENTRIES;
  float* floats = image<float>(n * n * n, 4);
  __half* halves;
  CHECK(cudaMalloc(&halves, 4 * n * n * n * sizeof(__half)));
  toHalves<<<n * n, 4 * n>>>(floats, halves);
  Tex wide = texture(array<float4>(floats, n, n, n), true, false, cudaAddressModeClamp);
  Tex narrow = texture(array<ushort4>(halves, n, n, n, 0, cudaCreateChannelDescHalf4()), true, false, cudaAddressModeClamp);
  measure(work, "cuda", out, S, [&] { grade<<<S * S / 256, 256>>>(wide, (uchar4*)in, out); });
  measure(work, "cuda-float16", out, S, [&] { grade<<<S * S / 256, 256>>>(narrow, (uchar4*)in, out); });
}

int main(int count, char** arguments) {
  works.assign(arguments + 1, arguments + count);
  auto colours = image<unsigned char>(S * S, 4, 255);
  unsigned *out = noise<unsigned>(S * S), *photograph = noise<unsigned>(S * S);
  auto texels = array<uchar4>(colours, S, S);
  Tex point = texture(texels, false, true), linear = texture(texels, true, true);
  rotateIntegers("op-rotate-i16", (short*)out);
  measure("op-rotate-alpha-rgba8", "cuda", out, S, [&] { rotateAlpha<<<dim3(S / 16, S / 16), dim3(8, 16)>>>(point, (uint2*)out); });
  measure("op-rotate-cubic-rgb8", "cuda", out, S, [&] { rotateCubic<<<dim3(S / 8, S / 16), dim3(8, 16)>>>(linear, out); });
  measure("op-shrink-by-2-rgb8", "cuda", out, S / 2, [&] { halve<<<dim3(S / 4 / 64, S / 2 / 4), dim3(64, 4)>>>((uint4*)colours, (uint2*)out); });
  lookUp("op-lut-trilinear-noise", colours, out);
  Tex blotches = texture(array<uchar4>(colours, S / 256, S / 256), true, true, cudaAddressModeClamp);
  paint<<<dim3(S / 16, S / 16), dim3(16, 16)>>>(blotches, photograph);
  lookUp("op-lut-trilinear-photo", photograph, out);
}
