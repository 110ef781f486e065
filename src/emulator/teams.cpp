// The emulator's launch of teams. Each is a block of the simulated GPU, in an order that makes a program's bugs show.
#include <granum/backend/emulator/engine.hpp>
#include <granum/base/integers.hpp>
#include <granum/runtime/kernel_frame.hpp>

#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include "../runtime/messages.hpp"
#include "../vendor/simulated/block.hpp"
#include "emulator.hpp"
#include "shuffle.hpp"

namespace granum::detail {

namespace {

// Plain pointers: nothing may be destroyed before an atexit handler finalizes.
gpu::Block* worker_blocks[emulator_workers];

std::size_t scratch_pitch(std::size_t bytes) { return round_up<std::size_t>(bytes, 256); }

// A thread runs alone for as long as it can, so one that reads too early finds that the others have not written yet.
bool advance_thread(gpu::Block& block, unsigned thread, unsigned lanes, std::uint64_t salt) {
  for (bool has_moved = false;; has_moved = true) {
    Shuffle order(lanes, salt);
    bool moves = false;
    for (unsigned k = 0; k < lanes; ++k) moves |= block.give_turn(thread * lanes + unsigned(order.next()));
    if (!block.complete_warp_operations(thread * lanes, lanes) && !moves) return has_moved;
  }
}

[[noreturn]] void fail_uneven_barrier(const gpu::Block& block, int league_rank, unsigned lanes) {
  const unsigned threads = block.size() / lanes,
                 waiting = divide_up(block.count(gpu::Block::Waiting::for_block), lanes);
  abort_with(text("granum::Emulator: only part of team ", league_rank, " in kernel \"", current_kernel->label,
                  "\" reached a barrier: of its ", threads, " threads, ", waiting,
                  " wait at team_barrier or in the team's reduction, scan or broadcast, and ",
                  block.count(gpu::Block::Waiting::for_ever) / lanes, " have finished. Every thread and vector lane ",
                  "must reach each of those: keep them out of branches, single and nested loops."));
}

void run_team(gpu::Block& block, const TeamShape& shape, int league_rank, const std::function<void()>& body) {
  const auto threads = unsigned(shape.team_size), lanes = unsigned(shape.vector_length);
  block.start({{}, {}, {lanes, threads, 1}, {1, 1, 1}, nullptr}, body);
  for (auto salt = std::uint64_t(league_rank);; ++salt) {
    Shuffle order(threads, salt);
    bool has_moved = false;
    for (unsigned k = 0; k < threads; ++k) has_moved |= advance_thread(block, unsigned(order.next()), lanes, salt);

    // A GPU would let a barrier pass without the threads that have ended, but no program may count on that.
    const bool has_ended = block.count(gpu::Block::Waiting::for_ever) == block.size();
    if (has_ended || block.count(gpu::Block::Waiting::for_block) == block.size()) block.release_barrier();
    else if (!has_moved) fail_uneven_barrier(block, league_rank, lanes);
    if (has_ended) return;
  }
}

}  // namespace

void scatter_teams(const TeamShape& shape, void (*visit)(const void*, int, int, const TeamMember&),
                   const void* context) {
  run_workers([&](int worker) {
    const std::uint64_t teams =
        worker < shape.league_size ? divide_up(shape.league_size - worker, emulator_workers) : 0;
    if (teams == 0) return;
    if (worker_blocks[worker] == nullptr) worker_blocks[worker] = new gpu::Block;

    const std::size_t near_pitch = scratch_pitch(shape.scratch_bytes[0]),
                      bytes = near_pitch + scratch_pitch(shape.scratch_bytes[1]);
    const std::unique_ptr<char, void (*)(void*)> scratch(static_cast<char*>(std::aligned_alloc(256, bytes + 256)),
                                                         std::free);
    if (scratch == nullptr) fail_to_allocate(EmulatorSpace::impl_memory(), "Kokkos::team_scratch", double(bytes), "");

    Shuffle order(teams, std::uint64_t(worker));
    for (std::uint64_t k = 0; k < teams; ++k) {
      const int league_rank = int(order.next()) * emulator_workers + worker;
      std::memset(scratch.get(), poison, bytes);
      run_team(*worker_blocks[worker], shape, league_rank, [&] {
        visit(context, worker, league_rank,
              {.room = nullptr,
               .rank = int(gpu::thread_index().y),
               .size = shape.team_size,
               .scratch = {scratch.get(), scratch.get() + near_pitch},
               .scratch_bytes = {shape.scratch_bytes[0], shape.scratch_bytes[1]}});
      });
    }
  });
}

void free_team_fibers() {
  for (gpu::Block*& block : worker_blocks) delete std::exchange(block, nullptr);
}

}  // namespace granum::detail
