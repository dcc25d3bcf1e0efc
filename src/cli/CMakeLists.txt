find_package(CLI11 2.1 REQUIRED)
find_package(Threads REQUIRED)
find_path(EDITLINE_INCLUDE_DIR histedit.h REQUIRED)
find_library(EDITLINE_LIBRARY edit REQUIRED)
mark_as_advanced(EDITLINE_INCLUDE_DIR EDITLINE_LIBRARY)

# Everything but main(), so that other programs and the tests can link it.
add_library(cyclodice_commands STATIC)
cyclodice_configure(cyclodice_commands)
cyclodice_add_folder(cyclodice_commands .)
get_target_property(sources cyclodice_commands SOURCES)
list(FILTER sources EXCLUDE REGEX "main\\.cpp$")
set_target_properties(cyclodice_commands PROPERTIES SOURCES "${sources}")
target_include_directories(cyclodice_commands SYSTEM PRIVATE ${EDITLINE_INCLUDE_DIR})
target_link_libraries(cyclodice_commands PUBLIC cyclodice
                      PRIVATE CLI11::CLI11 FLINT::FLINT Threads::Threads ${EDITLINE_LIBRARY})

add_executable(cyclodice_cli main.cpp)
cyclodice_configure(cyclodice_cli)
target_link_libraries(cyclodice_cli PRIVATE cyclodice_commands)
set_target_properties(cyclodice_cli PROPERTIES
  OUTPUT_NAME cyclodice RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} UNITY_BUILD OFF)
