// What to tell somebody whose GPU is not one that the kernels were compiled for.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace granum::detail {

// Capabilities are written as in sm_90. Empty if one of `built_for` has machine code that runs on this GPU.
std::string gpu_mismatch(std::string_view gpu, int capability, const std::vector<int>& built_for);

}  // namespace granum::detail
