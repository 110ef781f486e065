// Copies and fills of described memory. Plain bytes go to the runtime; only other elements instantiate a kernel, and
// then one for all ranks and layouts.
#pragma once

#include <granum/backend/launches.hpp>
#include <granum/runtime/copy.hpp>
#include <granum/runtime/kernel_scope.hpp>

#include <type_traits>

namespace granum::detail {

template <class T>
struct Elements {
  const T* data;
  KOKKOS_FORCEINLINE_FUNCTION const T& operator[](std::size_t offset) const { return data[offset]; }
};

template <class T>
struct Repeated {
  T value;
  KOKKOS_FORCEINLINE_FUNCTION const T& operator[](std::size_t /*offset*/) const { return value; }
};

// Takes the two innermost loops as they are, and the others flattened.
template <class To, class Source, bool on_gpu>
struct AssignElement {
  To* to;
  Source from;
  CopyLoops loops;

  KOKKOS_FUNCTION void operator()(std::size_t i, std::size_t j, std::size_t rest) const {
    const LoopOffsets outer = offsets_in(loops, rest, 2);
    [[maybe_unused]] const std::size_t target = outer.target + i * loops.to_stride[0] + j * loops.to_stride[1];
    [[maybe_unused]] const std::size_t source = outer.source + i * loops.from_stride[0] + j * loops.from_stride[1];
    GRANUM_IF_CALLABLE(on_gpu) {
      if constexpr (std::is_arithmetic_v<To>) to[target] = static_cast<To>(from[source]);
      else to[target] = from[source];
    }
  }
};

template <class To, class Space, class Source>
void assign_elements(const Space& space, const Strided& to, const Source& from, const CopyLoops& loops) {
  using Assign = AssignElement<To, Source, Space::impl_is_gpu>;
  const Assign assign{static_cast<To*>(to.data), from, loops};
  Box<std::size_t, 3> box{{3, {}, {loops.extent[0], loops.extent[1], 1}, {}, false}};
  for (int r = 2; r < loops.rank; ++r) box.extent[2] *= loops.extent[r];

  if constexpr (Space::impl_side == host_side && !std::is_trivially_destructible_v<To>) {
    // Assigning such an element may free a View, which waits for the device, and a kernel may not.
    space.fence("Kokkos::deep_copy: fence before assigning on the host");
    for (std::size_t k = 0; k < box.extent[2]; ++k)
      for (std::size_t j = 0; j < box.extent[1]; ++j)
        for (std::size_t i = 0; i < box.extent[0]; ++i) assign(i, j, k);
  } else {
    const KernelScope scope(Pattern::For, "Kokkos::ViewCopy", "", space.impl_queue());
    run_for<Body<Assign, Space::impl_is_gpu>, Hints<>>(space, Launch{"Kokkos::ViewCopy"}, box, assign);
  }
}

// Stands in for the execution space of a call that has none.
struct NoInstance {};

template <class Instance>
Queue* queue_of([[maybe_unused]] const Instance& instance) {
  if constexpr (Kokkos::ExecutionSpace<Instance>) return &instance.impl_queue();
  else return nullptr;
}

// Queues the assignments on the caller's instance if it is `usable`. Otherwise `Other` does them, between two waits.
template <bool usable, class Other, class To, class Instance, class Source>
void assign_on([[maybe_unused]] const Instance& instance, const Strided& to, const Source& from,
               const CopyLoops& loops) {
  if constexpr (usable) {
    detail::assign_elements<To>(instance, to, from, loops);
  } else {
    if constexpr (Kokkos::ExecutionSpace<Instance>) instance.fence("Kokkos::deep_copy: fence before copying elsewhere");
    const Other other;
    detail::assign_elements<To>(other, to, from, loops);
    other.fence("Kokkos::deep_copy: fence after copying");
  }
}

// ToSide and FromSide are Kokkos::Device types.
template <class To, class From, class ToSide, class FromSide, class Instance>
void copy_elements(const Instance& instance, const Strided& to, const Strided& from) {
  using ToMemory = typename ToSide::memory_space;
  using FromMemory = typename FromSide::memory_space;
  constexpr bool instance_can = instance_reaches<Instance, ToMemory, FromMemory>;
  constexpr bool target_can = can_reach<ToSide, FromMemory>, source_can = can_reach<FromSide, ToMemory>;
  constexpr bool is_direct = instance_can || target_can || source_can;

  if constexpr (std::is_same_v<To, From> && (std::is_trivially_copyable_v<To> || !is_direct)) {
    deep_copy_bytes(queue_of(instance), to, from);
  } else {
    const CopyScope scope(queue_of(instance), to, from);
    if (!scope.has_work()) return;
    Strided source = from;
    Counted<Allocation> staged;
    if constexpr (!is_direct) {
      staged = allocate_packed(from, *to.memory, nullptr, source);
      move_bytes(queue_of(instance), source, from);
    }
    using Other = typename std::conditional_t<source_can && !target_can, FromSide, ToSide>::execution_space;
    assign_on<instance_can, Other, To>(instance, to, Elements<From>{static_cast<const From*>(source.data)},
                                       loops_for(to, source));
  }
}

template <class T, class Side, class Instance>
void fill_elements(const Instance& instance, const Strided& to, const T& value) {
  if constexpr (std::is_trivially_copyable_v<T>) {
    deep_fill_bytes(queue_of(instance), to, __builtin_addressof(value));
  } else {
    const CopyScope scope(queue_of(instance), to, __builtin_addressof(value));
    if (scope.has_work())
      assign_on<instance_reaches<Instance, typename Side::memory_space>, typename Side::execution_space, T>(
          instance, to, Repeated<T>{value}, loops_for(to, to));
  }
}

}  // namespace granum::detail
