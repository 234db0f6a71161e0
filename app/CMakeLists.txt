levelweft_sources(editor_sources editor)
add_executable(levelweft WIN32 MACOSX_BUNDLE ${editor_sources})
levelweft_link_program(levelweft levelweft_ui)
target_precompile_headers(levelweft REUSE_FROM levelweft_ui)

levelweft_sources(cli_sources cli)
add_executable(levelweft-cli ${cli_sources})
levelweft_link_program(levelweft-cli levelweft_core)
levelweft_compile_by_folder(levelweft-cli)
target_precompile_headers(levelweft-cli REUSE_FROM levelweft_core)

install(TARGETS levelweft BUNDLE DESTINATION .)
if(APPLE)
    # Inside the bundle, the command line finds the Qt that is deployed with the editor.
    set_target_properties(levelweft PROPERTIES MACOSX_BUNDLE_BUNDLE_NAME Levelweft
                                               MACOSX_BUNDLE_GUI_IDENTIFIER example.levelweft.Levelweft
                                               MACOSX_BUNDLE_SHORT_VERSION_STRING ${PROJECT_VERSION})
    set_target_properties(levelweft-cli PROPERTIES INSTALL_RPATH @executable_path/../Frameworks)
    install(TARGETS levelweft-cli DESTINATION levelweft.app/Contents/MacOS)
else()
    install(TARGETS levelweft-cli)
endif()

# Installing runs windeployqt or macdeployqt, which copy Qt and its plugins beside the programs.
if((WIN32 OR APPLE) AND Qt6_VERSION VERSION_GREATER_EQUAL 6.5)
    qt_generate_deploy_app_script(TARGET levelweft OUTPUT_SCRIPT deploy_script)
    install(SCRIPT ${deploy_script})
endif()
