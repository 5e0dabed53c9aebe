#include "ui/charts/flow_diagram.h"

#include "ui/theme/format.h"
#include "ui/theme/paint.h"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

#include <switchyard/fleet/analysis/routing.h>

namespace switchyard::ui {
namespace {

constexpr double leastGroupPitch = 46;
constexpr double leastPoolPitch = 62;

QString describeMatch(const GroupPolicy& group) {
    return group.match.empty() ? FlowDiagram::tr("every other request") : qt(describe(group.match));
}

QRectF cardIn(const QRectF& column, std::size_t index, std::size_t count, double tallest) {
    const double pitch = column.height() / static_cast<double>(count);
    const double height = std::min(pitch - (pitch < 70 ? 4 : 10), tallest);
    return {column.left(), (pitch * (static_cast<double>(index) + 0.5)) - (height / 2), column.width(), height};
}

void paintCard(QPainter& painter, const QRectF& card, const QPen& outline) {
    painter.setPen(outline);
    painter.setBrush(colour::raised);
    painter.drawRoundedRect(card, 7, 7);
}

}  // namespace

std::vector<std::string> poolsInOrder(const RoutePolicy& route) {
    std::vector<std::string> pools;
    pools.reserve(route.pools.size());
    for (const auto& [name, pool] : route.pools) {
        pools.push_back(name);
    }
    std::ranges::stable_sort(
        pools, {}, [&](const std::string& pool) { return std::pair{pool == route.stable, pool == route.candidate}; });
    return pools;
}

FlowDiagram::FlowDiagram() {
    setObjectName("flows");
    setAccessibleName(tr("Traffic groups and pools"));
    setFocusPolicy(Qt::StrongFocus);
}

void FlowDiagram::show(const fleet::RouteView& route, const std::string& selectedGroup) {
    route_ = route;
    pools_ = poolsInOrder(route.policy);
    selected_ = selectedGroup;
    setMinimumHeight(static_cast<int>(std::max(leastGroupPitch * static_cast<double>(route.policy.groups.size()),
                                               leastPoolPitch * static_cast<double>(pools_.size()))));
    QStringList lines;
    for (const Ribbon& ribbon : ribbons()) {
        lines << tr("%1 to %2: %3")
                     .arg(qt(route.policy.groups[ribbon.group].name), qt(pools_[ribbon.pool]), ribbon.label);
    }
    setAccessibleDescription(lines.join('\n'));
    update();
}

QRectF FlowDiagram::groupCard(std::size_t index) const {
    return cardIn({1, 0, std::min(266.0, width() * 0.28), 1.0 * height()}, index, route_.policy.groups.size(), 76);
}

QRectF FlowDiagram::poolCard(std::size_t index) const {
    const double cardWidth = std::min(290.0, width() * 0.3);
    return cardIn({width() - cardWidth - 1, 0, cardWidth, 1.0 * height()}, index, pools_.size(), 100);
}

QRect FlowDiagram::cardOf(const std::string& group) const {
    const GroupPolicy* found = route_.policy.findGroup(group);
    return found == nullptr ? QRect{}
                            : groupCard(static_cast<std::size_t>(found - route_.policy.groups.data())).toRect();
}

QRect FlowDiagram::cardOfPool(const std::string& pool) const {
    const auto found = std::ranges::find(pools_, pool);
    return found == pools_.end() ? QRect{} : poolCard(static_cast<std::size_t>(found - pools_.begin())).toRect();
}

std::string FlowDiagram::poolAt(const QPointF& point) const {
    const auto found = std::ranges::find_if(
        pools_, [&](const std::string& pool) { return cardOfPool(pool).contains(point.toPoint()); });
    return found == pools_.end() ? "" : *found;
}

double FlowDiagram::rateOf(const std::string& group, const std::string& pool) const {
    double total = 0;
    if (const auto rates = route_.rates.find(group); rates != route_.rates.end()) {
        for (const auto& [name, rate] : rates->second) {
            total += pool.empty() || name == pool ? rate : 0;
        }
    }
    return total;
}

std::vector<FlowDiagram::Ribbon> FlowDiagram::ribbons() const {
    const std::vector<GroupPolicy>& groups = route_.policy.groups;
    double whole = 0;
    for (const GroupPolicy& group : groups) {
        whole += rateOf(group.name);
    }
    std::vector<Ribbon> all;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const double groupRate = rateOf(groups[group].name);
        for (std::size_t pool = 0; pool < pools_.size(); ++pool) {
            const Percent set = weightOf(groups[group].weights, pools_[pool]);
            const double rate = rateOf(groups[group].name, pools_[pool]);
            if (set.tenths == 0 && rate <= 0) {
                continue;
            }
            const bool plain = groupRate <= 0 || (set.tenths == Percent::whole && rate >= groupRate);
            const QString label = plain ? QString{"%1 %"}.arg(set.value())
                                        : tr("set %1 % · seen %2").arg(set.value()).arg(formatShare(rate / groupRate));
            all.push_back(
                {group, pool, std::max(2.0, whole > 0 ? std::min(56.0, height() / 6.0) * rate / whole : 0), label});
        }
    }
    return all;
}

