find_package(GTest REQUIRED)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# Sanitizers cost time and memory, so under them the tests leave out the largest tables, and do not hold the
# programs to their limits.
string(FIND "${CMAKE_CXX_FLAGS}" "-fsanitize" sanitized_at)
set(sanitized "$<NOT:$<EQUAL:${sanitized_at},-1>>")

tilebase_library(tilebase_test_support STATIC support/boards.cpp support/naive.cpp support/tables.cpp support/transcript.cpp)
target_link_libraries(tilebase_test_support PUBLIC tilebase)

# These files are one unit, so the names in their anonymous namespaces must differ.
add_executable(unit_tests
  unit/api_test.cpp unit/batch_test.cpp unit/board_test.cpp unit/core_test.cpp unit/extract_test.cpp
  unit/generator_test.cpp unit/grade_test.cpp unit/heuristic_test.cpp unit/lookup_test.cpp unit/metric_test.cpp
  unit/quick_test.cpp unit/quota_test.cpp unit/reader_audit_test.cpp unit/reader_property_test.cpp unit/reader_test.cpp
  unit/sample_test.cpp unit/search_test.cpp unit/short_cut_test.cpp unit/source_test.cpp unit/table_test.cpp
  unit/timeout_test.cpp unit/trace_test.cpp unit/vectors_test.cpp)
tilebase_compile(unit_tests)
target_compile_options(unit_tests PRIVATE $<$<CONFIG:Release>:-O1>) # They take longer to compile than to run.
target_compile_definitions(unit_tests PRIVATE TILEBASE_TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}" TILEBASE_SANITIZED=${sanitized})
target_link_libraries(unit_tests PRIVATE tilebase_test_support GTest::gtest_main)
include(GoogleTest)
gtest_discover_tests(unit_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 PROPERTIES TIMEOUT 600)

add_subdirectory(bench)
add_subdirectory(tuning)
if(TILEBASE_FUZZ)
  add_subdirectory(fuzz)
endif()

# Named, not globbed: a glob would take the checkout's own path for a pattern.
foreach(module commands corpus distances estimates failures generator grading large layers manual metric options reading search sixteen threads)
  set(name e2e.${module})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest test_${module}
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/e2e")
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200
    ENVIRONMENT "TILEBASE_BUILD=${PROJECT_BINARY_DIR};TILEBASE_SANITIZED=${sanitized}")
endforeach()
