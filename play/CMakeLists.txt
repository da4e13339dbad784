moulin_layer(play)
target_link_libraries(moulin_play PUBLIC moulin_analysis PRIVATE fmt::fmt)
# A square root is then one instruction, so the static library needs no libm.
target_compile_options(moulin_play PRIVATE -fno-math-errno)
