# Settings for Tilebase's own targets. All are private, so a parent project sees none of them.
function(tilebase_compile target)
  target_compile_features(${target} PRIVATE cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_SCAN_FOR_MODULES OFF)
  # Each target is one unit, which reads the standard headers once. .ci/lint shows that each file stands alone.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_include_directories(${target} PRIVATE
    "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/include")
  target_include_directories(${target} SYSTEM PRIVATE ${TILEBASE_INCLUDE_DIRS})
  target_compile_definitions(${target} PRIVATE TILEBASE_VERSION="${PROJECT_VERSION}")
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers -Wno-psabi
    -ffunction-sections -fdata-sections $<$<BOOL:${TILEBASE_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # A false alarm about std::string, GCC bug 105329.
  endif()
endfunction()

function(tilebase_library target kind)
  add_library(${target} ${kind} ${ARGN})
  tilebase_compile(${target})
endfunction()

# Objects that go into the one archive, which users may link into a shared library.
function(tilebase_part target)
  tilebase_library(${target} OBJECT ${ARGN})
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)
endfunction()

# For the code that takes the time, in a build that is otherwise made small.
function(tilebase_for_speed target)
  if(EMSCRIPTEN)
    target_compile_options(${target} PRIVATE -O2)
  endif()
endfunction()

# Adds a source that uses core/os/vectors.hpp, compiled once for each size of vector that the processor may have.
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" TILEBASE_X86)
function(tilebase_vector_source target source)
  set(sizes 16)
  if(TILEBASE_X86)
    set(sizes 16 32)
    set(flags_16 -mssse3)
    set(flags_32 -mavx2)
  endif()
  foreach(size IN LISTS sizes)
    tilebase_part(${target}_${size} ${source})
    tilebase_for_speed(${target}_${size})
    target_compile_options(${target}_${size} PRIVATE ${flags_${size}} -DTILEBASE_VECTOR_SIZE=${size})
    target_sources(${target} PRIVATE $<TARGET_OBJECTS:${target}_${size}>)
  endforeach()
endfunction()

function(tilebase_program target name)
  add_executable(${target} ${ARGN})
  tilebase_compile(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  target_link_libraries(${target} PRIVATE tilebase_console)
  if(TILEBASE_LINKS_STATICALLY)
    target_link_options(${target} PRIVATE -static LINKER:--gc-sections)
  endif()
endfunction()
