// The bilateral filter of UserKernels as a CUDA expert writes it: four results share their fetches. It is built with and
// without fast maths, and NAME says which.
#include "texture.cuh"

constexpr int SIDE = 8192;

__global__ void bilateral(cudaTextureObject_t t, float* out) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = (blockIdx.y * blockDim.y + threadIdx.y) * 4;
  float s[10][7];
#pragma unroll
  for (int j = 0; j < 10; j++)
#pragma unroll
    for (int i = 0; i < 7; i++) s[j][i] = tex2D<float>(t, x + i - 2.5f, y + j - 2.5f);
#pragma unroll
  for (int k = 0; k < 4; k++) {
    float centre = s[k + 3][3], sum = 0, total = 0;
#pragma unroll
    for (int j = -3; j <= 3; j++)
#pragma unroll
      for (int i = -3; i <= 3; i++) {
        float v = s[k + 3 + j][3 + i], w = expf(-.1f * (i * i + j * j) - 8 * (v - centre) * (v - centre));
        sum += w * v;
        total += w;
      }
    out[(y + k) * SIDE + x] = sum / total;
  }
}

int main() {
  float* out = image<float>(SIDE * SIDE);
  auto t = texture(pitched<float>(image<float>(SIDE * SIDE), SIDE, SIDE), false, false, cudaAddressModeClamp);
  float ms = deviceMs([&] { bilateral<<<dim3(SIDE / 32, SIDE / 16), dim3(32, 4)>>>(t, out); });
  report("kernel-bilateral", NAME, ms, sample(out, SIDE * SIDE));
}
