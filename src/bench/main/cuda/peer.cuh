// What the CUDA peers share. Each prints lines of work,implementation,median_ms, for the works that its arguments name.
// A peer that computes what Texel does, from the same data, adds a sample of its output to the line.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

#define CHECK(call)                                                              \
  do {                                                                           \
    if (auto status = (call)) {                                                  \
      fprintf(stderr, "%s: error %d at line %d\n", #call, (int)status, __LINE__); \
      exit(1);                                                                   \
    }                                                                            \
  } while (0)

inline std::vector<std::string> works;

inline bool wanted(const char* work) { return std::count(works.begin(), works.end(), work) > 0; }

inline void report(const char* work, const char* implementation, float ms, const std::vector<double>& sample = {}) {
  printf("%s,%s,%.6f", work, implementation, ms);
  for (double value : sample) printf(",%.9g", value);
  printf("\n");
  fflush(stdout);
}

inline float median(std::vector<float> times) {
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

// The median of some runs after others that warm up, timed by the device.
template <class Launch> float deviceMs(Launch launch, int runs = 11, int warming = 2) {
  cudaEvent_t start, stop;
  CHECK(cudaEventCreate(&start));
  CHECK(cudaEventCreate(&stop));
  std::vector<float> times;
  for (int run = 0; run < warming + runs; run++) {
    CHECK(cudaEventRecord(start));
    launch();
    CHECK(cudaEventRecord(stop));
    CHECK(cudaEventSynchronize(stop));
    CHECK(cudaGetLastError());
    float ms;
    CHECK(cudaEventElapsedTime(&ms, start, stop));
    if (run >= warming) times.push_back(ms);
  }
  return median(times);
}

// The same as Noise.hash in the benchmarks, so that both sides have the same data.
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

template <class T> __global__ void fillPixels(T* values, size_t count, int channels, float white) {
  size_t i = blockIdx.x * 256ull + threadIdx.x;
  float value = unit(4 * (i / channels) + i % channels);
  if (i < count) values[i] = white == 1 ? value : rintf(value * white);
}

// The pixels of Noise.image in the benchmarks. White is 1 for floats, and the largest value for integers.
template <class T> T* image(size_t pixels, int channels = 1, float white = 1) {
  T* values;
  CHECK(cudaMalloc(&values, pixels * channels * sizeof(T)));
  fillPixels<<<(pixels * channels + 255) / 256, 256>>>(values, pixels * channels, channels, white);
  return values;
}

// The first channel of the pixels that OutputSample takes in the benchmarks.
template <class T> std::vector<double> sample(const T* values, size_t pixels, int channels = 1, double white = 1) {
  std::vector<double> found;
  for (int k = 0; k < 64; k++) {
    T value;
    CHECK(cudaMemcpy(&value, values + (hash(k + 1) >> 1) % pixels * channels, sizeof(T), cudaMemcpyDeviceToHost));
    found.push_back(value / white);
  }
  return found;
}
