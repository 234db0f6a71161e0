set(documents ${CMAKE_INSTALL_DATADIR}/doc/levelweft)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/resources/examples ${PROJECT_SOURCE_DIR}/resources/engines
        DESTINATION ${CMAKE_INSTALL_DATADIR}/levelweft)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${documents})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${documents})
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${documents} OPTIONAL)

if(NOT UNIX OR APPLE)
    return()
endif()

install(FILES levelweft.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES example.levelweft.Levelweft.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/levelweft.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES levelweft.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
if(NOT CMAKE_CROSSCOMPILING)
    set(manual ${CMAKE_CURRENT_BINARY_DIR}/levelweft-cli.1)
    install(CODE "set(program \"$<TARGET_FILE:levelweft-cli>\")\nset(manual \"${manual}\")")
    install(SCRIPT write-manual.cmake)
    install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME levelweft)
set(CPACK_PACKAGE_CONTACT "The Levelweft contributors <contributors@levelweft.example>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "level editor for tiles, sketches, mazes and terrain")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Place tiles, paint a pixel map, import a sketch, or generate a maze or
terrain, and save a text file that any game can read. It shows whether a
level can be finished, and comes with loaders for Unity and Godot.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_SOURCE_DIR}/follow-debian-policy.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Qt loads these at run time, so the programs' own libraries do not name them. libqt6svg6 holds the SVG plugins.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-image-formats-plugins, libqt6svg6, hicolor-icon-theme")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS tiled)
include(CPack)
