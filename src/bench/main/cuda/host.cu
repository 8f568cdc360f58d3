// What the host pays in C: for a launch, and for a transfer from pinned memory.
#include <chrono>

#include "peer.cuh"

__global__ void ramp(float* out, float gain) { out[threadIdx.x] = gain * threadIdx.x; }

// Few enough launches at a time that the queue never fills, so this is the host's time alone.
float launchMs(float* out) {
  const int launches = 500;
  cudaStream_t stream;
  CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  std::vector<float> times;
  for (int batch = 0; batch < 41; batch++) {
    auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < launches; i++) ramp<<<1, 256, 0, stream>>>(out, i);
    times.push_back(std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start).count() / launches);
    CHECK(cudaStreamSynchronize(stream));
  }
  return median(times);
}

int main(int count, char** arguments) {
  works.assign(arguments + 1, arguments + count);
  const size_t bytes = 256 << 20;
  float *device = noise<float>(bytes / sizeof(float)), *host;
  CHECK(cudaMallocHost(&host, bytes));
  if (wanted("download-256mib"))
    report("download-256mib", "cuda-pinned", deviceMs([&] { CHECK(cudaMemcpyAsync(host, device, bytes, cudaMemcpyDeviceToHost)); }));
  if (wanted("upload-256mib"))
    report("upload-256mib", "cuda-pinned", deviceMs([&] { CHECK(cudaMemcpyAsync(device, host, bytes, cudaMemcpyHostToDevice)); }));
  if (wanted("launch")) report("launch", "cuda-c", launchMs(device));
}
