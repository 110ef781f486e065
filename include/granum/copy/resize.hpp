// Kokkos::resize, which keeps the elements that both shapes have, and Kokkos::realloc, which keeps none.
#pragma once

#include <granum/base/integers.hpp>
#include <granum/copy/deep_copy.hpp>
#include <granum/copy/options.hpp>

#include <type_traits>

namespace granum::detail {

template <class View, class... Shape>
concept ShapeFor = (SizeLike<Shape> && ...) || (std::is_same_v<Shape, typename View::array_layout> && ...);

template <class View, class... Shape>
bool has_shape(const View& view, const Shape&... shape) {
  const View wanted(typename View::pointer_type{}, shape...);
  for (unsigned r = 0; r != View::traits::rank; ++r) {
    if (wanted.extent(r) != view.extent(r)) return false;
    if (!Dense<typename View::array_layout> && wanted.stride(r) != view.stride(r)) return false;
  }
  return view.is_allocated() || detail::size_of(wanted.impl_mapping()) == 0;
}

template <class Options, class View>
using initialising_device_t =
    std::conditional_t<Options::sequential_host_init,
                       Kokkos::Device<Kokkos::DefaultHostExecutionSpace, typename View::memory_space>,
                       typename View::device_type>;

template <class Options, class View, class... Shape>
void resize_view(const Options& options, View& view, const Shape&... shape) {
  if (detail::has_shape(view, shape...)) return;
  View resized(with_options(options, view.label()), shape...);
  if (view.is_allocated()) {
    Strided to = resized.impl_strided(), from = view.impl_strided();
    for (int r = 0; r < to.rank; ++r) to.extent[r] = from.extent[r] = lesser(to.extent[r], from.extent[r]);
    using Value = typename View::non_const_value_type;
    using Device = initialising_device_t<Options, View>;
    detail::copy_elements<Value, Value, Device, Device>(instance_in(options), to, from);
  }
  view = static_cast<View&&>(resized);
}

template <class Options, class View, class... Shape>
void realloc_view(const Options& options, View& view, const Shape&... shape) {
  using Value = typename View::non_const_value_type;
  if constexpr (!Options::initialize || std::is_copy_assignable_v<Value>) {
    if (detail::has_shape(view, shape...)) {
      if constexpr (Options::initialize)
        detail::fill_elements<Value, initialising_device_t<Options, View>>(instance_in(options), view.impl_strided(),
                                                                           Value());
      return;
    }
  }
  const auto labelled = with_options(options, view.label());
  view = View();  // First, so that the old and the new need not both fit.
  view = View(labelled, shape...);
}

}  // namespace granum::detail

namespace Kokkos {

template <class Data, class... Properties, class... Shape>
  requires granum::detail::ShapeFor<View<Data, Properties...>, Shape...>
void resize(View<Data, Properties...>& view, Shape... shape) {
  granum::detail::resize_view(granum::detail::options_from(), view, shape...);
}

template <granum::detail::OptionArguments Options, class Data, class... Properties, class... Shape>
  requires granum::detail::ShapeFor<View<Data, Properties...>, Shape...>
void resize(const Options& options, View<Data, Properties...>& view, Shape... shape) {
  granum::detail::resize_view(granum::detail::options_from(options), view, shape...);
}

template <class Data, class... Properties, class... Shape>
  requires granum::detail::ShapeFor<View<Data, Properties...>, Shape...>
void realloc(View<Data, Properties...>& view, Shape... shape) {
  granum::detail::realloc_view(granum::detail::options_from(), view, shape...);
}

template <granum::detail::OptionArguments Options, class Data, class... Properties, class... Shape>
  requires granum::detail::ShapeFor<View<Data, Properties...>, Shape...>
void realloc(const Options& options, View<Data, Properties...>& view, Shape... shape) {
  granum::detail::realloc_view(granum::detail::options_from(options), view, shape...);
}

}  // namespace Kokkos
