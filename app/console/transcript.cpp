#include "transcript.h"

#include "ui/theme/format.h"

#include <switchyard/base/text.h>

#include <format>

namespace switchyard::console {
namespace {

std::string titleOf(const fleet::ResourceView& resource) {
    return printable(resource.key.service + " › " + resource.key.name);
}

}  // namespace

void Transcript::tellChanges(const fleet::Snapshot& snapshot) {
    for (const fleet::Remark& remark : narrator_.follow(snapshot)) {
        const std::string title =
            remark.about == fleet::Remark::About::Resource ? remark.service + " › " + remark.subject : remark.subject;
        *out_ << printable(std::format("  console: {:<26} {:<10} {}", title, remark.state, remark.detail)) << '\n';
    }
    out_->flush();
}

void Transcript::tellAll(const fleet::Snapshot& snapshot) const {
    constexpr std::string_view row = "{:<36}{:<12}{:>8}{:>9}{:>9}{:>10}{:>10}\n";
    *out_ << '\n' << std::format(row, "Resource", "State", "Calls/s", "p99", "Total", "Failed", "Rejected");
    for (const fleet::ServiceView& service : snapshot.services) {
        for (const fleet::ResourceView& resource : service.resources) {
            const auto figure = [&](const QString& text) {
                return (resource.hasData() ? text : ui::noFigure()).toStdString();
            };
            *out_ << std::format(
                row, titleOf(resource), nameOf(resource.condition), figure(ui::formatRate(resource.activity.rate())),
                figure(ui::formatLatency(resource.activity.recent.p99)),
                figure(ui::formatCount(resource.totals.attempts())), figure(ui::formatCount(resource.totals.faults())),
                figure(ui::formatCount(resource.totals.rejected())));
        }
    }
    out_->flush();
}

}  // namespace switchyard::console
