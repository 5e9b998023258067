// CLI11, as both programs use it. It is slow to compile: one source file a program includes this.
#pragma once

#include <CLI/CLI.hpp>
#include <optional>
#include <string>

#include "console/program.hpp"
#include "core/text.hpp"
#include "platform/file.hpp"

namespace tilebase::detail {

/// An option whose value is kept as it was typed, to be checked later.
inline CLI::Option* add_text(CLI::App& app, const std::string& names, const std::string& value_name,
                             std::optional<std::string>& value, const std::string& help) {
    const auto keep = [&value](const std::string& text) { value = text; };
    return app.add_option_function<std::string>(names, keep, help)->type_name(value_name);
}

/// Returns false if the arguments asked for help or the version, which it has printed. Throws UsageError.
inline bool parse_command_line(CLI::App& app, int argc, const char* const* argv) {
    app.set_version_flag("--version",
                         app.get_name().substr(0, app.get_name().find(' ')) + " " TILEBASE_VERSION,
                         "Print the version and exit");
    try {
        app.parse(argc, argv);
        return true;
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text, text);
        File::standard_output().write(text.str());
        return false;
    } catch (const CLI::ParseError& error) {
        throw UsageError(formatted("{}; see `{} --help`", error.what(), app.get_name()));
    }
}

}  // namespace tilebase::detail
