// Sorting with a comparator on CUDA. The one header that includes CUB.
#pragma once

#include <granum/algorithms/radix_sort.hpp>

#include <cub/device/device_merge_sort.cuh>

namespace granum::detail::algorithms {

template <class Keys, class Values, class Before>
void merge_sort(const Kokkos::Cuda& space, Position count, Keys keys, [[maybe_unused]] Values values,
                const Before& before) {
  const auto call = [&](void* work, std::size_t& bytes) {
    if constexpr (std::is_same_v<Values, NoValues>)
      return cub::DeviceMergeSort::StableSortKeys(work, bytes, keys, count, before, space.cuda_stream());
    else return cub::DeviceMergeSort::StableSortPairs(work, bytes, keys, values, count, before, space.cuda_stream());
  };
  const KernelScope scope(Pattern::For, sort_label, kernel_signature<Before, void, Positions<Kokkos::Cuda>>(),
                          space.impl_queue());
  check_cuda(cudaSetDevice(space.cuda_device()), "cudaSetDevice");
  std::size_t bytes = 0;
  check_cuda(call(nullptr, bytes), "sizing a merge sort");
  const auto work = temporary<char>(space, Position(bytes));
  check_cuda(call(work.data(), bytes), "launching a merge sort");
}

}  // namespace granum::detail::algorithms
