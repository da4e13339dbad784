moulin_layer(db codec format search storage)
moulin_separate_unit(db_codec codec)
target_link_libraries(moulin_db PUBLIC moulin_indexing
                      PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::zstd
                              PkgConfig::xxhash Threads::Threads)

if(WIN32)
    set_source_files_properties(storage/file.cpp PROPERTIES HEADER_FILE_ONLY ON)
    target_sources(moulin_db PRIVATE storage/windows/file.cpp)
elseif(CMAKE_SIZEOF_VOID_P EQUAL 4 AND NOT EMSCRIPTEN)
    target_compile_definitions(moulin_db PRIVATE _FILE_OFFSET_BITS=64)
endif()
