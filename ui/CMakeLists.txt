levelweft_sources(sources .)
add_library(levelweft_ui STATIC ${sources})
target_link_libraries(levelweft_ui PUBLIC levelweft_core Qt6::OpenGLWidgets Qt6::Widgets)
target_precompile_headers(levelweft_ui PRIVATE ${ui_headers})
