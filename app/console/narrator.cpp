#include "narrator.h"

#include "ui/theme/format.h"

#include <switchyard/base/text.h>
#include <switchyard/fleet/analysis/explain.h>

#include <fmt/format.h>

namespace switchyard::console {
namespace {

std::string titleOf(const fleet::ResourceView& resource) {
    return printable(resource.key.service + " › " + resource.key.name);
}

}  // namespace

void Narrator::tellChanges(const fleet::Snapshot& snapshot) {
    for (const fleet::AgentView& agent : snapshot.agents) {
        if (std::exchange(agentProblems_[agent.url], agent.problem) != agent.problem) {
            *out_ << printable(fmt::format("  console: {}: {}", agent.name(),
                                           agent.problem.empty() ? "answering" : agent.problem))
                  << '\n';
        }
    }
    for (const fleet::ServiceView& service : snapshot.services) {
        for (const fleet::ResourceView& resource : service.resources) {
            const auto [known, isNew] = conditions_.try_emplace(resource.key, resource.condition);
            if (std::exchange(known->second, resource.condition) != resource.condition ||
                (isNew && fleet::isProblem(resource.condition))) {
                *out_ << fmt::format("  console: {:<26} {:<10} {}\n", titleOf(resource), nameOf(resource.condition),
                                     printable(fleet::explain(resource, snapshot)));
            }
        }
    }
    out_->flush();
}

void Narrator::tellAll(const fleet::Snapshot& snapshot) const {
    constexpr std::string_view row = "{:<36}{:<12}{:>8}{:>9}{:>9}{:>10}{:>10}\n";
    *out_ << '\n' << fmt::format(row, "Resource", "State", "Calls/s", "p99", "Total", "Failed", "Rejected");
    for (const fleet::ServiceView& service : snapshot.services) {
        for (const fleet::ResourceView& resource : service.resources) {
            const auto figure = [&](const QString& text) {
                return (resource.hasData() ? text : ui::noFigure()).toStdString();
            };
            *out_ << fmt::format(
                row, titleOf(resource), nameOf(resource.condition), figure(ui::formatRate(resource.activity.rate())),
                figure(ui::formatLatency(resource.activity.recent.p99)),
                figure(ui::formatCount(resource.totals.attempts())), figure(ui::formatCount(resource.totals.faults())),
                figure(ui::formatCount(resource.totals.rejected())));
        }
    }
    out_->flush();
}

}  // namespace switchyard::console
