// UnorderedMap and Bitset.
#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "TestBitset.hpp"
#include "TestUnorderedMap.hpp"

namespace {

using Test::NumberMap;

TEST_ON_SPACES(concurrent_inserts_of_one_key_give_one_success) {
  for (const bool near : {true, false}) {
    Test::test_insert<Space>(10000, 9000, 100, near);
    Test::test_insert<Space>(3000, 6001, 2, near);
    Test::test_insert<Space>(0, 500, 500, near);
  }
}

TEST_ON_SPACES(full_map_refuses_and_loses_nothing) {
  for (const std::uint32_t capacity : {100, 5000}) Test::test_failed_insert<Space>(capacity);
}

TEST_ON_SPACES(map_copies_to_its_mirror_and_back) { Test::test_deep_copy<Space>(2500); }

template <class Map>
std::map<std::uint32_t, std::uint32_t> contents_of(const Map& map) {
  auto mirror = Kokkos::create_mirror(map);
  Kokkos::deep_copy(mirror, map);
  std::map<std::uint32_t, std::uint32_t> contents;
  for (std::uint32_t i = 0; i < mirror.capacity(); ++i) {
    if (!mirror.valid_at(i)) continue;
    EXPECT_EQ(mirror.find(mirror.key_at(i)), i);
    contents[mirror.key_at(i)] = mirror.value_at(i);
  }
  return contents;
}

TEST_ON_SPACES(map_agrees_with_std_map_over_random_operations) {
  using Add = typename Kokkos::UnorderedMapInsertOpTypes<Kokkos::View<std::uint32_t*, Space>, std::uint32_t>::AtomicAdd;
  for (const unsigned seed : {1, 2, 3}) {
    std::mt19937 random(seed);
    // With the first seed, the map is often full.
    const std::uint32_t key_range = 250 * seed * seed;
    NumberMap<Space> map(100);
    std::map<std::uint32_t, std::uint32_t> model;
    for (int step = 0; step < 60; ++step) {
      SCOPED_TRACE(testing::Message() << "seed " << seed << ", step " << step);
      std::vector<std::uint32_t> batch(random() % key_range);
      for (std::uint32_t& key : batch) key = std::uint32_t(random() % key_range) << 20;
      const auto keys = test::to_view<Space>(batch);
      const std::size_t before = model.size();
      const unsigned operation = random() % 16;

      if (operation < 8) {
        const Kokkos::View<int*, Space> failed("failed", batch.size());
        const auto insert = KOKKOS_LAMBDA(std::uint32_t i) {
          const auto result = map.insert(keys(i), i, Add());
          failed(i) = result.failed();
          return result.success();
        };
        const std::uint32_t added = test::count_if<Space>(batch.size(), insert);
        const std::vector<int> refusals = test::to_vector(failed);
        for (std::uint32_t i = 0; i < batch.size(); ++i)
          if (refusals[i] == 0) model[batch[i]] += i;
        ASSERT_EQ(added, model.size() - before);
        ASSERT_EQ(map.failed_insert(), std::count(refusals.begin(), refusals.end(), 1) > 0);
        ASSERT_TRUE(!map.failed_insert() || model.size() == map.capacity());
        map.reset_failed_insert_flag();
      } else if (operation < 13) {
        const auto erase = KOKKOS_LAMBDA(std::uint32_t i) { return map.erase(keys(i)); };
        ASSERT_EQ(test::count_if<Space>(batch.size(), erase), 0U);
        map.begin_erase();
        for (const std::uint32_t key : batch) model.erase(key);
        ASSERT_EQ(test::count_if<Space>(batch.size(), erase), before - model.size());
        map.end_erase();
      } else if (operation < 15) {
        map.rehash(random() % key_range);
      } else {
        map.clear();
        model.clear();
      }
      ASSERT_EQ(map.size(), model.size());
      ASSERT_EQ(contents_of(map), model);
    }
  }
}

struct Edge {
  std::int64_t from, to;
};
// Edges have no direction, and most share their hash.
struct EdgeHash {
  KOKKOS_FUNCTION std::uint32_t operator()(const Edge& edge) const { return std::uint32_t(edge.from + edge.to) % 5; }
};
struct SameEdge {
  KOKKOS_FUNCTION bool operator()(const Edge& a, const Edge& b) const {
    return (a.from == b.from && a.to == b.to) || (a.from == b.to && a.to == b.from);
  }
};

TEST_ON_SPACES(set_uses_the_given_hash_and_equality) {
  const Kokkos::UnorderedMap<Edge, void, Space, EdgeHash, SameEdge> edges(300);
  const auto insert = KOKKOS_LAMBDA(std::uint32_t i) { return edges.insert({i / 20, i % 20}).success(); };
  EXPECT_EQ(test::count_if<Space>(400, insert), 210U);
  EXPECT_EQ(edges.size(), 210U);
}

struct Identity {
  KOKKOS_FUNCTION std::uint64_t operator()(std::uint64_t key) const { return key; }
};

// The mean length of the run of full slots that a key lies in, which is what a search costs.
template <class Hasher>
double crowding(int shift) {
  const Kokkos::UnorderedMap<std::uint64_t, void, Kokkos::HostSpace, Hasher> set(4096);
  for (std::uint64_t i = 0; i < 4096; ++i) set.insert(i << shift);
  const auto slots = set.impl_table().slots;
  double total = 0, run = 0;
  for (std::size_t i = 0; i < slots.extent(0); ++i) {
    if (slots(i) == 0) run = 0;
    else total += 2 * ++run - 1;
  }
  return total / set.size();
}

TEST(unordered_map, patterned_keys_crowd_no_more_than_random_ones) {
  // Linear probing with random keys gives 2.9 at this load.
  for (int shift = 0; shift <= 52; shift += 4) {
    EXPECT_LT(crowding<Kokkos::pod_hash<std::uint64_t>>(shift), 3.5) << shift;
    EXPECT_LT(crowding<Identity>(shift), 3.5) << shift;
  }
}

TEST(unordered_map, values_that_are_views_keep_their_counts) {
  using Array = Kokkos::View<int*, Kokkos::HostSpace>;
  const Array array("array", 1);
  Kokkos::UnorderedMap<int, Array, Kokkos::HostSpace> map(10);
  map.insert(1, array);
  map.rehash(1000);
  EXPECT_EQ(array.use_count(), 2);
  EXPECT_EQ(map.value_at(map.find(1)), array);
  map.clear();
  EXPECT_EQ(array.use_count(), 1);
}

struct KeepLargest {
  std::uint32_t* seen_index;
  template <class Values>
  KOKKOS_FUNCTION void op(const Values& values, std::uint32_t index, std::uint32_t value) const {
    *seen_index = index;
    Kokkos::atomic_max(&values(index), value);
  }
};

TEST(unordered_map, insert_operation_gets_the_entry_index) {
  const NumberMap<Kokkos::HostSpace> map(10);
  std::uint32_t seen_index = 0;
  for (const std::uint32_t value : {4, 9, 2})
    for (const std::uint32_t key : {1, 2, 3}) map.insert(key, key * value, KeepLargest{&seen_index});
  EXPECT_EQ(contents_of(map), (std::map<std::uint32_t, std::uint32_t>{{1, 9}, {2, 18}, {3, 27}}));
  EXPECT_EQ(seen_index, map.find(3));
}

TEST(unordered_map, capacity_stays_close_to_the_request) {
  using Map = NumberMap<Kokkos::HostSpace>;
  EXPECT_EQ(Map().capacity(), 128U);
  EXPECT_EQ(Map(6000).capacity(), 7040U);
}

TEST(unordered_map, refuses_a_negative_capacity) {
  using Map = NumberMap<Kokkos::HostSpace>;
  EXPECT_ERROR(Map(Kokkos::view_alloc("cells"), std::size_t(-5)), "UnorderedMap.*cells.*capacity is -5");
}

TEST_ON_SPACES(bitset_is_set_tested_and_searched_concurrently) { Test::test_bitset<Space>(); }

TEST_ON_SPACES(bitset_agrees_with_std_set_over_random_operations) {
  std::mt19937 random(4);
  for (const unsigned size : {45, 1000}) {
    Kokkos::Bitset<Space> bits(size);
    Kokkos::Bitset<Kokkos::HostSpace> mirror(size);
    std::set<unsigned> model;
    for (int step = 0; step < 30; ++step) {
      std::vector<std::uint32_t> batch(random() % size);
      for (std::uint32_t& bit : batch) bit = random() % (size + 9);
      const bool sets = random() % 2 == 0;
      std::uint32_t changes = 0;
      for (const std::uint32_t bit : batch) changes += sets ? bit < size && model.insert(bit).second : model.erase(bit);

      const auto chosen = test::to_view<Space>(batch);
      const auto change = KOKKOS_LAMBDA(std::uint32_t i) { return sets ? bits.set(chosen(i)) : bits.reset(chosen(i)); };
      ASSERT_EQ(test::count_if<Space>(batch.size(), change), changes);
      ASSERT_EQ(bits.count(), model.size());
      Kokkos::deep_copy(mirror, bits);
      for (unsigned bit = 0; bit < size; ++bit) ASSERT_EQ(mirror.test(bit), model.contains(bit));
    }
  }
}

TEST(bitset, refuses_a_copy_from_another_size) {
  Kokkos::Bitset<Kokkos::HostSpace> small(3), large(4);
  EXPECT_ERROR(Kokkos::deep_copy(small, large), "Bitset.*size is 3.* 4");
}

TEST(bitset, refuses_a_negative_size) {
  EXPECT_ERROR(Kokkos::Bitset<Kokkos::HostSpace>(std::size_t(-1)), "Bitset.*size is -1");
}

}  // namespace
