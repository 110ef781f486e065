// The C++ names of the tools' interface. Kokkos Tools carries its own copies under these guards.
#include <granum/runtime/tool_interface.h>

#include <cstdint>

#ifndef KOKKOSP_DEVICE_INFO_HPP
#define KOKKOSP_DEVICE_INFO_HPP
namespace Kokkos::Profiling {
using KokkosPDeviceInfo = Kokkos_Profiling_KokkosPDeviceInfo;
}
#endif

#ifndef KOKKOSP_INTERFACE_HPP
#define KOKKOSP_INTERFACE_HPP

namespace Kokkos::Tools {

using SpaceHandle = Kokkos_Profiling_SpaceHandle;
using initFunction = Kokkos_Profiling_initFunction;
using finalizeFunction = Kokkos_Profiling_finalizeFunction;
using parseArgsFunction = Kokkos_Profiling_parseArgsFunction;
using printHelpFunction = Kokkos_Profiling_printHelpFunction;
using beginFunction = Kokkos_Profiling_beginFunction;
using endFunction = Kokkos_Profiling_endFunction;
using pushFunction = Kokkos_Profiling_pushFunction;
using popFunction = Kokkos_Profiling_popFunction;
using allocateDataFunction = Kokkos_Profiling_allocateDataFunction;
using deallocateDataFunction = Kokkos_Profiling_deallocateDataFunction;
using createProfileSectionFunction = Kokkos_Profiling_createProfileSectionFunction;
using startProfileSectionFunction = Kokkos_Profiling_startProfileSectionFunction;
using stopProfileSectionFunction = Kokkos_Profiling_stopProfileSectionFunction;
using destroyProfileSectionFunction = Kokkos_Profiling_destroyProfileSectionFunction;
using profileEventFunction = Kokkos_Profiling_profileEventFunction;
using beginDeepCopyFunction = Kokkos_Profiling_beginDeepCopyFunction;
using endDeepCopyFunction = Kokkos_Profiling_endDeepCopyFunction;
using beginFenceFunction = Kokkos_Profiling_beginFenceFunction;
using endFenceFunction = Kokkos_Profiling_endFenceFunction;
using dualViewSyncFunction = Kokkos_Profiling_dualViewSyncFunction;
using dualViewModifyFunction = Kokkos_Profiling_dualViewModifyFunction;
using declareMetadataFunction = Kokkos_Profiling_declareMetadataFunction;

namespace Experimental {

using EventSet = Kokkos_Profiling_EventSet;
using ToolSettings = Kokkos_Tools_ToolSettings;
using ToolProgrammingInterface = Kokkos_Tools_ToolProgrammingInterface;
using toolInvokedFenceFunction = Kokkos_Tools_toolInvokedFenceFunction;
using provideToolProgrammingInterfaceFunction = Kokkos_Tools_provideToolProgrammingInterfaceFunction;
using requestToolSettingsFunction = Kokkos_Tools_requestToolSettingsFunction;

using TuningString = Kokkos_Tools_Tuning_String;
using ValueSet = Kokkos_Tools_ValueSet;
using ValueRange = Kokkos_Tools_ValueRange;
using SetOrRange = Kokkos_Tools_VariableInfo_SetOrRange;
using ValueType = Kokkos_Tools_VariableInfo_ValueType;
using StatisticalCategory = Kokkos_Tools_VariableInfo_StatisticalCategory;
using CandidateValueType = Kokkos_Tools_VariableInfo_CandidateValueType;
using VariableInfo = Kokkos_Tools_VariableInfo;
using VariableValue = Kokkos_Tools_VariableValue;
using OptimizationGoal = Kokkos_Tools_OptimizationGoal;
using inputTypeDeclarationFunction = Kokkos_Tools_inputTypeDeclarationFunction;
using outputTypeDeclarationFunction = Kokkos_Tools_outputTypeDeclarationFunction;
using requestValueFunction = Kokkos_Tools_requestValueFunction;
using contextBeginFunction = Kokkos_Tools_contextBeginFunction;
using contextEndFunction = Kokkos_Tools_contextEndFunction;
using optimizationGoalDeclarationFunction = Kokkos_Tools_optimizationGoalDeclarationFunction;

enum class DeviceType { Serial, OpenMP, Cuda, HIP, OpenMPTarget, HPX, Threads, SYCL, OpenACC, Unknown };

enum SpecialSynchronizationCases : int { GlobalDeviceSynchronization = 1, DeepCopyResourceSynchronization = 2 };

struct ExecutionSpaceIdentifier {
  DeviceType type;
  std::uint32_t device_id, instance_id;
};

constexpr DeviceType devicetype_from_uint32t(std::uint32_t number) {
  return number < std::uint32_t(DeviceType::Unknown) ? DeviceType(number) : DeviceType::Unknown;
}

constexpr ExecutionSpaceIdentifier identifier_from_devid(std::uint32_t id) {
  return {devicetype_from_uint32t(id >> 24), id >> 17 & 0x7f, id & 0x1ffff};
}

template <class Space>
struct DeviceTypeTraits {
  static constexpr DeviceType id = [] {
    const char* const names[] = {"Serial", "OpenMP", "Cuda", "HIP"};
    for (int kind = 0; kind < 4; ++kind)
      if (__builtin_strcmp(Space::name(), names[kind]) == 0) return DeviceType(kind);
    return DeviceType::Unknown;
  }();
  static int device_id(const Space& space) { return int(identifier_from_devid(space.impl_instance_id()).device_id); }
};

template <class Space>
constexpr std::uint32_t device_id_root() {
  return std::uint32_t(DeviceTypeTraits<Space>::id) << 24;
}

// What callbacks receive for work on this instance.
template <class Space>
std::uint32_t device_id(const Space& space) noexcept {
  return space.impl_instance_id();
}

}  // namespace Experimental
}  // namespace Kokkos::Tools

#endif
