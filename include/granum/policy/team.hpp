// Kokkos::TeamPolicy.
#pragma once

#include <granum/base/forward.hpp>
#include <granum/policy/bounds.hpp>
#include <granum/policy/properties.hpp>

#include <climits>
#include <cstddef>
#include <cstdint>

namespace Kokkos {

struct ParallelForTag {};
struct ParallelReduceTag {};
struct ParallelScanTag {};

namespace Impl {

struct PerTeamValue {
  std::size_t value;
};
struct PerThreadValue {
  std::size_t value;
};

}  // namespace Impl

inline Impl::PerTeamValue PerTeam(std::size_t bytes) { return {bytes}; }
inline Impl::PerThreadValue PerThread(std::size_t bytes) { return {bytes}; }

}  // namespace Kokkos

namespace granum::detail {

template <class T>
concept SizeOrAuto = SizeLike<T> || std::is_same_v<T, Kokkos::AUTO_t>;

// Defined with the patterns, which know what kernel a functor makes.
template <class Policy, class Functor>
struct TeamSizing;
// Defined in compat/legacy_v2.hpp.
template <class Policy, class Functor>
struct LegacyPattern;

}  // namespace granum::detail

namespace Kokkos {

template <class... Properties>
class TeamPolicy : public granum::detail::PolicyTraits<Properties...> {
 public:
  using traits = granum::detail::PolicyTraits<Properties...>;
  using typename traits::execution_space;
  using execution_policy = TeamPolicy;
  using member_type = typename execution_space::impl_team;

  TeamPolicy() = default;

  template <granum::detail::SizeLike Teams, granum::detail::SizeOrAuto Threads, granum::detail::SizeOrAuto Lanes = int>
  TeamPolicy(const execution_space& space, Teams league_size, Threads team_size, Lanes vector_length = 1)
      : space_(space),
        league_{checked("league size", league_size, 0),
                checked("team size", team_size, -1),
                checked("vector length", vector_length, -1),
                {}} {
    if (league_.team_size == 0 && space.concurrency() > 1)
      granum::detail::fail_team_argument("team size", "must be positive or Kokkos::AUTO", 0);
    league_.team_size = league_.team_size == 0 ? 1 : league_.team_size < 0 ? 0 : league_.team_size;
    // The largest power of two that both the request and the back end allow.
    const int wanted = league_.vector_length;
    league_.vector_length = wanted < 0 ? 0 : vector_length_max();
    while (league_.vector_length > 1 && league_.vector_length > wanted) league_.vector_length /= 2;
  }

  template <granum::detail::SizeLike Teams, granum::detail::SizeOrAuto Threads, granum::detail::SizeOrAuto Lanes = int>
  TeamPolicy(Teams league_size, Threads team_size, Lanes vector_length = 1)
      : TeamPolicy(execution_space(), league_size, team_size, vector_length) {}

  template <class... Others>
  TeamPolicy(const TeamPolicy<Others...>& other)
      : space_(other.space()), league_(other.impl_league()), chunk_(int(other.impl_chunk())) {
    this->impl_occupancy_percent = other.impl_occupancy_percent;
  }

  KOKKOS_FUNCTION const execution_space& space() const { return space_; }
  int league_size() const { return league_.size; }
  // With AUTO: -1 on a device, where the size depends on the kernel.
  int team_size() const {
    return !impl_auto_team_size()                                    ? league_.team_size
           : execution_space::impl_side == granum::detail::host_side ? 1
                                                                     : -1;
  }
  int impl_vector_length() const { return impl_auto_vector_length() ? 1 : league_.vector_length; }
  bool impl_auto_team_size() const { return league_.team_size == 0; }
  bool impl_auto_vector_length() const { return league_.vector_length == 0; }

  static int vector_length_max() { return execution_space::impl_vector_limit(); }
  static int scratch_size_max(int level) {
    return execution_space::impl_scratch_limit(checked_level("scratch_size_max: level", level));
  }

  int chunk_size() const { return chunk_ > 0 ? chunk_ : 1; }
  TeamPolicy& set_chunk_size(int chunk) {
    chunk_ = chunk > 0 ? chunk : 0;
    return *this;
  }

