#include "gpu_match.hpp"

#include <utility>

#include "messages.hpp"

namespace granum::detail {

namespace {

constexpr std::pair<int, const char*> gpu_families[] = {
    {70, "VOLTA"},  {72, "VOLTA"},      {75, "TURING"},    {80, "AMPERE"},     {86, "AMPERE"},
    {87, "AMPERE"}, {89, "ADA"},        {90, "HOPPER"},    {100, "BLACKWELL"}, {103, "BLACKWELL"},
    {107, "RUBIN"}, {120, "BLACKWELL"}, {121, "BLACKWELL"}};

// Machine code runs on the later GPUs of its own major version.
bool code_runs_on(int code, int gpu) { return code / 10 == gpu / 10 && code <= gpu; }

}  // namespace

std::string gpu_mismatch(std::string_view gpu, int capability, const std::vector<int>& built_for) {
  std::string built;
  for (const int code : built_for) {
    if (code_runs_on(code, capability)) return "";
    built += text(built.empty() ? "" : " and ", code / 10, '.', code % 10);
  }
  std::string remedy = "Granum has no Kokkos_ARCH option for this GPU.";
  for (const auto& [code, family] : gpu_families)
    if (code_runs_on(code, capability))
      remedy =
          text("Configure Granum with -DKokkos_ARCH_", family, code, "=ON (nvcc's -arch=sm_", code, ") and rebuild.");
  return text("this program was built for compute capability ", built, ", but its GPU, ", gpu, ", has ",
              capability / 10, '.', capability % 10, ". ", remedy);
}

}  // namespace granum::detail
