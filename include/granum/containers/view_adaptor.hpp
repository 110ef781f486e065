// What DynRankView and OffsetView share: each is a View that is indexed differently, and copies as that View does.
#pragma once

#include <granum/base/exposed.hpp>
#include <granum/base/legacy_hooks.hpp>
#include <granum/copy/deep_copy.hpp>
#include <granum/view/view.hpp>

#include <string>
#include <type_traits>

namespace granum::detail {

namespace exposed {

template <class Traits, class Stored>
class ViewAdaptor : public Traits {
 public:
  using traits = Traits;
  using pointer_type = typename Stored::pointer_type;
  using reference_type = typename Stored::reference_type;
  static constexpr bool reference_type_is_lvalue_reference = Stored::reference_type_is_lvalue_reference;

  template <class Dimension>
  KOKKOS_FORCEINLINE_FUNCTION constexpr std::size_t extent(const Dimension& r) const {
    return view_.extent(r);
  }
  template <class Dimension>
  KOKKOS_FORCEINLINE_FUNCTION constexpr int extent_int(const Dimension& r) const {
    return view_.extent_int(r);
  }
  template <class DimensionOrArray>
  KOKKOS_FORCEINLINE_FUNCTION constexpr auto stride(DimensionOrArray r) const {
    return view_.stride(r);
  }
#define GRANUM_NUMBERED_STRIDE(r) \
  KOKKOS_FUNCTION constexpr std::size_t stride_##r() const { return view_.stride(r); }
  // clang-format off
  GRANUM_NUMBERED_STRIDE(0) GRANUM_NUMBERED_STRIDE(1) GRANUM_NUMBERED_STRIDE(2) GRANUM_NUMBERED_STRIDE(3)
  GRANUM_NUMBERED_STRIDE(4) GRANUM_NUMBERED_STRIDE(5) GRANUM_NUMBERED_STRIDE(6) GRANUM_NUMBERED_STRIDE(7)
  GRANUM_LEGACY_DIMENSIONS
#undef GRANUM_NUMBERED_STRIDE

  KOKKOS_FUNCTION constexpr std::size_t size() const { return view_.size(); }
  // clang-format on
  KOKKOS_FUNCTION constexpr std::size_t span() const { return view_.span(); }
  KOKKOS_FUNCTION constexpr bool span_is_contiguous() const { return view_.span_is_contiguous(); }
  KOKKOS_FUNCTION constexpr pointer_type data() const { return view_.data(); }
  KOKKOS_FUNCTION constexpr bool is_allocated() const { return view_.is_allocated(); }
  KOKKOS_FUNCTION int use_count() const { return view_.use_count(); }
  std::string label() const { return view_.label(); }

  KOKKOS_FORCEINLINE_FUNCTION const Stored& impl_view() const { return view_; }

 protected:
  ViewAdaptor() = default;
  KOKKOS_FUNCTION explicit ViewAdaptor(Stored view) : view_(static_cast<Stored&&>(view)) {}

  Stored view_;
};

}  // namespace exposed

template <class T>
concept Adapted = requires(const T& adaptor) {
  adaptor.impl_view();
  adaptor.impl_strided();
};

// An adaptor on one side, and an adaptor or a View on the other.
template <class To, class From>
concept AdaptedPair =
    (Adapted<To> && (Adapted<From> || Kokkos::is_view_v<From>)) || (Kokkos::is_view_v<To> && Adapted<From>);

// Ranks are compared at run time, through the extents: the lower one is continued with ones.
template <class Instance, class To, class From>
void copy_adapted(const Instance& instance, const To& to, const From& from) {
  static_assert(!std::is_const_v<typename To::value_type>,
                "deep_copy requires non-const destination type: the destination comes first");
  Strided target = to.impl_strided(), source = from.impl_strided();
  for (Strided& lower = target.rank < source.rank ? target : source; target.rank != source.rank; ++lower.rank)
    lower.extent[lower.rank] = lower.stride[lower.rank] = 1;
  detail::deep_copy_elements<To, From>(instance, target, source);
}

template <class From>
using host_scalar_t = Kokkos::View<typename From::non_const_value_type, Kokkos::HostSpace>;

}  // namespace granum::detail

namespace Kokkos {

template <class To, class From>
  requires granum::detail::AdaptedPair<To, From>
void deep_copy(const To& to, const From& from) {
  granum::detail::copy_adapted(granum::detail::NoInstance{}, to, from);
}

template <ExecutionSpace Space, class To, class From>
  requires granum::detail::AdaptedPair<To, From>
void deep_copy(const Space& space, const To& to, const From& from) {
  granum::detail::copy_adapted(space, to, from);
}

template <granum::detail::Adapted To>
void deep_copy(const To& to, typename To::const_value_type& value) {
  granum::detail::fill_view(granum::detail::NoInstance{}, to, value);
}

template <ExecutionSpace Space, granum::detail::Adapted To>
void deep_copy(const Space& space, const To& to, typename To::const_value_type& value) {
  granum::detail::fill_view(space, to, value);
}

template <granum::detail::Adapted From>
void deep_copy(typename From::non_const_value_type& to, const From& from) {
  granum::detail::copy_adapted(granum::detail::NoInstance{}, granum::detail::host_scalar_t<From>(&to), from);
}

template <ExecutionSpace Space, granum::detail::Adapted From>
void deep_copy(const Space& space, typename From::non_const_value_type& to, const From& from) {
  granum::detail::copy_adapted(space, granum::detail::host_scalar_t<From>(&to), from);
}

}  // namespace Kokkos
