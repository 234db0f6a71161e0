cmake_minimum_required(VERSION 3.24)
project(Levelweft VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Level editor for tiles, sketches, mazes and terrain")

option(BUILD_TESTING "Build the tests" ON)
option(LEVELWEFT_BENCHMARKS "Build the benchmarks" OFF)
option(LEVELWEFT_FUZZERS "Build the fuzzers (needs Clang)" OFF)
option(LEVELWEFT_UNITY "Compile each folder as one file" ON)
option(LEVELWEFT_WERROR "Treat warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_AUTOMOC ON)

include(GNUInstallDirs)
find_package(Qt6 6.4 REQUIRED COMPONENTS Gui OpenGLWidgets Svg Widgets)
# No version can be asked for: Eigen 5 rejects a request for 3.4, and 3.4 rejects a range that reaches 5.
find_package(Eigen3 REQUIRED NO_MODULE)
if(Eigen3_VERSION VERSION_LESS 3.4)
    message(FATAL_ERROR "Levelweft needs Eigen 3.4 or newer, and found ${Eigen3_VERSION}.")
endif()
# Apple's standard library cannot read floating-point numbers with from_chars.
find_package(FastFloat REQUIRED)
find_package(tl-expected REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_package(assimp REQUIRED)
find_package(TinyGLTF QUIET)
if(NOT TinyGLTF_FOUND)
    # Outside Debian it comes as a header alone, whose code one file must compile.
    find_path(TINYGLTF_INCLUDE_DIR tiny_gltf.h REQUIRED)
    find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
    file(CONFIGURE OUTPUT tiny_gltf.cpp CONTENT "#include <tiny_gltf.h>\n")
    add_library(tinygltf_code STATIC ${PROJECT_BINARY_DIR}/tiny_gltf.cpp)
    target_compile_definitions(tinygltf_code
        PRIVATE TINYGLTF_IMPLEMENTATION STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION)
    target_include_directories(tinygltf_code SYSTEM PUBLIC ${TINYGLTF_INCLUDE_DIR} PRIVATE ${STB_INCLUDE_DIR})
    add_library(TinyGLTF::TinyGLTF ALIAS tinygltf_code)
endif()
# Debian 12's libdeflate has no CMake package.
find_library(DEFLATE_LIBRARY deflate REQUIRED)
find_path(DEFLATE_INCLUDE_DIR libdeflate.h REQUIRED)

if(MSVC)
    # A folder that is compiled as one file has more sections than the default allows.
    add_compile_options(/bigobj /utf-8)
    add_compile_definitions(NOMINMAX)
else()
    # Fused multiply-adds would make recipes give different bytes on different processors.
    add_compile_options(-ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor
                        -Wold-style-cast -Woverloaded-virtual -Wcast-qual -Wformat=2
                        -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>
                        $<$<BOOL:${LEVELWEFT_WERROR}>:-Werror>)
    # At -O2, GCC leaves most loops over terrain unvectorized without this.
    add_compile_options($<$<AND:$<CXX_COMPILER_ID:GNU>,$<CONFIG:Release>>:-fvect-cost-model=dynamic>)
endif()

# Every source file below `folder`, so that a new file needs no line in a CMake file.
function(levelweft_sources result folder)
    file(GLOB_RECURSE found CONFIGURE_DEPENDS ${folder}/*.cpp ${folder}/*.h)
    set(${result} ${found} PARENT_SCOPE)
    # AUTOMOC looks for new files only when a CMake file has changed, so the list is made into one.
    string(MAKE_C_IDENTIFIER "sources_${folder}" name)
    file(CONFIGURE OUTPUT ${name}.cmake CONTENT "# ${found}\n")
    include(${CMAKE_CURRENT_BINARY_DIR}/${name}.cmake)
endfunction()

# Compiles the files of each folder as one, which takes under half the time. So names that are private to a file must
# differ within its folder, but for `registration`, which is numbered here.
function(levelweft_compile_by_folder target)
    get_target_property(sources ${target} SOURCES)
    foreach(source IN LISTS sources)
        cmake_path(NORMAL_PATH source OUTPUT_VARIABLE path)
        cmake_path(GET path PARENT_PATH folder)
        cmake_path(RELATIVE_PATH folder BASE_DIRECTORY ${PROJECT_SOURCE_DIR})
        string(MAKE_C_IDENTIFIER "${folder}" group)
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
    set(numbering "#define JOINED(a, b) a##b" "#define NUMBERED(name, number) JOINED(name, number)"
                  "#define registration NUMBERED(registration, __COUNTER__)")
    list(JOIN numbering "\n" numbering)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${LEVELWEFT_UNITY} UNITY_BUILD_MODE GROUP
                                               UNITY_BUILD_CODE_BEFORE_INCLUDE "${numbering}")
endfunction()

# Precompiled, since parsing them again for each file was over half of a build's time.
set(core_headers <algorithm> <array> <bit> <bitset> <cmath> <deque> <functional> <map> <memory> <mutex> <numeric>
    <optional> <set> <span> <unordered_map> <vector> <tl/expected.hpp> <Eigen/Core> <Eigen/Geometry> <QDir> <QHash>
    <QImage> <QJsonArray> <QJsonDocument> <QJsonObject> <QLocale> <QObject> <QPainter> <QPainterPath> <QPointer>
    <QRegularExpression>)
set(ui_headers ${core_headers} <QAction> <QApplication> <QBoxLayout> <QComboBox> <QDialog> <QDockWidget> <QKeyEvent>
    <QLabel> <QLineEdit> <QListWidget> <QMainWindow> <QMenu> <QPushButton> <QSettings> <QTimer> <QToolButton>)

# Recipes, formats and validators register themselves, so nothing refers to their object files by name.
set(CMAKE_LINK_LIBRARY_OVERRIDE "WHOLE_ARCHIVE,levelweft_core,levelweft_ui")
function(levelweft_link_program target)
    target_link_libraries(${target} PRIVATE ${ARGN})
    set_property(TARGET ${target} PROPERTY LINK_LIBRARY_OVERRIDE "${CMAKE_LINK_LIBRARY_OVERRIDE}")
endfunction()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(packaging)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
