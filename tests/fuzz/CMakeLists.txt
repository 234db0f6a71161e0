# One libFuzzer program per `*_fuzzer.cpp`. The `run` script builds and runs them.
file(GLOB sources CONFIGURE_DEPENDS *_fuzzer.cpp)
foreach(source IN LISTS sources)
    cmake_path(GET source STEM fuzzer)
    add_executable(${fuzzer} ${source})
    levelweft_link_program(${fuzzer} levelweft_core)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
endforeach()