  TeamPolicy& set_scratch_size(int level, Impl::PerTeamValue bytes) {
    league_.scratch[checked_level("set_scratch_size: level", level)].per_team = bytes.value;
    return *this;
  }
  TeamPolicy& set_scratch_size(int level, Impl::PerThreadValue bytes) {
    league_.scratch[checked_level("set_scratch_size: level", level)].per_thread = bytes.value;
    return *this;
  }
  TeamPolicy& set_scratch_size(int level, Impl::PerTeamValue per_team, Impl::PerThreadValue per_thread) {
    return set_scratch_size(level, per_team).set_scratch_size(level, per_thread);
  }
  TeamPolicy& set_scratch_size(int level, Impl::PerThreadValue per_thread, Impl::PerTeamValue per_team) {
    return set_scratch_size(level, per_team, per_thread);
  }

  std::size_t team_scratch_size(int level) const {
    return league_.scratch[checked_level("team_scratch_size: level", level)].per_team;
  }
  std::size_t thread_scratch_size(int level) const {
    return league_.scratch[checked_level("thread_scratch_size: level", level)].per_thread;
  }
  std::size_t scratch_size(int level, int threads = -1) const {
    if (threads < 0) threads = impl_auto_team_size() ? 1 : league_.team_size;
    return team_scratch_size(level) + std::size_t(threads) * thread_scratch_size(level);
  }

  // The last argument is ParallelForTag or ParallelReduceTag, and the latter may follow a reducer.
  template <class Functor, class First, class... Pattern>
  int team_size_max(const Functor& functor, const First& first, const Pattern&... pattern) const {
    return granum::detail::TeamSizing<TeamPolicy, Functor>::limits(*this, functor, first, pattern...).largest;
  }
  template <class Functor, class First, class... Pattern>
  int team_size_recommended(const Functor& functor, const First& first, const Pattern&... pattern) const {
    return granum::detail::TeamSizing<TeamPolicy, Functor>::limits(*this, functor, first, pattern...).recommended;
  }

#if defined(GRANUM_LEGACY_V2)
  template <class Functor>
  static int team_size_max(const Functor& functor) {
    return TeamPolicy(1, AUTO).team_size_max(functor, granum::detail::LegacyPattern<TeamPolicy, Functor>::tag);
  }
  template <class Functor>
  static int team_size_recommended(const Functor& functor) {
    return TeamPolicy(1, AUTO).team_size_recommended(functor, granum::detail::LegacyPattern<TeamPolicy, Functor>::tag);
  }
#endif

  const granum::detail::League& impl_league() const { return league_; }
  std::uint64_t impl_chunk() const { return std::uint64_t(chunk_); }

 private:
  template <class T>
  static int checked([[maybe_unused]] const char* what, [[maybe_unused]] const T& given, [[maybe_unused]] int least) {
    if constexpr (std::is_same_v<T, AUTO_t>) {
      return -1;
    } else {
      const auto value = static_cast<std::int64_t>(given);
      if (value < least) granum::detail::fail_team_argument(what, "must not be negative", value);
      if (value > INT_MAX) granum::detail::fail_team_argument(what, "must fit in an int", value);
      return int(value);
    }
  }

  static int checked_level(const char* what, int level) {
    if (level != 0 && level != 1) granum::detail::fail_team_argument(what, "must be 0 or 1", level);
    return level;
  }

  execution_space space_;
  granum::detail::League league_;
  int chunk_ = 0;
};

TeamPolicy() -> TeamPolicy<>;
template <granum::detail::SizeLike Teams, class... Sizes>
TeamPolicy(Teams, Sizes...) -> TeamPolicy<>;
template <class... Sizes>
TeamPolicy(const DefaultExecutionSpace&, Sizes...) -> TeamPolicy<>;
template <ExecutionSpace Space, class... Sizes>
  requires(!std::is_same_v<Space, DefaultExecutionSpace>)
TeamPolicy(const Space&, Sizes...) -> TeamPolicy<Space>;

}  // namespace Kokkos