void FlowDiagram::paintRibbons(QPainter& painter) const {
    // Ribbons leave a group far enough apart for their labels, and reach a pool side by side.
    const auto leavingPitch = [](const Ribbon& ribbon) { return std::max(ribbon.thickness + 2, 17.0); };
    const std::vector<Ribbon> all = ribbons();
    std::vector<double> leaving(route_.policy.groups.size());
    std::vector<double> arriving(pools_.size());
    for (const Ribbon& ribbon : all) {
        leaving[ribbon.group] -= leavingPitch(ribbon) / 2;
        arriving[ribbon.pool] -= (ribbon.thickness + 1) / 2;
    }
    std::vector<QPointF> starts;
    for (const Ribbon& ribbon : all) {
        const QRectF from = groupCard(ribbon.group);
        const QRectF to = poolCard(ribbon.pool);
        const QPointF start{from.right(), from.center().y() + leaving[ribbon.group] + (leavingPitch(ribbon) / 2)};
        const QPointF end{to.left(), to.center().y() + arriving[ribbon.pool] + (ribbon.thickness / 2)};
        leaving[ribbon.group] += leavingPitch(ribbon);
        arriving[ribbon.pool] += ribbon.thickness + 1;
        const double bend = (start.x() + end.x()) / 2;
        QPainterPath path{start};
        path.cubicTo({bend, start.y()}, {bend, end.y()}, end);
        const int alpha = route_.policy.groups[ribbon.group].name == selected_ ? 165 : 105;
        painter.strokePath(path, QPen{withAlpha(colourOfPool(pools_[ribbon.pool], route_.policy), alpha),
                                      ribbon.thickness, Qt::SolidLine, Qt::FlatCap});
        starts.push_back(start);
    }
    const QFont font = fontOf(11, QFont::DemiBold);
    for (std::size_t index = 0; index < all.size(); ++index) {
        const QRectF tag{starts[index].x() + 10, starts[index].y() - 8,
                         QFontMetricsF{font}.horizontalAdvance(all[index].label) + 14, 16};
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(colour::window, 215));
        painter.drawRoundedRect(tag, 8, 8);
        paintText(painter, tag, all[index].label, colour::text, font, Qt::AlignHCenter);
    }
}

void FlowDiagram::paintGroup(QPainter& painter, std::size_t index) const {
    const GroupPolicy& group = route_.policy.groups[index];
    const QRectF card = groupCard(index);
    paintCard(painter, card,
              group.name == selected_ ? QPen{colour::accent, hasFocus() ? 2.0 : 1.0} : QPen{colour::border});
    const double pitch = std::min(22.0, (card.height() / 2) - 2);
    const QRectF line{card.left() + 16, card.center().y() - pitch, card.width() - 32, pitch};
    paintText(painter, line.adjusted(0, 0, -62, 0), qt(group.name) + (group.pinned ? tr(" · pinned") : ""),
              colour::text, fontOf(14, QFont::DemiBold));
    paintText(painter, line, route_.answering > 0 ? formatRate(rateOf(group.name)) + " / s" : tr("no data"),
              colour::muted, fontOf(12), Qt::AlignRight);
    paintText(painter, line.translated(0, pitch), describeMatch(group), colour::muted, fontOf(12));
}

