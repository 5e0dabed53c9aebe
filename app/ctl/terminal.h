#pragma once

#include <switchyard/config/json.h>

#include <stdexcept>

// All output passes through here, so that no name or reason can drive the terminal.
namespace switchyard::ctl {

enum class Exit : std::uint8_t { Done = 0, Refused = 1, Misuse = 2, Partly = 3 };

constexpr auto namesOf(Exit /*tag*/) {
    return std::to_array<std::string_view>({"done", "refused", "misuse", "partly_done"});
}

/// Nothing was done.
class Refusal : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The command line makes no sense.
class Misuse : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

void printLine(std::string_view line, std::FILE* stream = stdout);
/// On standard error.
void warn(std::string_view line);
/// On one line.
void printJson(const json::value& value);

/// `2001-09-09 03:46:40`, in the local time zone.
[[nodiscard]] std::string localTime(WallTime time);
[[nodiscard]] std::vector<std::string> splitLines(std::string_view text);
/// Empty at the end of the input.
[[nodiscard]] std::optional<std::string> askFor(std::string_view prompt, bool secret = false);

class Table {
public:
    /// A title that begins with `>` is of a column aligned to the right.
    explicit Table(std::vector<std::string> titles);

    void add(std::vector<std::string> cells);
    /// One row for each line of the tallest cell.
    void addLines(const std::vector<std::vector<std::string>>& cells);
    [[nodiscard]] bool isEmpty() const { return rows_.size() == 1; }
    [[nodiscard]] std::vector<std::string> lines() const;
    /// Prints `ifEmpty` instead of titles alone.
    void print(std::string_view ifEmpty = {}, std::FILE* stream = stdout) const;

private:
    std::vector<bool> toTheRight_;
    std::vector<std::vector<std::string>> rows_;
};

}  // namespace switchyard::ctl
