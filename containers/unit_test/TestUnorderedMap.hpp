#pragma once

#include <Kokkos_UnorderedMap.hpp>

#include <cstdint>

#include "support.hpp"

namespace Test {

template <class Space>
using NumberMap = Kokkos::UnorderedMap<std::uint32_t, std::uint32_t, Space>;

KOKKOS_INLINE_FUNCTION std::uint32_t value_for(std::uint32_t key) { return 3 * key + 1; }

// How many of the keys [0, count) the map holds, with their right values.
template <class Map>
std::uint32_t count_held(const Map& map, std::uint32_t count) {
  return test::count_if<typename Map::execution_space>(
      count, KOKKOS_LAMBDA(std::uint32_t key) {
        const std::uint32_t index = map.find(key);
        return map.valid_at(index) && map.key_at(index) == key && map.value_at(index) == value_for(key);
      });
}

// Inserts the keys [0, count), and returns how many were new.
template <class Map>
std::uint32_t insert_keys(const Map& map, std::uint32_t count) {
  return test::count_if<typename Map::execution_space>(
      count, KOKKOS_LAMBDA(std::uint32_t key) { return map.insert(key, value_for(key)).success(); });
}

// Each key comes `duplicates` times, from neighbouring iterations if `near`.
template <class Space>
void test_insert(std::uint32_t capacity, std::uint32_t inserts, std::uint32_t duplicates, bool near) {
  const std::uint32_t keys = (inserts + duplicates - 1) / duplicates;
  NumberMap<Space> map(capacity);
  const auto insert = KOKKOS_LAMBDA(std::uint32_t i) {
    const std::uint32_t key = near ? i / duplicates : i % keys;
    const auto result = map.insert(key, value_for(key));
    // A thread that loses the race must see the winner's entry whole. If it does not, the count is off.
    return result.success() || !result.existing() || map.value_at(result.index()) != value_for(key);
  };
  ASSERT_EQ(test::count_if<Space>(inserts, insert), keys);
  ASSERT_FALSE(map.failed_insert());
  ASSERT_EQ(map.size(), keys);
  ASSERT_EQ(count_held(map, keys), keys);
  ASSERT_EQ(test::count_if<Space>(
                2 * keys, KOKKOS_LAMBDA(std::uint32_t key) { return map.exists(key); }),
            keys);

  const auto erase = KOKKOS_LAMBDA(std::uint32_t i) { return map.erase(near ? i / duplicates : i % keys); };
  ASSERT_TRUE(map.begin_erase());
  ASSERT_EQ(test::count_if<Space>(inserts, erase), keys);
  ASSERT_TRUE(map.end_erase());
  ASSERT_EQ(map.size(), 0U);
  ASSERT_EQ(count_held(map, keys), 0U);
}

template <class Space>
void test_failed_insert(std::uint32_t capacity) {
  NumberMap<Space> map(capacity);
  const std::uint32_t room = map.capacity(), keys = 2 * capacity;
  ASSERT_EQ(insert_keys(map, keys), room);
  ASSERT_TRUE(map.failed_insert());
  ASSERT_EQ(map.size(), room);
  ASSERT_EQ(count_held(map, keys), room);

  ASSERT_TRUE(map.rehash(keys));
  ASSERT_FALSE(map.failed_insert());
  ASSERT_EQ(insert_keys(map, keys), keys - room);
  ASSERT_EQ(count_held(map, keys), keys);
}

template <class Space>
void test_deep_copy(std::uint32_t keys) {
  NumberMap<Space> map(keys);
  ASSERT_EQ(insert_keys(map, keys), keys);

  typename NumberMap<Space>::HostMirror mirror;
  Kokkos::deep_copy(mirror, map);
  ASSERT_EQ(mirror.capacity(), map.capacity());
  ASSERT_EQ(mirror.size(), keys);
  for (std::uint32_t key = 0; key < keys; ++key) ASSERT_EQ(mirror.value_at(mirror.find(key)), value_for(key));
  ASSERT_TRUE(mirror.insert(keys, value_for(keys)).success());
  EXPECT_EQ(map.size(), keys);

  NumberMap<Space> back;
  Kokkos::deep_copy(back, mirror);
  const typename NumberMap<Space>::const_map_type frozen = back;
  EXPECT_EQ(frozen.size(), keys + 1);
  EXPECT_EQ(count_held(frozen, keys + 9), keys + 1);
}

}  // namespace Test
