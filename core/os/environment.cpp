#include "core/os/environment.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>

#include "core/os/file.hpp"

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

std::string make_tables_folder() {
    const auto folder = tables_folder();
    if (!folder) throw Error("there is no tables folder: set TILEBASE_TABLES or HOME, or name a file");
    const mode_t mode = environment("TILEBASE_TABLES").empty() ? 0700 : 0777;
    for (std::size_t end = 0; end != std::string::npos;) {
        const std::string part = folder->substr(0, end = folder->find('/', end + 1));
        if (is_absent(part) && ::mkdir(part.c_str(), mode) != 0 && errno != EEXIST) {
            throw FileError(*folder, errno);
        }
    }
    return *folder;
}

std::vector<std::string> tables_folders() {
    std::string_view list = environment("XDG_DATA_DIRS");
    if (list.empty()) list = "/usr/local/share:/usr/share";
    std::vector<std::string> folders;
    if (const auto own = tables_folder()) folders.push_back(*own);
    for (std::size_t at = 0, end = 0; at < list.size(); at = end + 1) {
        end = std::min(list.find(':', at), list.size());
        if (list[at] == '/') folders.push_back(std::string(list.substr(at, end - at)) + "/tilebase");
    }
    return folders;
}

}  // namespace tilebase::detail
