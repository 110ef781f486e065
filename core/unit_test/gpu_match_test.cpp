#include "../../src/runtime/gpu_match.hpp"

#include <gtest/gtest.h>

namespace {

using granum::detail::gpu_mismatch;

TEST(gpu_match, machine_code_serves_later_gpus_of_its_major_version) {
  EXPECT_EQ(gpu_mismatch("H100", 90, {80, 90}), "");
  EXPECT_EQ(gpu_mismatch("L40", 89, {80}), "");
}

TEST(gpu_match, a_mismatch_names_the_option_to_set) {
  EXPECT_EQ(gpu_mismatch("A100", 80, {86, 120}),
            "this program was built for compute capability 8.6 and 12.0, but its GPU, A100, has 8.0. "
            "Configure Granum with -DKokkos_ARCH_AMPERE80=ON (nvcc's -arch=sm_80) and rebuild.");
  EXPECT_NE(gpu_mismatch("B300", 103, {90}).find("-DKokkos_ARCH_BLACKWELL103=ON"), std::string::npos);
  EXPECT_NE(gpu_mismatch("P100", 60, {90}).find("no Kokkos_ARCH option"), std::string::npos);
}

}  // namespace
