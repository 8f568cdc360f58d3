// The works of UserKernels as a CUDA expert writes them: with fast maths, constant and shared memory, and surfaces.
#include <functional>

#include "texture.cuh"

constexpr int N = 512, VIEWS = 720, DET = 768, SIDE = 8192;
__constant__ float2 angle[VIEWS];
__constant__ float weights[17];

template <int Z> __global__ void cone(cudaTextureObject_t t, float* out, int first, int last) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z * Z;
  float c = (N - 1) / 2.f, fx = x - c, fy = y - c, fz = z - c, sum[Z] = {};
  for (int a = first; a < last; a++) {
    float w = 1000.f / (1000.f + fy * angle[a].x - fx * angle[a].y), u = DET / 2 + w * (fx * angle[a].x + fy * angle[a].y);
#pragma unroll
    for (int k = 0; k < Z; k++) sum[k] += w * w * tex2DLayered<float>(t, u, DET / 2 + w * (fz + k), a);
  }
  for (int k = 0; k < Z; k++) { float& o = out[(size_t(z + k) * N + y) * N + x]; o = first ? o + sum[k] : sum[k]; }
}

__global__ void rays(cudaTextureObject_t t, float* out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  float c = (N - 1) / 2.f, u = x / (4.f * N) - .5f, v = y / (4.f * N) - .5f, light = 0, clear = 1;
  for (int s = 0; s < N && clear > .01f; s++) {
    float density = .02f * tex3D<float>(t, c + u * (N / 2 + s / 2.f), c + v * (N / 2 + s / 2.f), s + .3f);
    light += clear * density;
    clear *= 1 - density;
  }
  out[y * 4 * N + x] = light;
}

// Eight results a thread along the filter's axis, so that each texel is fetched three times and not seventeen.
template <bool DOWN> __global__ void blur(cudaTextureObject_t t, float* out) {
  int x = (blockIdx.x * blockDim.x + threadIdx.x) * (DOWN ? 1 : 8), y = (blockIdx.y * blockDim.y + threadIdx.y) * (DOWN ? 8 : 1);
  float s[24], r[8] = {};
#pragma unroll
  for (int k = 0; k < 24; k++) s[k] = tex2D<float>(t, x + (DOWN ? 0 : k - 8) + .5f, y + (DOWN ? k - 8 : 0) + .5f);
#pragma unroll
  for (int i = 0; i < 8; i++)
#pragma unroll
    for (int k = 0; k < 17; k++) r[i] += weights[k] * s[i + k];
  if (DOWN) for (int i = 0; i < 8; i++) out[(y + i) * SIDE + x] = r[i];
  else for (int i = 0; i < 8; i += 4) *(float4*) &out[y * SIDE + x + i] = {r[i], r[i + 1], r[i + 2], r[i + 3]};
}

__global__ void advect(cudaTextureObject_t t, cudaSurfaceObject_t out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y, z = blockIdx.z * 4;
  float v[4];
  for (int k = 0; k < 4; k++) v[k] = tex3D<float>(t, x + .8f, y + .3f, z + k + .6f);
  for (int k = 0; k < 4; k++) surf3Dwrite(v[k], out, 4 * x, y, z + k);
}

__global__ void histogram(const float4* in, int* bins) {
  __shared__ int own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  for (int i = blockIdx.x * 256 + threadIdx.x; i < SIDE * SIDE / 4; i += gridDim.x * 256) {
    float4 v = in[i];
    for (float f : {v.x, v.y, v.z, v.w}) atomicAdd(&own[int(f * 255)], 1);
  }
  __syncthreads();
  atomicAdd(&bins[threadIdx.x], own[threadIdx.x]);
}

struct Fastest {
  float ms = 1e9;
  std::function<void()> launch;
};

// A launch is so long that one run of each candidate tells them apart. The winner is then timed properly.
template <int Z> void searchCone(cudaTextureObject_t t, float* out, Fastest& best) {
  cone<Z><<<1, 1>>>(t, out, 0, 1);  // loads the kernel
  for (dim3 b : {dim3(16, 16), dim3(16, 32), dim3(8, 16), dim3(32, 8)})
    for (int batch : {VIEWS, 90}) {
      auto launch = [=] {
        for (int a = 0; a < VIEWS; a += batch) cone<Z><<<dim3(N / b.x, N / b.y, N / Z), b>>>(t, out, a, a + batch);
      };
      float ms = deviceMs(launch, 1, 0);
      if (ms < best.ms) best = {ms, launch};
    }
}

