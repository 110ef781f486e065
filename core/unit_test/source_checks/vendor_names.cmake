# cmake -DROOT=include -P vendor_names.cmake
# A GPU's assembly and intrinsics, and the calls of its runtime, appear only in the vendor folders.
cmake_minimum_required(VERSION 3.25)

set(intrinsics "(threadIdx|blockIdx|blockDim|gridDim|warpSize|clock64|atomic(Add|Sub|CAS|Exch|Min|Max|And|Or|Xor|Inc))[^A-Za-z_]"
    "__(sync[tw]|shfl|ballot|any_|all_|match|activemask|threadfence|nanosleep|popc|clz|ffs|umul|ldg|lane_id|builtin_amdgcn|hip_atomic)"
    "__(global|shared|constant|launch_bounds|grid_constant)__"
    "(cuda|hip)[A-Z][A-Za-z_0-9]*\\(" "(cub|rocprim)::"
    "asm( volatile)?\\(\"[a-z]+\\.") # The mnemonics of PTX have dots, and those of the hosts have none.
list(JOIN intrinsics "|" pattern)

cmake_path(GET ROOT PARENT_PATH project)
file(GLOB_RECURSE sources RELATIVE ${project} ${ROOT}/*.hpp ${project}/src/*.?pp)
file(STRINGS ${ROOT}/granum/vendor/nvidia.hpp found REGEX "${pattern}")
if(NOT found)
  message(FATAL_ERROR "The pattern does not even match the vendor's own file")
endif()

list(FILTER sources EXCLUDE REGEX "^(include/granum|src)/vendor/")
foreach(source IN LISTS sources)
  file(STRINGS ${project}/${source} lines REGEX "${pattern}")
  foreach(line IN LISTS lines)
    string(REGEX REPLACE "//.*" "" code "${line}")
    if(code MATCHES "(^|[^A-Za-z_])(${pattern})")
      message(SEND_ERROR "${source} must go through the vendor layer: ${line}")
    endif()
  endforeach()
endforeach()
