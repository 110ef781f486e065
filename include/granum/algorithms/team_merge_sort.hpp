// The merge sort for devices. A team loads a tile into scratch memory, and each thread merges a few keys of it in
// registers. CUB's would lose elements if the comparator is no strict weak order.
#pragma once

#include <granum/algorithms/merge_path.hpp>
#include <granum/base/atomics.hpp>
#include <granum/policy/team.hpp>

#include <cstdint>

namespace granum::detail::algorithms {

// Not under the sanitizer, where barriers are slow and the load past a spent input would be reported.
template <class Space, class Key>
inline constexpr bool merges_in_teams = Space::impl_side == device_side && std::is_trivially_copyable_v<Key> &&
                                        std::is_default_constructible_v<Key> && sizeof(Key) <= 64 && !is_sanitized;

// A tile in scratch memory. Values stay where they are, and follow their keys' `origins` at the end.
template <class Space, class Key, bool has_values>
class StagedTile {
 public:
  static constexpr int threads = Space::impl_is_gpu ? 256 : 8;
  // About 16 registers of keys for each thread. An odd number puts neighbouring threads on different banks.
  static constexpr int items = lesser(15, int(64 / sizeof(Key)) | 1);
  static constexpr int size = threads * items;

  using Policy = Kokkos::TeamPolicy<Space, Kokkos::LaunchBounds<threads>>;
  using Team = typename Policy::member_type;

  static Policy policy(const Space& space, Position count) {
    return Policy(space, int(divide_up<Position>(count, size)), threads)
        .set_scratch_size(0, Kokkos::PerTeam(sizeof(StagedTile) + alignof(StagedTile)));
  }

  KOKKOS_FORCEINLINE_FUNCTION static StagedTile& of(const Team& team) {
    return *static_cast<StagedTile*>(team.team_shmem().get_shmem_aligned(sizeof(StagedTile), alignof(StagedTile)));
  }

  // Takes the left input and then the right one.
  template <class From>
  KOKKOS_FORCEINLINE_FUNCTION void load(const Team& team, const From& from, const TileInputs<Position>& inputs) {
    const int count = count_of(inputs);
    Key mine[items];
    GRANUM_UNROLL
    for (int k = 0; k < items; ++k)
      if (const int i = k * threads + team.team_rank(); i < count) mine[k] = from.keys[source_of(i, inputs)];
    GRANUM_UNROLL
    for (int k = 0; k < items; ++k) {
      if (const int i = k * threads + team.team_rank(); i < count) {
        keys_[i] = mine[k];
        if constexpr (has_values) origins_[i] = std::uint16_t(i);
      }
    }
    if (team.team_rank() == 0) is_unsound_ = 0;
    team.team_barrier();
  }

  template <class To, class From>
  KOKKOS_FORCEINLINE_FUNCTION void store(const Team& team, const To& to, [[maybe_unused]] const From& from,
                                         const TileInputs<Position>& inputs) const {
    const int count = count_of(inputs);
    GRANUM_UNROLL
    for (int k = 0; k < items; ++k) {
      if (const int i = k * threads + team.team_rank(); i < count) {
        to.keys[inputs.out + i] = keys_[i];
        if constexpr (has_values) MoveAssign{}(to.values[inputs.out + i], from.values[source_of(origins_[i], inputs)]);
      }
    }
  }

  // Each thread sorts its own keys by odd-even transposition, which is stable and indexes registers by constants.
  template <class Before>
  KOKKOS_FORCEINLINE_FUNCTION void sort_shares(const Team& team, int count, const Before& before) {
    const int first = team.team_rank() * items, length = count - first;
    Held held;
    GRANUM_UNROLL
    for (int k = 0; k < items; ++k)
      if (k < length) held.set(k, keys_[first + k], first + k);
    GRANUM_UNROLL
    for (int round = 0; round < items; ++round) {
      GRANUM_UNROLL
      for (int k = round % 2; k + 1 < items; k += 2)
        if (k + 1 < length && before(held.keys[k + 1], held.keys[k])) held.swap_with_next(k);
    }
    put_back(team, held, count);
  }

  template <class Before>
  KOKKOS_FORCEINLINE_FUNCTION void merge(const Team& team, const MergePass<int>& pass, const Before& before) {
    const int rank = team.team_rank();
    Key* const keys = keys_;
    starts_[rank] = pass.find_start(rank, keys, before);
    team.team_barrier();
    Held held;
    for (;;) {
      const TileInputs<int> inputs = pass.inputs(rank, starts_);
      if (MergePass<int>::is_sound(inputs)) merge_into(held, inputs, before);
      else Kokkos::atomic_store(&is_unsound_, 1);
      team.team_barrier();
      if (is_unsound_ == 0) break;
      team.team_barrier();  // Everybody has seen the flag before it is cleared.
      if (rank == 0) {
        pass.reconcile(starts_);
        is_unsound_ = 0;
      }
      team.team_barrier();
    }
    put_back(team, held, pass.count);
  }

  KOKKOS_FORCEINLINE_FUNCTION static int count_of(const TileInputs<Position>& inputs) {
    return int(inputs.left_end - inputs.left) + int(inputs.right_end - inputs.right);
  }

 private:
  // One thread's share, in registers.
  struct Held {
    Key keys[items];
    int origins[items];

