find_package(SDL2 REQUIRED)
carom_tests(window carom_window carom_builtin SDL2::SDL2)
add_dependencies(test_window carom)
target_compile_definitions(test_window PRIVATE CAROM_PROGRAM_PATH="$<TARGET_FILE:carom>")
