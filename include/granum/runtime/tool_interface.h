/* The binary interface between a Kokkos program and its tools, for C and C++. Kokkos Tools carries a copy under the
   same guard. Granum has no tuning interface, so those callbacks only keep their places. */
#ifndef KOKKOS_PROFILING_C_INTERFACE_HPP
#define KOKKOS_PROFILING_C_INTERFACE_HPP

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KOKKOSP_INTERFACE_VERSION 20240906

struct Kokkos_Profiling_KokkosPDeviceInfo {
  size_t deviceID;
};
struct Kokkos_Profiling_SpaceHandle {
  char name[64];
};
struct Kokkos_Tools_ToolSettings {
  bool requires_global_fencing;
  bool padding[255];
};
struct Kokkos_Tools_ToolProgrammingInterface;

/* NOLINTBEGIN(modernize-use-using): this is C */
typedef void (*Kokkos_Profiling_initFunction)(int load_order, uint64_t version, uint32_t device_count,
                                              struct Kokkos_Profiling_KokkosPDeviceInfo* devices);
typedef void (*Kokkos_Profiling_finalizeFunction)(void);
typedef void (*Kokkos_Profiling_parseArgsFunction)(int argc, char** argv);
typedef void (*Kokkos_Profiling_printHelpFunction)(char* program);
typedef void (*Kokkos_Profiling_beginFunction)(const char* label, uint32_t instance, uint64_t* id);
typedef void (*Kokkos_Profiling_endFunction)(uint64_t id);
typedef void (*Kokkos_Profiling_pushFunction)(const char* label);
typedef void (*Kokkos_Profiling_popFunction)(void);
typedef void (*Kokkos_Profiling_allocateDataFunction)(struct Kokkos_Profiling_SpaceHandle space, const char* label,
                                                      const void* data, uint64_t bytes);
typedef Kokkos_Profiling_allocateDataFunction Kokkos_Profiling_deallocateDataFunction;
typedef void (*Kokkos_Profiling_createProfileSectionFunction)(const char* label, uint32_t* id);
typedef void (*Kokkos_Profiling_startProfileSectionFunction)(uint32_t id);
typedef Kokkos_Profiling_startProfileSectionFunction Kokkos_Profiling_stopProfileSectionFunction,
    Kokkos_Profiling_destroyProfileSectionFunction;
typedef void (*Kokkos_Profiling_profileEventFunction)(const char* label);
typedef void (*Kokkos_Profiling_beginDeepCopyFunction)(struct Kokkos_Profiling_SpaceHandle to_space,
                                                       const char* to_label, const void* to,
                                                       struct Kokkos_Profiling_SpaceHandle from_space,
                                                       const char* from_label, const void* from, uint64_t bytes);
typedef void (*Kokkos_Profiling_endDeepCopyFunction)(void);
typedef Kokkos_Profiling_beginFunction Kokkos_Profiling_beginFenceFunction;
typedef Kokkos_Profiling_endFunction Kokkos_Profiling_endFenceFunction;
typedef void (*Kokkos_Profiling_dualViewSyncFunction)(const char* label, const void* data, bool is_device);
typedef Kokkos_Profiling_dualViewSyncFunction Kokkos_Profiling_dualViewModifyFunction;
typedef void (*Kokkos_Profiling_declareMetadataFunction)(const char* key, const char* value);
typedef void (*Kokkos_Tools_functionPointer)(void);
typedef void (*Kokkos_Tools_toolInvokedFenceFunction)(uint32_t instance);
typedef void (*Kokkos_Tools_provideToolProgrammingInterfaceFunction)(
    uint32_t actions, struct Kokkos_Tools_ToolProgrammingInterface offered);
typedef void (*Kokkos_Tools_requestToolSettingsFunction)(uint32_t count, struct Kokkos_Tools_ToolSettings* settings);
/* NOLINTEND(modernize-use-using) */

struct Kokkos_Tools_ToolProgrammingInterface {
  Kokkos_Tools_toolInvokedFenceFunction fence;
  Kokkos_Tools_functionPointer padding[31];
};

struct Kokkos_Profiling_EventSet {
  Kokkos_Profiling_initFunction init;
  Kokkos_Profiling_finalizeFunction finalize;
  Kokkos_Profiling_parseArgsFunction parse_args;
  Kokkos_Profiling_printHelpFunction print_help;
  Kokkos_Profiling_beginFunction begin_parallel_for;
  Kokkos_Profiling_endFunction end_parallel_for;
  Kokkos_Profiling_beginFunction begin_parallel_reduce;
  Kokkos_Profiling_endFunction end_parallel_reduce;
  Kokkos_Profiling_beginFunction begin_parallel_scan;
  Kokkos_Profiling_endFunction end_parallel_scan;
  Kokkos_Profiling_pushFunction push_region;
  Kokkos_Profiling_popFunction pop_region;
  Kokkos_Profiling_allocateDataFunction allocate_data, deallocate_data;
  Kokkos_Profiling_createProfileSectionFunction create_profile_section;
  Kokkos_Profiling_startProfileSectionFunction start_profile_section, stop_profile_section, destroy_profile_section;
  Kokkos_Profiling_profileEventFunction profile_event;
  Kokkos_Profiling_beginDeepCopyFunction begin_deep_copy;
  Kokkos_Profiling_endDeepCopyFunction end_deep_copy;
  Kokkos_Profiling_beginFenceFunction begin_fence;
  Kokkos_Profiling_endFenceFunction end_fence;
  Kokkos_Profiling_dualViewSyncFunction sync_dual_view, modify_dual_view;
  Kokkos_Profiling_declareMetadataFunction declare_metadata;
  Kokkos_Tools_provideToolProgrammingInterfaceFunction provide_tool_programming_interface;
  Kokkos_Tools_requestToolSettingsFunction request_tool_settings;
  /* Nine spare places, six for tuning and 232 more to spare. */
  Kokkos_Tools_functionPointer padding[247];
};

#endif
