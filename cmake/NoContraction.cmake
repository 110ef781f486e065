# Granum::no_contraction: Kokkos::kokkos, for sources in which no compiler may fuse a multiply and an add by itself.
add_library(granum_no_contraction INTERFACE)
add_library(Granum::no_contraction ALIAS granum_no_contraction)
set_target_properties(granum_no_contraction PROPERTIES EXPORT_NAME no_contraction)
target_link_libraries(granum_no_contraction INTERFACE Kokkos::kokkos)

target_compile_options(granum_no_contraction INTERFACE
                       "$<$<OR:$<COMPILE_LANGUAGE:CXX>,$<COMPILE_LANG_AND_ID:CUDA,Clang>>:-ffp-contract=off>"
                       "$<$<COMPILE_LANG_AND_ID:CUDA,NVIDIA>:--fmad=false;-Xcompiler=-ffp-contract=off>")
if(Kokkos_CXX_COMPILER_ID STREQUAL "NVIDIA")
  target_compile_options(granum_no_contraction INTERFACE $<$<COMPILE_LANGUAGE:CXX>:--fmad=false>)
endif()
