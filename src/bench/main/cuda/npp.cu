// NVIDIA's image library. Libraries: -lnppig -lnppidei -lnppc
#include <npp.h>

#include "peer.cuh"

template <class Launch, class Sample> void measure(const char* work, Launch launch, Sample output) {
  if (!wanted(work)) return;
  float ms = deviceMs([&] { CHECK(std::min((int)launch(), 0)); });
  report(work, "npp", ms, output());
}

template <class Launch> void measure(const char* work, Launch launch) {
  measure(work, launch, [] { return std::vector<double>(); });
}

__global__ void barrel(float* mapX, float* mapY, int n) {
  int i = blockIdx.x * 256 + threadIdx.x;
  float x = (i % n) * 2.f / n - 1, y = (i / n) * 2.f / n - 1, k = 1 - .1f * (x * x + y * y);
  mapX[i] = (x * k + 1) * n / 2;
  mapY[i] = (y * k + 1) * n / 2;
}

struct Turn {
  double m[2][3];
  explicit Turn(double h, double c = .8660254, double s = .5) : m{{c, s, h - c * h - s * h}, {-s, c, h + s * h - c * h}} {}
};

NppStreamContext context() {
  cudaDeviceProp p;
  CHECK(cudaGetDeviceProperties(&p, 0));
  NppStreamContext s{};
  s.nMultiProcessorCount = p.multiProcessorCount;
  s.nMaxThreadsPerMultiProcessor = p.maxThreadsPerMultiProcessor;
  s.nMaxThreadsPerBlock = p.maxThreadsPerBlock;
  s.nSharedMemPerBlock = p.sharedMemPerBlock;
  s.nCudaDevAttrComputeCapabilityMajor = p.major;
  s.nCudaDevAttrComputeCapabilityMinor = p.minor;
  return s;
}

// The peers of OperationTrials. NPP has no rotation of signed integers, so one of unsigned ones stands in. Its cubic is
// not Catmull-Rom's, so that output is not compared.
void operations(NppStreamContext s) {
  const int n = 8192;
  NppiSize size{n, n};
  NppiRect all{0, 0, n, n};
  Turn turn((n - 1) / 2.);
  Npp8u *colours = image<Npp8u>(n * n, 4, 255), *out = image<Npp8u>(n * n, 4, 255);
  Npp16u *greys = image<Npp16u>(n * n, 1, 65535), *out16 = (Npp16u*)out;
  CHECK(cudaMemset(out, 0, 4 * n * n));  // NPP leaves the pixels outside the source as they were
  auto rotate = [&] { return nppiWarpAffine_16u_C1R_Ctx(greys, size, 2 * n, all, out16, 2 * n, all, turn.m, NPPI_INTER_LINEAR, s); };
  for (auto work : {"op-rotate-u16", "op-rotate-i16"}) measure(work, rotate, [&] { return sample(out16, n * n, 1, 65535); });
  measure("op-rotate-cubic-rgb8", [&] { return nppiWarpAffine_8u_C4R_Ctx(colours, size, 4 * n, all, out, 4 * n, all, turn.m, NPPI_INTER_CUBIC, s); });
  auto shrink = [&](const char* work, int to) {
    measure(work, [&] { return nppiResize_8u_C4R_Ctx(colours, 4 * n, size, all, out, 4 * to, {to, to}, {0, 0, to, to}, NPPI_INTER_SUPER, s); },
            [&] { return sample(out, to * to, 4, 255); });
  };
  shrink("op-shrink-by-2-rgb8", 4096);
  shrink("op-shrink-by-7.3-rgb8", 1122);
  shrink("op-shrink-to-224-rgb8", 224);
}

int main(int count, char** arguments) {
  works.assign(arguments + 1, arguments + count);
  const int n = 8192;
  float *in = noise<float>(n * n), *out = noise<float>(n * n), *mapX = noise<float>(n * n), *mapY = noise<float>(n * n);
  auto in8 = (Npp8u*)noise<unsigned>(n * n), out8 = (Npp8u*)out;
  barrel<<<n * n / 256, 256>>>(mapX, mapY, n);
  NppStreamContext s = context();
  Turn turn(n / 2), big(n);
  NppiSize size{n, n}, twice{2 * n, 2 * n}, half{n / 2, n / 2};
  NppiRect all{0, 0, n, n}, allTwice{0, 0, 2 * n, 2 * n}, allHalf{0, 0, n / 2, n / 2};
  const int linear = NPPI_INTER_LINEAR;
  measure("rotate-f32-8192", [&] { return nppiWarpAffine_32f_C1R_Ctx(in, size, 4 * n, all, out, 4 * n, all, turn.m, linear, s); });
  measure("rotate-cubic-f32-8192", [&] { return nppiWarpAffine_32f_C1R_Ctx(in, size, 4 * n, all, out, 4 * n, all, turn.m, NPPI_INTER_CUBIC, s); });
  measure("rotate-rgba8-8192", [&] { return nppiWarpAffine_8u_C4R_Ctx(in8, size, 4 * n, all, out8, 4 * n, all, turn.m, linear, s); });
  measure("rotate-grey8-16384", [&] { return nppiWarpAffine_8u_C1R_Ctx(in8, twice, 2 * n, allTwice, out8, 2 * n, allTwice, big.m, linear, s); });
  measure("resize-rgba8-8192", [&] { return nppiResize_8u_C4R_Ctx(in8, 2 * n, half, allHalf, out8, 4 * n, size, all, linear, s); });
  measure("remap-rgba8-8192", [&] { return nppiRemap_8u_C4R_Ctx(in8, size, 4 * n, all, mapX, 4 * n, mapY, 4 * n, out8, 4 * n, size, linear, s); });
  measure("transpose-grey8-16384", [&] { return nppiTranspose_8u_C1R_Ctx(in8, 2 * n, out8, 2 * n, twice, s); });
  operations(s);
}
