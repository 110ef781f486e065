# cmake -DROOT=include "-DCOMPILE=compiler;flags" -P internal_headers.cmake
# Each internal header compiles alone. Those that need a vendor's compiler or headers are left to its build.
cmake_minimum_required(VERSION 3.25)

file(GLOB_RECURSE headers RELATIVE ${ROOT} ${ROOT}/granum/*.hpp)
list(FILTER headers EXCLUDE REGEX "/(nvidia|amd|cuda_spaces|hip_spaces)\\.hpp$|/python/")
# The options come from here, in place of the build's configuration.
list(FILTER COMPILE EXCLUDE REGEX "^-I")
foreach(header IN LISTS headers)
  set(device "")
  if(header MATCHES "/(gpu|vendor)/|/(warp|lock_step)\\.hpp$")
    set(device -DGRANUM_ENABLE_SIMULATED_GPU)
  elseif(header MATCHES "/emulator/")
    set(device -DGRANUM_ENABLE_EMULATOR)
  endif()
  execute_process(COMMAND ${COMPILE} -I${ROOT} ${device} -include ${header} -x c++ /dev/null RESULT_VARIABLE failed)
  if(failed)
    message(SEND_ERROR "${header} does not compile alone")
  endif()
endforeach()
