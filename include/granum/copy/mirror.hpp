// Mirrors: Views of the same shape in another memory space.
#pragma once

#include <granum/copy/deep_copy.hpp>
#include <granum/copy/options.hpp>
#include <granum/runtime/lifetime.hpp>
#include <granum/view/view.hpp>

#include <type_traits>

namespace granum::detail {

// For mirrors, a lone space names the memory, and says nothing of the instance to use.
template <class Space>
  requires Kokkos::is_space_v<Space>
Kokkos::Impl::ViewCtorProp<typename Space::memory_space> mirror_options(const Space& /*space*/) {
  return {};
}
template <class Space>
  requires Kokkos::is_space_v<Space>
auto mirror_options(Kokkos::Impl::WithoutInitializing_t option, const Space& /*space*/) {
  return options_from(option, typename Space::memory_space{});
}
template <class... Args>
  requires(OptionArguments<Args...> && !(Kokkos::is_space_v<Args> || ...))
auto mirror_options(const Args&... args) {
  return options_from(args...);
}

template <class... Args>
concept MirrorArguments = requires(const Args&... args) { mirror_options(args...); };

template <class Source, class Options>
struct Mirror {
  using Where = typename Options::memory_space;
  using type =
      std::conditional_t<Options::has_memory_space,
                         Kokkos::View<typename Source::non_const_data_type, typename Source::array_layout, Where>,
                         typename Source::host_mirror_type>;

  // Whether the source can stand in for its mirror.
  static constexpr bool is_needless = Options::has_memory_space ? std::is_same_v<Where, typename Source::memory_space>
                                                                : host_can_reach<typename Source::memory_space> &&
                                                                      !std::is_const_v<typename Source::value_type>;
};

template <class Options, class Source>
typename Mirror<Source, Options>::type new_mirror(const Options& options, const Source& source) {
  static_assert(!Options::allow_padding, "a mirror has the padding of its source, so AllowPadding does not apply");
  typename Mirror<Source, Options>::type mirror(with_options(options, source.label() + "_mirror"), source.layout());
  GRANUM_IF_SANITIZED(sanitizer::note_mirror(mirror.data(), source.data()));
  return mirror;
}

template <class Options, class Source>
auto mirror_if_needed([[maybe_unused]] const Options& options, const Source& source) {
  using Choice = Mirror<Source, Options>;
  if constexpr (!Choice::is_needless) return detail::new_mirror(options, source);
  else if constexpr (!Options::has_memory_space && std::is_convertible_v<Source, typename Choice::type>)
    return typename Choice::type(source);
  else return source;
}

template <class Options, class Source>
auto mirror_and_copy(const Options& options, const Source& source, const std::string& label) {
  static_assert(Options::has_memory_space, "create_mirror_view_and_copy needs a memory space among its options");
  if constexpr (Mirror<Source, Options>::is_needless) {
    if constexpr (!Options::has_execution_space)
      Kokkos::fence("Kokkos::create_mirror_view_and_copy: fence before returning the source");
    return source;
  } else {
    using Target = typename Mirror<Source, Options>::type;
    const std::string name = label.empty() ? source.label() : label;
    // Only elements that will be assigned one by one need constructing first.
    constexpr bool is_overwritten =
        std::is_trivially_copyable_v<typename Target::value_type> ||
        (!can_reach<Target, typename Source::memory_space> && !can_reach<Source, typename Target::memory_space>);
    Target target;
    if constexpr (Options::initialize && is_overwritten)
      target = Target(with_options(options, name, Kokkos::WithoutInitializing), source.layout());
    else target = Target(with_options(options, name), source.layout());
    detail::copy_view(instance_in(options), target, source);
    GRANUM_IF_SANITIZED(sanitizer::note_mirror(target.data(), source.data()));
    return target;
  }
}

}  // namespace granum::detail

// A View comes last, after no options, one argument, or WithoutInitializing and a space.
#define GRANUM_MIRROR_OVERLOADS(name, ...)                                                                    \
  template <class Data, class... Properties>                                                                  \
  auto name(const View<Data, Properties...>& source) {                                                        \
    const auto options = granum::detail::mirror_options();                                                    \
    return __VA_ARGS__;                                                                                       \
  }                                                                                                           \
  template <granum::detail::MirrorArguments First, class Data, class... Properties>                           \
  auto name(const First& first, const View<Data, Properties...>& source) {                                    \
    const auto options = granum::detail::mirror_options(first);                                               \
    return __VA_ARGS__;                                                                                       \
  }                                                                                                           \
  template <granum::detail::MirrorArguments Space, class Data, class... Properties>                           \
  auto name(Impl::WithoutInitializing_t first, const Space& space, const View<Data, Properties...>& source) { \
    const auto options = granum::detail::mirror_options(first, space);                                        \
    return __VA_ARGS__;                                                                                       \
  }

namespace Kokkos {

GRANUM_MIRROR_OVERLOADS(create_mirror, granum::detail::new_mirror(options, source))
GRANUM_MIRROR_OVERLOADS(create_mirror_view, granum::detail::mirror_if_needed(options, source))

template <granum::detail::MirrorArguments Where, class Data, class... Properties>
auto create_mirror_view_and_copy(const Where& where, const View<Data, Properties...>& source,
                                 const std::string& label = "") {
  return granum::detail::mirror_and_copy(granum::detail::mirror_options(where), source, label);
}

template <class Data, class... Properties>
auto create_mirror_view_and_copy(const View<Data, Properties...>& source) {
  return create_mirror_view_and_copy(typename View<Data, Properties...>::host_mirror_type::memory_space{}, source);
}

}  // namespace Kokkos

#undef GRANUM_MIRROR_OVERLOADS
