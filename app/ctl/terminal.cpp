#include "terminal.h"

#include <switchyard/base/text.h>

#include <QByteArray>
#include <QDateTime>

#include <csignal>
#include <format>
#include <iostream>
#include <sstream>

#include <termios.h>
#include <unistd.h>

namespace switchyard::ctl {
namespace {

std::string asText(std::string_view bytes) { return excerpt(bytes, bytes.size()); }

/// `std::format` pads by the width on a terminal, which is never more than the bytes.
std::size_t widthOf(const std::string& text) {
    return (2 * text.size()) - std::formatted_size("{:<{}}", text, text.size());
}

void setEcho(bool on) {
    termios mode{};
    if (tcgetattr(STDIN_FILENO, &mode) == 0) {
        mode.c_lflag = on ? mode.c_lflag | tcflag_t{ECHO} : mode.c_lflag & ~tcflag_t{ECHO};
        tcsetattr(STDIN_FILENO, TCSANOW, &mode);
    }
}

void echoAndEnd(int signal) {
    setEcho(true);
    _exit(128 + signal);
}

}  // namespace

void printLine(std::string_view line, std::FILE* stream) { std::fputs((asText(line) + '\n').c_str(), stream); }

void warn(std::string_view line) {
    std::fflush(stdout);
    printLine(std::format("yardctl: {}", line), stderr);
}

// JSON leaves DEL and the C1 controls as they are, and `printable` spells the latter as JSON does.
void printJson(const json::value& value) {
    printLine(QByteArray::fromStdString(toText(value)).replace('\x7f', "\\u007f").toStdString());
    std::fflush(stdout);
}

std::string localTime(WallTime time) {
    return QDateTime::fromMSecsSinceEpoch(time.time_since_epoch().count())
        .toString("yyyy-MM-dd HH:mm:ss")
        .toStdString();
}

std::vector<std::string> splitLines(std::string_view text) {
    std::vector<std::string> lines;
    std::istringstream input{std::string{text}};
    for (std::string line; std::getline(input, line);) {
        lines.push_back(line);
    }
    return lines;
}

std::optional<std::string> askFor(std::string_view prompt, bool secret) {
    const bool hides = secret && isatty(STDIN_FILENO) == 1;
    if (hides) {
        std::signal(SIGINT, echoAndEnd);
        setEcho(false);
    }
    std::fflush(stdout);
    std::fputs(asText(prompt).c_str(), stderr);
    std::string line;
    const bool answered = static_cast<bool>(std::getline(std::cin, line));
    if (hides) {
        setEcho(true);
    }
    if (hides || !answered || isatty(STDIN_FILENO) != 1) {
        std::fputs("\n", stderr);
    }
    return answered ? std::optional{QByteArray::fromStdString(line).trimmed().toStdString()} : std::nullopt;
}

Table::Table(std::vector<std::string> titles) {
    for (std::string& title : titles) {
        toTheRight_.push_back(title.starts_with('>'));
        title.erase(0, toTheRight_.back() ? 1 : 0);
    }
    add(std::move(titles));
}

void Table::add(std::vector<std::string> cells) {
    std::ranges::transform(cells, cells.begin(), asText);
    rows_.push_back(std::move(cells));
}

void Table::addLines(const std::vector<std::vector<std::string>>& cells) {
    const std::size_t height = std::ranges::max(cells, {}, &std::vector<std::string>::size).size();
    for (std::size_t line = 0; line < height; ++line) {
        std::vector<std::string> row;
        row.reserve(cells.size());
        for (const std::vector<std::string>& cell : cells) {
            row.push_back(line < cell.size() ? cell[line] : "");
        }
        add(std::move(row));
    }
}

std::vector<std::string> Table::lines() const {
    // One long reason must not push every other row across the screen.
    constexpr std::size_t widest = 60;
    std::vector<std::size_t> widths(toTheRight_.size());
    for (const std::vector<std::string>& row : rows_) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::size_t width = widthOf(row[column]);
            widths[column] = std::max(widths[column], width > widest ? 0 : width);
        }
    }
    std::vector<std::string> all;
    for (const std::vector<std::string>& row : rows_) {
        std::string& line = all.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column) {
            line += toTheRight_[column] ? std::format("{:>{}}  ", row[column], widths[column])
                                        : std::format("{:<{}}  ", row[column], widths[column]);
        }
        line.erase(line.find_last_not_of(' ') + 1);
    }
    return all;
}

void Table::print(std::string_view ifEmpty, std::FILE* stream) const {
    for (const std::string& line : isEmpty() ? splitLines(ifEmpty) : lines()) {
        printLine(line, stream);
    }
}

}  // namespace switchyard::ctl
