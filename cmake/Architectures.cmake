# Turns the Kokkos_ARCH_* options into Kokkos_ARCH, granum_cpu_flags, Kokkos_CUDA_ARCHITECTURES and macros.

set(Kokkos_ARCH "")
set(granum_cpu_flags "")
set(granum_arch_macros "")
set(Kokkos_CUDA_ARCHITECTURES "")

if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64|ppc")
  set(native_flag -mcpu=native)
else()
  set(native_flag -march=native)
endif()

foreach(entry NATIVE:${native_flag} SNB:-march=sandybridge HSW:-march=haswell BDW:-march=broadwell SKL:-march=skylake
              SKX:-march=skylake-avx512 ICL:-march=icelake-client ICX:-march=icelake-server SPR:-march=sapphirerapids
              ZEN:-march=znver1 ZEN2:-march=znver2 ZEN3:-march=znver3 ZEN4:-march=znver4 ZEN5:-march=znver5
              ARMV80:-march=armv8-a ARMV81:-march=armv8.1-a ARMV84:-march=armv8.4-a A64FX:-mcpu=a64fx
              ARMV9_GRACE:-mcpu=neoverse-v2 POWER8:-mcpu=power8 POWER9:-mcpu=power9)
  string(REGEX MATCH "(.*):(.*)" found ${entry})
  set(name ${CMAKE_MATCH_1})
  set(flag ${CMAKE_MATCH_2})
  option(Kokkos_ARCH_${name} "Compile host code with ${flag}" OFF)
  granum_refuse_other_case(Kokkos_ARCH_${name})
  if(Kokkos_ARCH_${name})
    if(granum_cpu_flags)
      message(FATAL_ERROR "Choose one host architecture, not both Kokkos_ARCH_${Kokkos_ARCH} and Kokkos_ARCH_${name}.")
    endif()
    list(APPEND Kokkos_ARCH ${name})
    set(granum_cpu_flags ${flag})
  endif()
endforeach()

set(gpu_names VOLTA70 VOLTA72 TURING75 AMPERE80 AMPERE86 AMPERE87 ADA89 HOPPER90 BLACKWELL100 BLACKWELL103 BLACKWELL120
              RUBIN107)
set(gpu "")
foreach(name IN LISTS gpu_names)
  option(Kokkos_ARCH_${name} "Compile kernels for this NVIDIA GPU" OFF)
  granum_refuse_other_case(Kokkos_ARCH_${name})
  if(Kokkos_ARCH_${name})
    if(gpu)
      message(FATAL_ERROR "Choose one GPU architecture, not both Kokkos_ARCH_${gpu} and Kokkos_ARCH_${name}.")
    endif()
    set(gpu ${name})
  endif()
endforeach()

if(Kokkos_ENABLE_CUDA)
  if(NOT gpu)
    granum_find_gpu(capability)
    set(gpu ${gpu_names})
    list(FILTER gpu INCLUDE REGEX "[A-Z]${capability}$")
    if(NOT gpu)
      message(FATAL_ERROR "CUDA is on, but this machine has no GPU to take the architecture from. "
                          "Name one, as in -DKokkos_ARCH_HOPPER90=ON. The choices are: ${gpu_names}.")
    endif()
  endif()
  string(REGEX MATCH "([A-Z]+)([0-9]+)" found ${gpu})
  list(APPEND Kokkos_ARCH ${gpu})
  list(APPEND granum_arch_macros ${CMAKE_MATCH_1})
  set(Kokkos_CUDA_ARCHITECTURES ${CMAKE_MATCH_2})
endif()
list(APPEND granum_arch_macros ${Kokkos_ARCH})
