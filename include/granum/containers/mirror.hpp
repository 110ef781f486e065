// Mirrors of the View-like containers. Each names its type in another memory space as `impl_in<Memory>`, and allocates
// one of its own shape with `impl_shaped<Target>(options)`.
#pragma once

#include <granum/copy/mirror.hpp>

#include <string>
#include <type_traits>

namespace granum::detail {

template <class T>
concept MirroredContainer = requires { typename T::template impl_in<Kokkos::HostSpace>; };

template <class Options, class Source>
auto new_container_mirror(const Options& options, const Source& source, const std::string& label) {
  using Target =
      std::conditional_t<Options::has_memory_space, typename Source::template impl_in<typename Options::memory_space>,
                         typename Source::host_mirror_type>;
  auto mirror = source.template impl_shaped<Target>(with_options(options, label));
  GRANUM_IF_SANITIZED(if constexpr (requires { source.data(); }) sanitizer::note_mirror(mirror.data(), source.data()));
  return mirror;
}

template <bool always, class Source, class... Args>
auto container_mirror(const Source& source, const Args&... args) {
  const auto options = mirror_options(args...);
  if constexpr (!always && Mirror<Source, std::remove_const_t<decltype(options)>>::is_needless) return source;
  else return new_container_mirror(options, source, source.label() + "_mirror");
}

}  // namespace granum::detail

#define GRANUM_MIRROR_OVERLOADS(name, always)                                                \
  template <granum::detail::MirroredContainer Source>                                        \
  auto name(const Source& source) {                                                          \
    return granum::detail::container_mirror<always>(source);                                 \
  }                                                                                          \
  template <granum::detail::MirrorArguments First, granum::detail::MirroredContainer Source> \
  auto name(const First& first, const Source& source) {                                      \
    return granum::detail::container_mirror<always>(source, first);                          \
  }                                                                                          \
  template <granum::detail::MirrorArguments Space, granum::detail::MirroredContainer Source> \
  auto name(Impl::WithoutInitializing_t first, const Space& space, const Source& source) {   \
    return granum::detail::container_mirror<always>(source, first, space);                   \
  }

namespace Kokkos {

GRANUM_MIRROR_OVERLOADS(create_mirror, true)
GRANUM_MIRROR_OVERLOADS(create_mirror_view, false)

template <granum::detail::MirrorArguments Where, granum::detail::MirroredContainer Source>
auto create_mirror_view_and_copy(const Where& where, const Source& source,
                                 [[maybe_unused]] const std::string& label = "") {
  namespace detail = granum::detail;
  const auto options = detail::mirror_options(where);
  using Options = std::remove_const_t<decltype(options)>;
  static_assert(Options::has_memory_space, "create_mirror_view_and_copy needs a memory space among its options");
  if constexpr (detail::Mirror<Source, Options>::is_needless) {
    if constexpr (!Options::has_execution_space)
      Kokkos::fence("Kokkos::create_mirror_view_and_copy: fence before returning the source");
    return source;
  } else {
    const auto mirror = [&](const auto& chosen) {
      auto target = detail::new_container_mirror(chosen, source, label.empty() ? source.label() : label);
      if constexpr (Options::has_execution_space) deep_copy(detail::instance_in(options), target, source);
      else deep_copy(target, source);
      return target;
    };
    if constexpr (Options::initialize && std::is_trivially_copyable_v<typename Source::value_type>)
      return mirror(detail::with_options(options, WithoutInitializing));
    else return mirror(options);
  }
}

}  // namespace Kokkos

#undef GRANUM_MIRROR_OVERLOADS
