# The reader as WebAssembly. scripts/build-reader builds it, and adds the JavaScript.
add_executable(moulin_wasm exports.cpp)
moulin_configure(moulin_wasm)
target_link_libraries(moulin_wasm PRIVATE moulin_api embind)
set_target_properties(moulin_wasm PROPERTIES OUTPUT_NAME glue)
target_link_options(moulin_wasm PRIVATE
    --no-entry
    # The glue loads nothing itself, so the one form serves pages, workers and Node.
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINCOMING_MODULE_JS_API=instantiateWasm
    -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sASSERTIONS=0 -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=2MB  # Variations nest deeply.
    -sAUTO_NATIVE_LIBRARIES=0  # Or the first link compiles OpenGL and the like.
    -O1)  # The binaryen that comes with conda-forge's emscripten fails at any higher level.
