// Lays a shape over a grid of threads. A plan is a function of the device's limits, the kernel and the shape alone.
#pragma once

#include <granum/backend/gpu/plans.hpp>

#include "device_limits.hpp"

namespace granum::detail {

template <class Walk>
struct Planned {
  Grid grid;
  Walk walk;
};

// Pointers in the plans are left null.
class Planner {
 public:
  Planner(const DeviceLimits& device, const KernelLimits& kernel, const Launch& launch = {},
          Purpose purpose = Purpose::loop, const Accumulators& values = {})
      : device_(device), kernel_(kernel), launch_(launch), purpose_(purpose), values_(values) {}

  Planned<RangePlan> range(const BoxBounds& range) const;
  Planned<BoxPlan> box(const BoxBounds& box) const;
  // A warp takes `rows` rows of indices at a time.
  Planned<ScanPlan> scan(const BoxBounds& range, unsigned block, unsigned rows) const;
  // Throws if the team or its scratch is too large.
  Planned<LeaguePlan> league(const League& league) const;
  TeamLimits team_limits(const League& league) const;

 private:
  struct Tile {
    std::uint64_t across, down = 1, planes = 1;
    bool is_users = false;
  };

  std::uint64_t blocks_per_multiprocessor(unsigned threads, std::size_t shared) const;
  std::uint64_t resident_blocks(const Grid& grid) const;
  std::uint64_t most_blocks(const Grid& grid) const;
  Grid first_block() const;
  Rounds partition(Grid& grid, std::uint64_t items, unsigned least_each, unsigned most_each) const;
  Tile choose_tile(const BoxBounds& box, const Grid& grid) const;
  bool is_heavy_loop() const;
  std::uint64_t choose_depth(std::uint64_t points, std::uint64_t steps, const Grid& grid) const;

  const DeviceLimits& device_;
  KernelLimits kernel_;
  Launch launch_;
  Purpose purpose_;
  Accumulators values_;
};

}  // namespace granum::detail
