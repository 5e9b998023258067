#include "platform/environment.hpp"

#include <cstdlib>

namespace tilebase::detail {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::optional<std::string> tables_folder() {
    if (const std::string folder(environment("TILEBASE_TABLES")); !folder.empty()) return folder;
    if (const std::string data(environment("XDG_DATA_HOME")); data.starts_with('/')) {
        return data + "/tilebase";
    }
    if (const std::string home(environment("HOME")); !home.empty()) return home + "/.local/share/tilebase";
    return std::nullopt;
}

}  // namespace tilebase::detail
