// What the CUDA peers share. Each prints lines of work,implementation,median_ms, for the works whose name holds its argument.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#define CHECK(call)                                                              \
  do {                                                                           \
    if (auto status = (call)) {                                                  \
      fprintf(stderr, "%s: error %d at line %d\n", #call, (int)status, __LINE__); \
      exit(1);                                                                   \
    }                                                                            \
  } while (0)

inline const char* only = "";

inline bool wanted(const char* work) { return strstr(work, only) != nullptr; }

inline void report(const char* work, const char* implementation, float ms) {
  printf("%s,%s,%.6f\n", work, implementation, ms);
  fflush(stdout);
}

inline float median(std::vector<float> times) {
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

// The median of 11 runs after 2 that warm up, timed by the device.
template <class Launch> float deviceMs(Launch launch) {
  cudaEvent_t start, stop;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  std::vector<float> times;
  for (int run = 0; run < 13; run++) {
    CHECK(cudaEventRecord(start));
    launch();
    CHECK(cudaEventRecord(stop));
    CHECK(cudaEventSynchronize(stop));
    CHECK(cudaGetLastError());
    float ms;
    CHECK(cudaEventElapsedTime(&ms, start, stop));
    if (run > 1) times.push_back(ms);
  }
  return median(times);
}

// The same as Noise.hash in the benchmarks, so that both sides build the same matrices.
__host__ __device__ inline unsigned hash(unsigned i) {
  unsigned h = i * 2654435761u;
  h = (h ^ (h >> 15)) * 2246822519u;
  return h ^ (h >> 13);
}

__host__ __device__ inline float unit(unsigned i) { return (hash(i) >> 8) / 16777216.f; }

template <class T> __global__ void fillWithNoise(T* values) {
  unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  values[i] = T(0.5) == 0 ? T(hash(i)) : T(unit(i));
}

// Device memory that holds random words, or random numbers from 0 to 1. The count is a multiple of 256.
template <class T> T* noise(size_t count) {
  T* values;
  CHECK(cudaMalloc(&values, count * sizeof(T)));
  fillWithNoise<<<count / 256, 256>>>(values);
  return values;
}