void backProject(const char* work, float* out) {
  if (!wanted(work)) return;
  float2 a[VIEWS];
  for (int i = 0; i < VIEWS; i++) a[i] = {cosf(6.2831853f * i / VIEWS), sinf(6.2831853f * i / VIEWS)};
  CHECK(cudaMemcpyToSymbol(angle, a, sizeof a));
  auto shots = texture(array<float>(image<float>(DET * DET * VIEWS), DET, DET, VIEWS, cudaArrayLayered), true, false);
  Fastest best;
  searchCone<4>(shots, out, best), searchCone<8>(shots, out, best), searchCone<16>(shots, out, best);
  float ms = deviceMs(best.launch, 5, 0);
  report(work, "cuda", ms, sample(out, N * N * N));
}

cudaResourceDesc volume() { return array<float>(image<float>(N * N * N), N, N, N, cudaArraySurfaceLoadStore); }

void castRays(const char* work, float* out) {
  if (!wanted(work)) return;
  auto t = texture(volume(), true, false);
  float ms = deviceMs([&] { rays<<<dim3(N / 4, N / 4), dim3(16, 16)>>>(t, out); });
  report(work, "cuda", ms, sample(out, 16 * N * N));
}

void pingPong(const char* work, float* out) {
  if (!wanted(work)) return;
  auto one = volume(), two = volume();
  auto t1 = texture(one, true, false), t2 = texture(two, true, false);
  cudaSurfaceObject_t s1, s2;
  CHECK(cudaCreateSurfaceObject(&s1, &one));
  CHECK(cudaCreateSurfaceObject(&s2, &two));
  dim3 grid(N / 32, N / 8, N / 4), block(32, 8);
  auto steps = [&] { advect<<<grid, block>>>(t1, s2), advect<<<grid, block>>>(t2, s1); };
  steps();
  cudaMemcpy3DParms copy{};
  copy.srcArray = one.res.array.array;
  copy.dstPtr = make_cudaPitchedPtr(out, 4 * N, N, N);
  copy.extent = make_cudaExtent(N, N, N);
  copy.kind = cudaMemcpyDeviceToDevice;
  CHECK(cudaMemcpy3D(&copy));
  report(work, "cuda", deviceMs(steps), sample(out, N * N * N));
}

void separable(const char* work, float* picture, float* out) {
  if (!wanted(work)) return;
  std::vector<float> box(17, 1 / 17.f);
  CHECK(cudaMemcpyToSymbol(weights, box.data(), sizeof weights));
  float* across = image<float>(SIDE * SIDE);
  auto p = texture(pitched<float>(picture, SIDE, SIDE), false, false, cudaAddressModeClamp);
  auto q = texture(pitched<float>(across, SIDE, SIDE), false, false, cudaAddressModeClamp);
  float ms = deviceMs([&] {
    blur<false><<<dim3(SIDE / 8 / 4, SIDE / 32), dim3(4, 32)>>>(p, across);
    blur<true><<<dim3(SIDE / 32, SIDE / 64), dim3(32, 8)>>>(q, out);
  });
  report(work, "cuda", ms, sample(out, SIDE * SIDE));
}

void countValues(const char* work, float* picture, int* bins) {
  if (!wanted(work)) return;
  int multiprocessors;
  CHECK(cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0));
  auto launch = [&] { histogram<<<multiprocessors * 8, 256>>>((float4*)picture, bins); };
  float ms = deviceMs(launch);
  CHECK(cudaMemset(bins, 0, 256 * sizeof(int)));
  launch();
  report(work, "cuda", ms, sample(bins, 256));
}

int main(int count, char** arguments) {
  works.assign(arguments + 1, arguments + count);
  float *picture = image<float>(SIDE * SIDE), *out = image<float>(N * N * N);
  countValues("kernel-histogram", picture, (int*)out);
  separable("kernel-separable", picture, out);
  pingPong("kernel-ping-pong", out);
  castRays("kernel-ray-cast", out);
  backProject("kernel-cone-back", out);
}
