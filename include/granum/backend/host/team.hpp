// Teams of host threads, and of the sanitizer's. Vector lanes are left to the compiler, so each thread has one.
#pragma once

#include <granum/backend/host/engine.hpp>
#include <granum/backend/team_base.hpp>
#include <granum/base/exposed.hpp>
#include <granum/base/start_value.hpp>

#include <type_traits>

namespace granum::detail {

struct TeamRoom;

// Waits for all the team's threads.
void meet(TeamRoom& room, int rank);
// The same, and rank 0 gets the `value` of each. They must stay alive until the team meets again.
void* const* meet_with(TeamRoom& room, int rank, void* value);

// A thread's place in its team, and the team's memory.
struct TeamMember {
  TeamRoom* room;
  int rank, size;
  void* scratch[2];
  std::size_t scratch_bytes[2];
};

// One team kernel's turn on an instance.
class LeagueRun : public HostRun {
 public:
  LeagueRun(Queue& queue, const Launch& launch, const League& league, std::size_t slot_bytes, bool repeatable);

 private:
  friend class LeagueCursor;

  int league_size_;
  std::size_t scratch_bytes_[2]{}, team_pitch_ = 0;
  char* teams_ = nullptr;
};

// Walks the league ranks of one worker's team.
class LeagueCursor {
 public:
  explicit LeagueCursor(const Worker& worker);
  bool next(int& first, int& last);
  const TeamMember& member() const { return member_; }

 private:
  LeagueRun& run_;
  TeamMember member_{};
  int team_, teams_;
  std::uint64_t round_ = 0;
};

TeamLimits host_team_limits(const Queue& queue);

namespace exposed {

template <class Space>
class HostTeam : public TeamBase<HostTeam<Space>, Space> {
 public:
  // A host thread takes neighbouring iterations of a nested range. The sanitizer interleaves them as a GPU does.
  static constexpr bool impl_interleaves = Space::impl_side == device_side;

  HostTeam(int league_rank, int league_size, const TeamMember& member)
      : TeamBase<HostTeam, Space>(
            league_rank, league_size,
            {member.scratch[0], member.scratch_bytes[0], member.scratch[1], member.scratch_bytes[1]}),
        room_(member.room),
        rank_(member.rank),
        size_(member.size) {}

  KOKKOS_FUNCTION int team_rank() const {
    GRANUM_IF_SANITIZED(sanitizer::note_thread_identified());
    return rank_;
  }
  KOKKOS_FUNCTION int team_size() const { return size_; }
  KOKKOS_FUNCTION void team_barrier() const {
    impl_sync_lanes();
    KOKKOS_IF_ON_HOST((if (size_ > 1) meet(*room_, rank_);))
  }

  template <Level level>
  KOKKOS_FUNCTION int impl_rank() const {
    return level == Level::Lanes ? 0 : rank_;
  }
  template <Level level>
  KOKKOS_FUNCTION int impl_size() const {
    return level == Level::Lanes ? 1 : size_;
  }
  KOKKOS_FUNCTION void impl_sync_lanes() const { GRANUM_IF_SANITIZED(sanitizer::note_lanes_met()); }

  template <Level level, class T, class Join>
  KOKKOS_FUNCTION void impl_reduce([[maybe_unused]] T& value, [[maybe_unused]] const Join& join) const {
    impl_sync_lanes();
    KOKKOS_IF_ON_HOST((if (impl_size<level>() > 1) take_back(value, reduce<T>(value, join));))
  }

  template <Level level, class T, class Join>
  KOKKOS_FUNCTION void impl_scan([[maybe_unused]] T& value, [[maybe_unused]] T& total,
                                 [[maybe_unused]] const Join& join) const {
    GRANUM_IF_SANITIZED(if (level != Level::Lanes) sanitizer::note_thread_identified());
    impl_sync_lanes();
    KOKKOS_IF_ON_HOST((scan(impl_size<level>(), value, total, join);))
  }

  template <Level level, class T>
  KOKKOS_FUNCTION void impl_broadcast([[maybe_unused]] T& value, [[maybe_unused]] int source) const {
    impl_sync_lanes();
    KOKKOS_IF_ON_HOST((if (impl_size<level>() > 1) take_back(value, broadcast<T>(value, source));))
  }

 private:
  // The collectives work on copies, so that the address of the caller's accumulator never escapes and it can stay in a
  // register. A large value is worked on in place, to spare the stack.
  template <class T>
  using Working = std::conditional_t<is_large_value<T>, T&, T>;

  template <class T>
  static void take_back([[maybe_unused]] T& value, [[maybe_unused]] const T& worked_on) {
    if constexpr (!is_large_value<T>) value = worked_on;
  }

  template <class T, class Join>
  Working<T> reduce(Working<T> value, const Join& join) const {
    if (void* const* all = meet_with(*room_, rank_, &value)) {
      for (int r = 1; r < size_; ++r) join(value, *static_cast<const T*>(all[r]));
      for (int r = 1; r < size_; ++r) *static_cast<T*>(all[r]) = value;
    }
    meet(*room_, rank_);
    return value;
  }

  template <class T>
  Working<T> broadcast(Working<T> value, int source) const {
    if (void* const* all = meet_with(*room_, rank_, &value))
      for (int r = 0; r < size_; ++r)
        if (r != source) *static_cast<T*>(all[r]) = *static_cast<const T*>(all[source]);
    meet(*room_, rank_);
    return value;
  }

  template <class T, class Join>
  void scan(int size, T& value, T& total, const Join& join) const {
    struct Entry {
      Working<T> value, total;
    } mine{value, total};
    void* const alone = &mine;
    if (void* const* all = size > 1 ? meet_with(*room_, rank_, &mine) : &alone) {
      for (int r = 0; r < size; ++r) {
        T& theirs = static_cast<Entry*>(all[r])->value;
        const T contribution = theirs;
        theirs = mine.total;
        join(mine.total, contribution);
      }
      for (int r = 1; r < size; ++r) static_cast<Entry*>(all[r])->total = mine.total;
    }
    if (size > 1) meet(*room_, rank_);
    take_back(value, mine.value);
    take_back(total, mine.total);
  }

  TeamRoom* room_;
  int rank_, size_;
};

}  // namespace exposed

}  // namespace granum::detail
