carom_tests(cli fmt::fmt nlohmann_json::nlohmann_json)
add_dependencies(test_cli carom)
file(GLOB page ${PROJECT_SOURCE_DIR}/web/dist/export.html)
target_compile_definitions(test_cli PRIVATE CAROM_HAS_PAGE=$<BOOL:${page}>
                                            CAROM_PROGRAM_DIR="$<TARGET_FILE_DIR:carom>"
                                            CAROM_VERSION="${PROJECT_VERSION}")
