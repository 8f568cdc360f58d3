// Times the cone-beam projectors of an installed ASTRA Toolbox on the works of CtTrials. Only its kernels are timed:
// its input is in a CUDA array beforehand, and its output is not cleared.
#include "peer.cuh"

#include <cmath>

#include <astra/cuda/gpu_runtime_wrapper.h>
#include <astra/cuda/3d/util3d.h>
#include <astra/cuda/3d/cone_bp.h>
#include <astra/cuda/3d/cone_fp.h>

using namespace astraCUDA3d;

// The library has this, but no header does. It uses the views that the last call of ConeFP left in constant memory.
namespace astraCUDA3d {
bool ConeFP_Array_internal(cudaPitchedPtr, cudaTextureObject_t, const SDimensions3D&, unsigned, const SConeProjection*,
                           const SProjectorParams3D&, cudaStream_t);
}

constexpr int N = 512, SIDE = 768, VIEWS = 720;
constexpr size_t VOXELS = size_t(N) * N * N, PIXELS = size_t(SIDE) * SIDE * VIEWS;
const SDimensions3D dims = {N, N, N, VIEWS, SIDE, SIDE};

std::vector<SConeProjection> path(double stray) {
  std::vector<SConeProjection> views;
  for (int view = 0; view < VIEWS; view++) {
    double c = cos(2 * M_PI * view / VIEWS), s = sin(2 * M_PI * view / VIEWS), lean = 0.1 * stray;
    double height = 128 * stray * (double(view) / VIEWS - 0.5);
    double u[] = {2 * c - lean * s, 2 * s + lean * c, lean}, v[] = {-lean * (c + s), lean * (c - s), 2};
    double corner[] = {-1000 * s, 1000 * c, height};
    for (int i = 0; i < 3; i++) corner[i] -= SIDE / 2 * (u[i] + v[i]);
    views.push_back({1000 * s, -1000 * c, height, corner[0], corner[1], corner[2], u[0], u[1], u[2], v[0], v[1], v[2]});
  }
  return views;
}

// ASTRA's projections have a sinogram for each row, and Texel's a page for each view.
__host__ __device__ size_t inSinograms(size_t i) {
  return (i / SIDE % SIDE * VIEWS + i / SIDE / SIDE) * SIDE + i % SIDE;
}

__global__ void fillProjections(float* values) {
  size_t i = blockIdx.x * 256ull + threadIdx.x;
  values[inSinograms(i)] = unit(4 * i);
}

__global__ void fillVolume(float* values) {
  unsigned i = blockIdx.x * 256 + threadIdx.x;
  values[i] = unit(i & ~(31 | 31 * N | 31 * N * N)) + unit(i) / 16;
}

__global__ void toPages(const float* sinograms, float* pages) {
  size_t i = blockIdx.x * 256ull + threadIdx.x;
  pages[i] = sinograms[inSinograms(i)];
}

struct Data {
  float *voxels, *pixels;
  cudaPitchedPtr volume() const { return make_cudaPitchedPtr(voxels, 4 * N, 4 * N, N); }
  cudaPitchedPtr projections() const { return make_cudaPitchedPtr(pixels, 4 * SIDE, 4 * SIDE, VIEWS); }
};

void back(const char* work, double stray, Data data) {
  if (!wanted(work)) return;
  auto views = path(stray);
  SProjectorParams3D settings;
  settings.projKernel = ker3d_fdk_weighting;
  fillProjections<<<PIXELS / 256, 256>>>(data.pixels);
  CHECK(cudaDeviceSynchronize());
  cudaArray* array = allocateProjectionArray(dims);
  CHECK(!array || !transferProjectionsToArray(data.projections(), array, dims));
  auto launch = [&] { CHECK(!ConeBP_Array(data.volume(), array, dims, views.data(), settings)); };
  float ms = deviceMs(launch, 5, 1);
  CHECK(cudaMemset(data.voxels, 0, 4 * VOXELS));
  launch();
  report(work, "astra", ms, sample(data.voxels, VOXELS));
  CHECK(cudaFreeArray(array));
}

void forward(const char* work, double stray, Data data) {
  if (!wanted(work)) return;
  auto views = path(stray);
  SProjectorParams3D settings;
  fillVolume<<<VOXELS / 256, 256>>>(data.voxels);
  CHECK(cudaDeviceSynchronize());
  CHECK(!ConeFP(data.volume(), data.projections(), dims, views.data(), settings));
  cudaArray* array = allocateVolumeArray(dims);
  cudaTextureObject_t texture;
  CHECK(!array || !transferVolumeToArray(data.volume(), array, dims) || !createTextureObject3D(array, texture));
  auto launch = [&] { CHECK(!ConeFP_Array_internal(data.projections(), texture, dims, VIEWS, views.data(), settings, 0)); };
  float ms = deviceMs(launch, 5, 1), *pages;
  CHECK(cudaMemset(data.pixels, 0, 4 * PIXELS));
  launch();
  CHECK(cudaMalloc(&pages, 4 * PIXELS));
  toPages<<<PIXELS / 256, 256>>>(data.pixels, pages);
  report(work, "astra", ms, sample(pages, PIXELS));
  CHECK(cudaFree(pages));
  CHECK(cudaDestroyTextureObject(texture));
  CHECK(cudaFreeArray(array));
}

int main(int count, char** arguments) {
  works.assign(arguments + 1, arguments + count);
  Data data;
  CHECK(cudaMalloc(&data.voxels, 4 * VOXELS));
  CHECK(cudaMalloc(&data.pixels, 4 * PIXELS));
  back("ct-back-circle", 0, data);
  back("ct-back-helix", 1, data);
  forward("ct-forward-circle", 0, data);
  forward("ct-forward-helix", 1, data);
}
