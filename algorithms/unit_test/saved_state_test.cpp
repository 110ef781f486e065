#include <Granum_Reproducible.hpp>

#include <string_view>

#include "testing.hpp"

namespace saved_state_test {

using Bytes = std::vector<std::byte>;
using Words = std::vector<std::uint64_t>;

// Each state draws a different number of times, so that their positions differ.
template <class Pool>
Words draw(const Pool& pool) {
  using Space = typename Pool::execution_space;
  const Kokkos::View<std::uint64_t*, Space> drawn("drawn", pool.get_num_states());
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, drawn.size()), KOKKOS_LAMBDA(int i) {
        auto generator = pool.get_state(i);
        for (int k = 0; k <= i % 20; ++k) drawn(i) = generator.urand64();
        pool.free_state(generator);
      });
  return test::to_vector(drawn);
}

// Calls `check` with an unseeded pool of each kind on each of the spaces.
template <class... Spaces, class Check>
void on_each_pool(const Check& check) {
  check(Kokkos::Random_XorShift64_Pool<Spaces>()...);
  check(Kokkos::Random_XorShift1024_Pool<Spaces>()...);
  check(Kokkos::Random_SFC64_Pool<Spaces>()...);
}

// The stored form, written as the manual describes it.
Bytes stored(const Words& words_after_magic) {
  Bytes bytes;
  const auto append = [&](std::uint64_t word) {
    for (int k = 0; k < 8; ++k, word /= 256) bytes.push_back(std::byte(word % 256));
  };
  for (const char letter : std::string_view("GRANUMRP")) bytes.push_back(std::byte(letter));
  for (const std::uint64_t word : words_after_magic) append(word);
  std::uint64_t checksum = 14695981039346656037U;
  for (const std::byte byte : bytes) checksum = (checksum ^ std::uint64_t(byte)) * 1099511628211U;
  append(checksum);
  return bytes;
}

TEST_ON_SPACES(restored_pool_draws_what_the_saved_one_went_on_to_draw) {
  on_each_pool<Space>([](auto pool) {
    pool.init(7, 37);
    draw(pool);
    const Bytes saved = granum::save_state(pool);
    const Words next = draw(pool);
    const auto captured_earlier = pool;
    granum::restore_state(pool, saved);
    EXPECT_EQ(draw(captured_earlier), next);
  });
}

TEST_ON_SPACES(unseeded_pool_takes_the_states_of_another_back_end) {
  on_each_pool<Kokkos::DefaultHostExecutionSpace, Space>([](auto original, auto restored) {
    original.init(7, 37);
    draw(original);
    granum::restore_state(restored, granum::save_state(original));
    EXPECT_EQ(draw(restored), draw(original));
  });
}

TEST_ON_SPACES(restored_states_can_be_borrowed_and_saved_again) {
  on_each_pool<Space>([](auto pool) {
    const Bytes saved = granum::save_state(decltype(pool)(7, 3));
    granum::restore_state(pool, saved);
    EXPECT_EQ(granum::save_state(pool), saved);
  });
}

TEST_ON_SPACES(pool_format_version_1_is_written_and_read_as_documented) {
  const auto check = [](auto pool, auto generator, const Words& words) {
    granum::restore_state(pool, stored(words));
    EXPECT_EQ(granum::save_state(pool), stored(words));
    EXPECT_EQ(draw(pool), Words{generator.urand64()});
  };
  check(Kokkos::Random_XorShift64_Pool<Space>(), Kokkos::Random_XorShift64<Space>(12345), {1, 1, 1, 12345});
  check(Kokkos::Random_SFC64_Pool<Space>(), Kokkos::Random_SFC64<Space>(0, 6, 7, 8), {1, 3, 1, 0, 6, 7, 8});
  const Kokkos::View<std::uint64_t[1][16], Kokkos::HostSpace> row("row");
  Words words{1, 2, 1, 5};
  for (int k = 0; k < 16; ++k) words.push_back(row(0, k) = test::scramble(k));
  check(Kokkos::Random_XorShift1024_Pool<Space>(), Kokkos::Random_XorShift1024<Space>(row, 5), words);
}

template <class Pool>
void expect_refusal(Pool& pool, const Bytes& bytes, const char* reason) {
  const Bytes before = granum::save_state(pool);
  EXPECT_ERROR(granum::restore_state(pool, bytes), reason);
  EXPECT_EQ(granum::save_state(pool), before);
}

TEST_ON_SPACES(pool_refuses_a_state_that_is_cut_anywhere) {
  Kokkos::Random_SFC64_Pool<Space> pool(1, 2);
  for (Bytes cut = granum::save_state(decltype(pool)(2, 2)); !cut.empty();) {
    cut.pop_back();
    expect_refusal(pool, cut, "truncated");
  }
}

TEST_ON_SPACES(pool_refuses_a_state_with_any_byte_changed) {
  Kokkos::Random_XorShift64_Pool<Space> pool(1, 2);
  Bytes bytes = granum::save_state(decltype(pool)(2, 2));
  for (std::byte& byte : bytes) {
    byte ^= std::byte{16};
    expect_refusal(pool, bytes, "granum::restore_state");
    byte ^= std::byte{16};
  }
}

TEST_ON_SPACES(pool_says_why_it_refuses_a_state) {
  Kokkos::Random_XorShift64_Pool<Space> pool(1, 2);
  expect_refusal(pool, Bytes(100), "did not come from granum::save_state");
  expect_refusal(pool, stored({2, 1, 2, 5, 6}), "format version 2");
  expect_refusal(pool, stored({1, 3, 1, 5, 6, 7, 8}), "another pool: Random_SFC64_Pool");
  expect_refusal(pool, stored({1, 1, 3, 5, 6, 7}), "3 states were saved, but the pool has 2");
  expect_refusal(pool, stored({1, 1, 2, 5, 6, 7}), "too long");
  expect_refusal(pool, stored({1, 1, 2, 5, 0}), "generator 1 cannot have these words");
}

TEST_ON_SPACES(unseeded_pool_stays_so_after_a_refusal) {
  Kokkos::Random_XorShift64_Pool<Space> pool;
  EXPECT_ERROR(granum::restore_state(pool, stored({1, 1, 2, 5})), "truncated");
  EXPECT_EQ(pool.get_num_states(), 0);
}

TEST_ON_SPACES(unseeded_pool_cannot_be_saved) {
  EXPECT_ERROR(granum::save_state(Kokkos::Random_XorShift64_Pool<Space>()), "never given a seed");
}

TEST_ON_DEVICES(pool_with_a_borrowed_state_cannot_be_saved) {
  const Kokkos::Random_XorShift64_Pool<Space> pool(1, 1);
  Kokkos::parallel_for(
      Kokkos::RangePolicy<Space>(0, 1), KOKKOS_LAMBDA(int) { pool.get_state(); });
  EXPECT_ERROR(granum::save_state(pool), "state 0 is still borrowed");
}

}  // namespace saved_state_test
