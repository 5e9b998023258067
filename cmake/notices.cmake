# Writes NOTICES in the build folder: those of the other projects whose code this build holds, as they give them.
set(TILEBASE_NOTICES "${PROJECT_BINARY_DIR}/NOTICES")
file(WRITE "${TILEBASE_NOTICES}" "This build of Tilebase holds code from the projects below. Their notices follow.\n")

# From the first of these that exists: a text, or a header, of which it takes the comments at the top.
function(tilebase_notice name)
  foreach(path IN LISTS ARGN)
    if(EXISTS "${path}")
      file(READ "${path}" text)
      if(path MATCHES "\\.h(pp)?$")
        string(FIND "${text}" "\n#" end)
        string(SUBSTRING "${text}" 0 ${end} text)
      endif()
      file(APPEND "${TILEBASE_NOTICES}" "\n\n======== ${name} ========\n\n${text}")
      return()
    endif()
  endforeach()
  message(WARNING "The notice of ${name} was not found, so a package of this build would lack it")
endfunction()

# These headers start with the whole of their licence.
tilebase_notice(xxHash "${TILEBASE_XXHASH_INCLUDE_DIR}/xxhash.h")
tilebase_notice(fmt "${TILEBASE_FMT_INCLUDE_DIR}/fmt/format.h")

set(share "${TILEBASE_RAPIDJSON_INCLUDE_DIR}/../share")
tilebase_notice(RapidJSON "${share}/doc/rapidjson-dev/copyright" "${share}/licenses/rapidjson/license.txt"
  "${TILEBASE_RAPIDJSON_INCLUDE_DIR}/rapidjson/rapidjson.h")

if(NOT TILEBASE_BARE)
  tilebase_notice(utfcpp "${TILEBASE_UTFCPP_INCLUDE_DIR}/utf8.h")
endif()

if(EMSCRIPTEN)
  tilebase_notice(Emscripten "${EMSCRIPTEN_ROOT_PATH}/LICENSE")
  tilebase_notice(musl "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT")
  tilebase_notice("LLVM's run-time libraries" "${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/LICENSE.TXT")
endif()

if(TILEBASE_PROGRAMS)
  set(share "${TILEBASE_CLI11_INCLUDE_DIR}/../share")
  tilebase_notice(CLI11 "${share}/doc/libcli11-dev/copyright" "${share}/licenses/cli11/LICENSE"
    "${TILEBASE_CLI11_INCLUDE_DIR}/CLI/CLI.hpp")
endif()

if(TILEBASE_LINKS_STATICALLY)
  set(share "${TILEBASE_ZSTD_INCLUDE_DIR}/../share")
  tilebase_notice(zstd "${share}/doc/libzstd-dev/copyright" "${share}/licenses/zstd/LICENSE"
    "${TILEBASE_ZSTD_INCLUDE_DIR}/zstd.h")
  tilebase_notice("The C library" /usr/share/doc/libc6/copyright /usr/share/licenses/glibc/LICENSES)
  tilebase_notice("GCC's run-time libraries" /usr/share/doc/libstdc++6/copyright /usr/share/licenses/libgcc/COPYING.RUNTIME)
endif()
