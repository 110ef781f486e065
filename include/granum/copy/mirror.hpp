// Mirrors: Views, or containers like them, of the same shape in another memory space.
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

// Such a container names its type in another memory space as `impl_in<Memory>`, and allocates one of its own shape with
// `impl_shaped<Target>(options)`.
template <class T>
concept MirroredContainer = requires { typename T::template impl_in<Kokkos::HostSpace>; };

// A class that derives from a View is mirrored as that View.
template <class Data, class... Properties>
const Kokkos::View<Data, Properties...>& mirrored(const Kokkos::View<Data, Properties...>& view) {
  return view;
}
template <MirroredContainer Container>
const Container& mirrored(const Container& container) {
  return container;
}

template <class T>
concept Mirrored = requires(const T& source) { detail::mirrored(source); };

template <class Source, class Memory>
struct InMemory {
  using type = Kokkos::View<typename Source::non_const_data_type, typename Source::array_layout, Memory>;
};
template <MirroredContainer Source, class Memory>
struct InMemory<Source, Memory> {
  using type = typename Source::template impl_in<Memory>;
};

template <class Source, class Options>
struct Mirror {
  using Where = typename Options::memory_space;
  using type = std::conditional_t<Options::has_memory_space, typename InMemory<Source, Where>::type,
                                  typename Source::host_mirror_type>;

  // Whether the source can stand in for its mirror.
  static constexpr bool is_needless = Options::has_memory_space ? std::is_same_v<Where, typename Source::memory_space>
                                                                : host_can_reach<typename Source::memory_space> &&
                                                                      !std::is_const_v<typename Source::value_type>;
};

template <class Options, class Source>
auto allocate_mirror(const Options& options, const Source& source, const std::string& label) {
  using Target = typename Mirror<Source, Options>::type;
  if constexpr (MirroredContainer<Source>) {
    return source.template impl_shaped<Target>(with_options(options, label));
  } else {
    Target mirror(with_options(options, label), source.layout());
    GRANUM_IF_SANITIZED(sanitizer::note_mirror(mirror.data(), source.data()));
    return mirror;
  }
}

template <class Options, class Source>
auto new_mirror(const Options& options, const Source& source) {
  static_assert(!Options::allow_padding || MirroredContainer<Source>,
                "a mirror has the padding of its source, so AllowPadding does not apply");
  return detail::allocate_mirror(options, source, source.label() + "_mirror");
}

template <class Options, class Source>
auto mirror_if_needed([[maybe_unused]] const Options& options, const Source& source) {
  using Choice = Mirror<Source, Options>;
  if constexpr (!Choice::is_needless) return detail::new_mirror(options, source);
  else if constexpr (!MirroredContainer<Source> && !Options::has_memory_space &&
                     std::is_convertible_v<Source, typename Choice::type>)
    return typename Choice::type(source);
  else return source;
}

template <class Options, class Source>
auto copy_to_new_mirror(const Options& options, const Source& source, const std::string& label) {
  auto mirror = detail::allocate_mirror(options, source, label);
  if constexpr (!MirroredContainer<Source>) detail::copy_view(instance_in(options), mirror, source);
  else if constexpr (Options::has_execution_space) deep_copy(instance_in(options), mirror, source);
  else deep_copy(mirror, source);
  return mirror;
}

template <class Options, class Source>
auto mirror_and_copy(const Options& options, const Source& source, [[maybe_unused]] const std::string& label) {
  static_assert(Options::has_memory_space, "create_mirror_view_and_copy needs a memory space among its options");
  if constexpr (Mirror<Source, Options>::is_needless) {
    if constexpr (!Options::has_execution_space)
      Kokkos::fence("Kokkos::create_mirror_view_and_copy: fence before returning the source");
    return source;
  } else {
    using Target = typename Mirror<Source, Options>::type;
    const std::string name = label.empty() ? source.label() : label;
    // Only elements that will be assigned one by one need constructing first.
    constexpr bool is_overwritten = std::is_trivially_copyable_v<typename Target::value_type> ||
                                    (!MirroredContainer<Source> && !can_reach<Target, typename Source::memory_space> &&
                                     !can_reach<Source, typename Target::memory_space>);
    if constexpr (Options::initialize && is_overwritten)
      return detail::copy_to_new_mirror(with_options(options, Kokkos::WithoutInitializing), source, name);
    else return detail::copy_to_new_mirror(options, source, name);
  }
}

}  // namespace granum::detail

namespace Kokkos {

template <granum::detail::Mirrored Source>
auto create_mirror(const Source& source) {
  return granum::detail::new_mirror(granum::detail::mirror_options(), granum::detail::mirrored(source));
}
template <granum::detail::MirrorArguments Options, granum::detail::Mirrored Source>
auto create_mirror(const Options& options, const Source& source) {
  return granum::detail::new_mirror(granum::detail::mirror_options(options), granum::detail::mirrored(source));
}
template <granum::detail::MirrorArguments Space, granum::detail::Mirrored Source>
auto create_mirror(Impl::WithoutInitializing_t option, const Space& space, const Source& source) {
  return granum::detail::new_mirror(granum::detail::mirror_options(option, space), granum::detail::mirrored(source));
}

template <granum::detail::Mirrored Source>
auto create_mirror_view(const Source& source) {
  return granum::detail::mirror_if_needed(granum::detail::mirror_options(), granum::detail::mirrored(source));
}
template <granum::detail::MirrorArguments Options, granum::detail::Mirrored Source>
auto create_mirror_view(const Options& options, const Source& source) {
  return granum::detail::mirror_if_needed(granum::detail::mirror_options(options), granum::detail::mirrored(source));
}
template <granum::detail::MirrorArguments Space, granum::detail::Mirrored Source>
auto create_mirror_view(Impl::WithoutInitializing_t option, const Space& space, const Source& source) {
  return granum::detail::mirror_if_needed(granum::detail::mirror_options(option, space),
                                          granum::detail::mirrored(source));
}

template <granum::detail::MirrorArguments Where, granum::detail::Mirrored Source>
auto create_mirror_view_and_copy(const Where& where, const Source& source, const std::string& label = "") {
  return granum::detail::mirror_and_copy(granum::detail::mirror_options(where), granum::detail::mirrored(source),
                                         label);
}
template <class Data, class... Properties>
auto create_mirror_view_and_copy(const View<Data, Properties...>& source) {
  return create_mirror_view_and_copy(typename View<Data, Properties...>::host_mirror_type::memory_space{}, source);
}

}  // namespace Kokkos
