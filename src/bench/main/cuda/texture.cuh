// What the peers with textures share.
#pragma once
#include "peer.cuh"

inline cudaTextureObject_t texture(cudaResourceDesc resource, bool linear, bool scaled,
                                   cudaTextureAddressMode address = cudaAddressModeBorder) {
  cudaTextureDesc sampler{};
  for (auto& mode : sampler.addressMode) mode = address;
  sampler.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
  sampler.readMode = scaled ? cudaReadModeNormalizedFloat : cudaReadModeElementType;
  cudaTextureObject_t made;
  CHECK(cudaCreateTextureObject(&made, &resource, &sampler, nullptr));
  return made;
}

template <class T> cudaResourceDesc array(void* source, int w, int h, int d = 0, unsigned flags = 0,
                                          cudaChannelFormatDesc format = cudaCreateChannelDesc<T>()) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  CHECK(cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(w, h, d), flags));
  cudaMemcpy3DParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(source, w * sizeof(T), w, h);
  copy.dstArray = resource.res.array.array;
  copy.extent = make_cudaExtent(w, h, d ? d : 1);
  copy.kind = cudaMemcpyDeviceToDevice;
  CHECK(cudaMemcpy3D(&copy));
  return resource;
}

template <class T> cudaResourceDesc pitched(void* source, int w, int h) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypePitch2D;
  resource.res.pitch2D = {source, cudaCreateChannelDesc<T>(), (size_t)w, (size_t)h, w * sizeof(T)};
  return resource;
}
