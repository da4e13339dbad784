moulin_layer(solver system tables cluster sweep sweep/ban retrograde schedule verify repack)
moulin_separate_unit(passes cluster sweep sweep/ban retrograde tables)
target_sources(moulin_solver PRIVATE kernels/kernel.cpp)
set_source_files_properties(kernels/kernel.cpp PROPERTIES UNITY_GROUP solver)
target_link_libraries(moulin_solver PUBLIC moulin_db PRIVATE OpenMP::OpenMP_CXX fmt::fmt)

# Only a kernel's own file is built for its instructions, so the program runs on any processor.
function(moulin_kernel name)
    string(TOUPPER ${name} upper)
    target_sources(moulin_solver PRIVATE kernels/${name}.cpp)
    target_compile_definitions(moulin_solver PRIVATE MOULIN_KERNEL_${upper})
    set_source_files_properties(kernels/${name}.cpp PROPERTIES COMPILE_OPTIONS "${ARGN}")
endfunction()

moulin_kernel(portable)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
    moulin_kernel(avx2 -mavx2)
    moulin_kernel(avx512 -mavx512f -mavx512bw -mavx512vbmi -mavx512vbmi2 -mbmi -mbmi2)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    moulin_kernel(neon)
endif()

# The published checksums are compiled in, so that `verify` needs no file beside the program.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS verify/checksums.txt)
file(READ verify/checksums.txt checksums)
file(CONFIGURE OUTPUT checksums.inc CONTENT "R\"list(@checksums@)list\"\n" @ONLY)
target_include_directories(moulin_solver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
