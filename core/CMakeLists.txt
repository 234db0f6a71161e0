levelweft_sources(sources .)
add_library(levelweft_core STATIC ${sources})
target_include_directories(levelweft_core PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(levelweft_core PUBLIC LEVELWEFT_VERSION="${PROJECT_VERSION}")
target_link_libraries(levelweft_core
    PUBLIC Qt6::Gui Qt6::Svg Eigen3::Eigen tl::expected ZLIB::ZLIB
           $<IF:$<TARGET_EXISTS:zstd::libzstd_shared>,zstd::libzstd_shared,zstd::libzstd_static>
    PRIVATE ${DEFLATE_LIBRARY} FastFloat::fast_float assimp::assimp TinyGLTF::TinyGLTF)
target_include_directories(levelweft_core SYSTEM PRIVATE ${DEFLATE_INCLUDE_DIR})
levelweft_compile_by_folder(levelweft_core)
target_precompile_headers(levelweft_core PRIVATE ${core_headers})

# Everything in resources/ is reachable as ":/<its path there>".
file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(levelweft_core resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
