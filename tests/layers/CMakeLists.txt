add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_layers.sh ${PROJECT_SOURCE_DIR}
         ${CMAKE_CXX_COMPILER})
add_test(NAME layers_of_carom COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_folders.sh
         ${PROJECT_SOURCE_DIR} ${CMAKE_CXX_COMPILER})
