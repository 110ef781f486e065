granum_test_suite(simd_tests)

function(granum_instruction_set name compile emulator)
  add_test(NAME ${name}
           COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/include -DNAME=${name} "-DCOMPILE=${compile}"
                   "-DRUN=${emulator}" "-DEXPECTED=${ARGN}" -P ${CMAKE_CURRENT_SOURCE_DIR}/instruction_sets.cmake)
  set_tests_properties(${name} PROPERTIES LABELS once SKIP_REGULAR_EXPRESSION "this processor cannot run it")
endfunction()

if(Kokkos_ENABLE_CUDA)
  return()
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  granum_instruction_set(simd_avx2 "${CMAKE_CXX_COMPILER};-march=haswell" ""
                         "vfmadd...pd.[^%]*%ymm" "vsqrtpd.%ymm" "vdivpd.%ymm" "vroundpd" "vmaskmovpd")
  granum_instruction_set(simd_avx512 "${CMAKE_CXX_COMPILER};-march=skylake-avx512" ""
                         "vfmadd...pd.[^%]*%zmm" "vsqrtpd.%zmm" "vdivpd.%zmm" "vrndscalepd" "vmovupd.%zmm[^{]*{%k")
endif()

set(neon "fmla.v[0-9]+.2d" "fsqrt.v[0-9]+.2d" "fdiv.v[0-9]+.2d" "frintm.v[0-9]+.2d")
find_program(Granum_AARCH64_COMPILER aarch64-linux-gnu-g++)
find_program(Granum_AARCH64_EMULATOR qemu-aarch64)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64")
  granum_instruction_set(simd_neon ${CMAKE_CXX_COMPILER} "${CMAKE_CROSSCOMPILING_EMULATOR}" ${neon})
elseif(Granum_AARCH64_COMPILER AND Granum_AARCH64_EMULATOR)
  granum_instruction_set(simd_neon ${Granum_AARCH64_COMPILER} ${Granum_AARCH64_EMULATOR} ${neon})
endif()
