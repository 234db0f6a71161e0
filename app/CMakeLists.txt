levelweft_sources(editor_sources editor)
add_executable(levelweft WIN32 ${editor_sources})
levelweft_link_program(levelweft levelweft_ui)
target_precompile_headers(levelweft REUSE_FROM levelweft_ui)

levelweft_sources(cli_sources cli)
add_executable(levelweft-cli ${cli_sources})
levelweft_link_program(levelweft-cli levelweft_core)
levelweft_compile_by_folder(levelweft-cli)
target_precompile_headers(levelweft-cli REUSE_FROM levelweft_core)

install(TARGETS levelweft levelweft-cli)