void FlowDiagram::paintPool(QPainter& painter, std::size_t index) const {
    const fleet::PoolView& pool = route_.pools.at(pools_[index]);
    const PoolPolicy& policy = route_.policy.pools.at(pool.name);
    const QRectF card = poolCard(index);
    paintCard(painter, card, QPen{pool.breakersNotClosed > 0 ? colourOf(pool.condition) : colour::border});
    painter.fillRect(QRectF{card.left(), card.top() + 1, 4, card.height() - 2}, colourOfPool(pool.name, route_.policy));

    const double pitch = std::min(22.0, (card.height() / 3) - 1);
    const QRectF line{card.left() + 20, card.center().y() - (1.5 * pitch), card.width() - 34, pitch};
    paintText(painter, line.adjusted(0, 0, -110, 0), qt(pool.name), colour::text, fontOf(14, QFont::DemiBold));
    const bool isWorse =
        pool.breakersNotClosed == 0 && pool.name == route_.policy.candidate && !fleet::groupJudgedWorse(route_).empty();
    const QString state = isWorse ? tr("Worse") : captionOf(pool.condition);
    paintText(painter, line,
              pool.breakersNotClosed > 0
                  ? tr("%1 on %2 of %3").arg(state).arg(pool.breakersNotClosed).arg(route_.answering)
                  : state,
              isWorse ? colour::bad : colourOf(pool.condition), fontOf(12, QFont::DemiBold), Qt::AlignRight);
    int machines = 0;
    int inUse = 0;
    for (const auto& [key, endpoint] : route_.endpoints) {
        machines += key[0] == pool.name ? 1 : 0;
        inUse += key[0] == pool.name && endpoint.state <= EndpointState::Warming ? 1 : 0;
    }
    const QString endpoints = machines > 0 ? tr("%1 of %2 healthy").arg(inUse).arg(machines)
                                           : tr("Endpoints: %1").arg(policy.endpoints.size());
    paintText(painter, line.translated(0, pitch),
              endpoints + (policy.backup.empty() ? "" : tr(" · backup: %1").arg(qt(policy.backup))), colour::muted,
              fontOf(12));
    if (pool.condition != fleet::Condition::NoData) {
        const Counts& recent = pool.activity.recent.counts;
        const auto perSecond = [&pool](std::uint64_t count) {
            return formatRate(pool.activity.recent.perSecond(count));
        };
        QString figures = perSecond(recent.passed() + recent.faults()) + " / s";
        figures += pool.activity.recent.failedShare()
                       ? tr(" · %1 failed").arg(formatShare(pool.activity.recent.failedShare()))
                       : "";
        figures += recent.rejected() > 0 ? tr(" · %1 / s refused").arg(perSecond(recent.rejected())) : "";
        paintText(painter, line.translated(0, 2 * pitch), figures, colour::text, fontOf(12));
    }
}

bool FlowDiagram::event(QEvent* event) {
    // During a drag, Escape comes here rather than to the window's shortcut.
    if (event->type() == QEvent::ShortcutOverride && !held_.empty()) {
        event->accept();
        return true;
    }
    return QWidget::event(event);
}

void FlowDiagram::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    painter.setRenderHint(QPainter::Antialiasing);
    paintRibbons(painter);
    for (std::size_t index = 0; index < route_.policy.groups.size(); ++index) {
        paintGroup(painter, index);
    }
    for (std::size_t index = 0; index < pools_.size(); ++index) {
        paintPool(painter, index);
    }
    paintDrag(painter);
}

void FlowDiagram::paintDrag(QPainter& painter) const {
    const QRectF from = cardOf(held_);
    if (!draggedTo_ || from.contains(*draggedTo_)) {
        return;
    }
    const std::string pool = poolAt(*draggedTo_);
    painter.setPen(QPen{colour::accent, 2, Qt::DashLine});
    painter.setBrush(Qt::NoBrush);
    painter.drawLine(QPointF{from.right(), from.center().y()}, *draggedTo_);
    if (!pool.empty()) {
        painter.drawRoundedRect(cardOfPool(pool), 7, 7);
    }
    const QString text =
        pool.empty() ? tr("Drop %1 on a pool").arg(qt(held_)) : tr("All of %1 to %2").arg(qt(held_), qt(pool));
    const double length = QFontMetricsF{fontOf(12, QFont::DemiBold)}.horizontalAdvance(text) + 20;
    const QRectF tag{std::max(draggedTo_->x() - length, 0.0), draggedTo_->y() - 28, length, 24};
    paintCard(painter, tag, QPen{colour::accent});
    paintText(painter, tag, text, colour::text, fontOf(12, QFont::DemiBold), Qt::AlignHCenter);
}

void FlowDiagram::mouseMoveEvent(QMouseEvent* event) {
    if (!held_.empty() && mayDrag_) {
        draggedTo_ = event->position();
        update();
    }
}

void FlowDiagram::mouseReleaseEvent(QMouseEvent* event) {
    const std::string group = std::exchange(held_, {});
    const std::string pool = poolAt(event->position());
    update();
    if (std::exchange(draggedTo_, std::nullopt) && !pool.empty() && route_.policy.findGroup(group) != nullptr) {
        emit groupDropped(group, pool);
    }
}

void FlowDiagram::mousePressEvent(QMouseEvent* event) {
    for (std::size_t index = 0; index < route_.policy.groups.size(); ++index) {
        if (groupCard(index).contains(event->position())) {
            held_ = event->button() == Qt::LeftButton ? route_.policy.groups[index].name : "";
            emit groupChosen(qt(route_.policy.groups[index].name));
            return;
        }
    }
}

void FlowDiagram::keyPressEvent(QKeyEvent* event) {
    const std::vector<GroupPolicy>& groups = route_.policy.groups;
    if (event->key() == Qt::Key_Escape) {
        held_.clear();
        draggedTo_.reset();
        update();
    }
    if (groups.empty() || (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)) {
        QWidget::keyPressEvent(event);
        return;
    }
    const auto next = std::ranges::find(groups, selected_, &GroupPolicy::name) - groups.begin() +
                      (event->key() == Qt::Key_Up ? -1 : 1);
    emit groupChosen(
        qt(groups[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(next, 0, std::ssize(groups) - 1))].name));
}

}  // namespace switchyard::ui
