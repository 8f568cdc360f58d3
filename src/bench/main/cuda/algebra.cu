// NVIDIA's linear algebra, at its best: prepared beforehand, by the faster algorithm. Libraries: -lcusparse -lcublas
#include <cublas_v2.h>
#include <cusparse.h>

#include <cmath>

#include "peer.cuh"

const int ROWS = 1 << 22;
const double ONE = 1, ZERO = 0;

template <class T> T* upload(const std::vector<T>& values) {
  T* copy;
  CHECK(cudaMalloc(&copy, values.size() * sizeof(T)));
  CHECK(cudaMemcpy(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice));
  return copy;
}

struct Csr {
  size_t entries;
  int *starts, *columns;
  double* values;
};

// The same as SampleMatrices.random in the benchmarks: a row has one entry in each of equal stretches of its band.
template <class Length> Csr randomMatrix(int band, Length length) {
  std::vector<int> starts{0}, columns;
  std::vector<double> values;
  for (int row = 0; row < ROWS; row++) {
    int count = length(row), stretch = band / count, first = std::min(row, ROWS - band);
    for (int j = 0; j < count; j++) {
      values.push_back(unit(columns.size()));
      columns.push_back(first + j * stretch + hash(columns.size()) % stretch);
    }
    starts.push_back(columns.size());
  }
  return {columns.size(), upload(starts), upload(columns), upload(values)};
}

template <class Length> void sparse(const char* work, int band, Length length) {
  if (!wanted(work)) return;
  cusparseHandle_t library;
  cusparseDnVecDescr_t x, y;
  CHECK(cusparseCreate(&library));
  CHECK(cusparseCreateDnVec(&x, ROWS, noise<double>(ROWS), CUDA_R_64F));
  CHECK(cusparseCreateDnVec(&y, ROWS, noise<double>(ROWS), CUDA_R_64F));
  Csr matrix = randomMatrix(band, length);
  float best = 1e9;
  for (auto algorithm : {CUSPARSE_SPMV_CSR_ALG1, CUSPARSE_SPMV_CSR_ALG2}) {
    cusparseSpMatDescr_t a;
    CHECK(cusparseCreateCsr(&a, ROWS, ROWS, matrix.entries, matrix.starts, matrix.columns, matrix.values,
                            CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F));
    auto plain = CUSPARSE_OPERATION_NON_TRANSPOSE;
    size_t bytes;
    void* room;
    CHECK(cusparseSpMV_bufferSize(library, plain, &ONE, a, x, &ZERO, y, CUDA_R_64F, algorithm, &bytes));
    CHECK(cudaMalloc(&room, bytes + 1));
    CHECK(cusparseSpMV_preprocess(library, plain, &ONE, a, x, &ZERO, y, CUDA_R_64F, algorithm, room));
    best = std::min(best, deviceMs([&] { CHECK(cusparseSpMV(library, plain, &ONE, a, x, &ZERO, y, CUDA_R_64F, algorithm, room)); }));
  }
  report(work, "cusparse", best);
}

void dense(const char* work, int n) {
  if (!wanted(work)) return;
  cublasHandle_t library;
  CHECK(cublasCreate(&library));
  double *a = noise<double>((size_t)n * n), *x = noise<double>(n), *y = noise<double>(n);
  float best = 1e9;
  for (auto layout : {CUBLAS_OP_N, CUBLAS_OP_T})
    best = std::min(best, deviceMs([&] { CHECK(cublasDgemv(library, layout, n, n, &ONE, a, n, x, 1, &ZERO, y, 1)); }));
  report(work, "cublas", best);
}

int main(int count, char** arguments) {
  works.assign(arguments + 1, arguments + count);
  sparse("sparse-even-f64", 20000, [](int) { return 16; });
  sparse("sparse-power-law-f64", ROWS, [](int row) { return (int)std::min(3 / std::pow(1.0 - unit(row), 1 / 1.2), 100000.0); });
  dense("dense-f64-16384", 16384);
}