    KOKKOS_FORCEINLINE_FUNCTION void set(int k, const Key& key, int origin) {
      keys[k] = key;
      origins[k] = origin;
    }
    KOKKOS_FORCEINLINE_FUNCTION void swap_with_next(int k) {
      const Key key = keys[k];
      const int origin = origins[k];
      set(k, keys[k + 1], origins[k + 1]);
      set(k + 1, key, origin);
    }
  };

  KOKKOS_FORCEINLINE_FUNCTION static Position source_of(int i, const TileInputs<Position>& inputs) {
    const int lefts = int(inputs.left_end - inputs.left);
    return i < lefts ? inputs.left + i : inputs.right + (i - lefts);
  }

  // Holds the head of each input, so that a step costs one load. A spent input's head is loaded but never compared.
  template <class Before>
  KOKKOS_FORCEINLINE_FUNCTION void merge_into(Held& held, TileInputs<int> inputs, const Before& before) const {
    const int length = (inputs.left_end - inputs.left) + (inputs.right_end - inputs.right);
    Key left = keys_[inputs.left], right = keys_[inputs.right];
    GRANUM_UNROLL
    for (int k = 0; k < items; ++k) {
      if (k < length) {
        const bool takes_right =
            inputs.right < inputs.right_end && (inputs.left == inputs.left_end || before(right, left));
        const int taken = takes_right ? inputs.right++ : inputs.left++;
        const int origin = has_values ? origins_[taken] : 0;
        const Key next = keys_[taken + 1];
        if (takes_right) {
          held.set(k, right, origin);
          right = next;
        } else {
          held.set(k, left, origin);
          left = next;
        }
      }
    }
  }

  KOKKOS_FORCEINLINE_FUNCTION void put_back(const Team& team, const Held& held, int count) {
    GRANUM_UNROLL
    for (int k = 0; k < items; ++k) {
      if (const int i = team.team_rank() * items + k; i < count) {
        keys_[i] = held.keys[k];
        if constexpr (has_values) origins_[i] = std::uint16_t(held.origins[k]);
      }
    }
    team.team_barrier();
  }

  Key keys_[size + 1];
  std::uint16_t origins_[has_values ? size : 1];
  int starts_[threads];
  int is_unsound_;
};

template <class Tile, class To, class From, class Before>
struct SortTilesInTeams {
  To to;
  From from;
  Before before;
  Position count;

  KOKKOS_FUNCTION void operator()(const typename Tile::Team& team) const {
    const Position first = Position(team.league_rank()) * Tile::size, last = lesser(first + Tile::size, count);
    const TileInputs<Position> inputs{first, last, last, last, first};
    const int length = int(last - first);
    Tile& tile = Tile::of(team);
    tile.load(team, from, inputs);
    tile.sort_shares(team, length, before);
    for (int shares = 1; shares * Tile::items < length; shares *= 2)
      tile.merge(team, {length, shares * Tile::items, Tile::items, 2 * shares}, before);
    tile.store(team, to, from, inputs);
  }
};

template <class Tile, class To, class From, class Before>
struct MergeTilesInTeams {
  To to;
  From from;
  Before before;
  MergePass<Position> pass;
  const Position* starts;

  KOKKOS_FUNCTION void operator()(const typename Tile::Team& team) const {
    const TileInputs<Position> inputs = pass.inputs(team.league_rank(), starts);
    Tile& tile = Tile::of(team);
    tile.load(team, from, inputs);
    tile.merge(team, {Tile::count_of(inputs), int(inputs.left_end - inputs.left), Tile::items, Tile::threads}, before);
    tile.store(team, to, from, inputs);
  }
};

template <class To, class From>
struct MoveRecords {
  To to;
  From from;
  KOKKOS_FUNCTION void operator[](Position i) const { to.take(i, from, i); }
};

template <class Tile, class Space, class To, class From, class Before>
void merge_runs_in_teams(const Space& space, Position count, Position run, const To& to, const From& from,
                         const Before& before, Position* starts) {
  const MergePass<Position> pass{count, run, Tile::size, 2 * run / Tile::size};
  find_starts(space, pass, from.keys, before, starts);
  Kokkos::parallel_for(sort_label, Tile::policy(space, count),
                       MergeTilesInTeams<Tile, To, From, Before>{to, from, before, pass, starts});
}

template <class Space, class Home, class Away, class Before>
void merge_sort_in_teams(const Space& space, Position count, const Home& home, const Away& away, const Before& before) {
  using Tile = StagedTile<Space, typename Home::Key, Home::has_values>;
  Kokkos::parallel_for(sort_label, Tile::policy(space, count),
                       SortTilesInTeams<Tile, Away, Home, Before>{away, home, before, count});
  const auto starts = temporary<Position>(space, divide_up<Position>(count, Tile::size));
  bool is_home = false;
  for (Position run = Tile::size; run < count; run *= 2, is_home = !is_home) {
    if (is_home) merge_runs_in_teams<Tile>(space, count, run, away, home, before, starts.data());
    else merge_runs_in_teams<Tile>(space, count, run, home, away, before, starts.data());
  }
  if (!is_home) launch_each(sort_label, space, count, MoveRecords<Home, Away>{home, away});
}

}  // namespace granum::detail::algorithms
