# In Granum's own build, checks that each program prints what docs/tutorial.md says.
foreach(program IN LISTS programs)
  granum_warnings(${program})
endforeach()

function(tutorial_test name program outcome output)
  add_test(NAME tutorial_${name}
           COMMAND ${CMAKE_COMMAND} "-DRUN=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:${program}>;${ARGN}"
                   -DOUTCOME=${outcome} "-DOUTPUT=${output}" -P ${CMAKE_CURRENT_SOURCE_DIR}/expect.cmake)
endfunction()

tutorial_test(first_view 01_first_view success "12 squared is 144 on [A-Z]")
tutorial_test(reduction 02_reduction success "pi is 3[.]14159265[^0-9]")
# 1000 times the chance that a walk of 50 such steps ends where it began.
tutorial_test(heat 03_heat success "after 50 steps the centre is at 7[.]8984[^0-9]")
tutorial_test(race_fixed 05_race_fixed success "(^|[^0-9])10000 numbers end in 7")
tutorial_test(profile 03_heat success " 50 [ -~]* time step.* 50 [ -~]* 9801 [ -~]* diffuse" --granum-profile)
# Anywhere else its result is a matter of chance.
if(Granum_ENABLE_SANITIZER)
  tutorial_test(race 05_race failure "race: iterations 0 and 10 of kernel .histogram. .*counts.0..*05_race[.]cpp:8")
endif()
