#include "ui/charts/graph_view.h"

#include "ui/charts/bars.h"
#include "ui/theme/paint.h"

#include <QMouseEvent>
#include <QToolTip>

#include <cmath>
#include <ranges>

namespace switchyard::ui {
namespace {

/// Below it, names cannot be read.
constexpr double leastFittedScale = 0.62;

QRectF labelBox(const ServiceGraph::Arrow& arrow) {
    const double length = pillWidth(arrow.label);
    return {arrow.labelAt.x() - (length / 2), arrow.labelAt.y() - 11, length, 22};
}

}  // namespace

GraphView::GraphView() {
    setObjectName("graph");
    setAccessibleName(tr("Services and their calls"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
}

void GraphView::show(const fleet::Topology& topology, const std::vector<fleet::Origin>& origins, const Filter& filter) {
    if (graph_.take(topology, origins, filter) &&
        (fitting_ || !toScreen().mapRect(graph_.bounds()).intersects(rect()))) {
        fit();
    }
    setAccessibleDescription(graph_.describe());
    update();
}

void GraphView::fit() {
    fitting_ = true;
    const QRectF all = graph_.bounds().adjusted(-16, -16, 16, 16);
    const double whole = std::min(width() / all.width(), height() / all.height());
    scale_ = std::clamp(whole, leastFittedScale, 1.1);
    QPointF centre = all.center();
    if (whole < scale_ && !graph_.cards.empty()) {
        const QPointF trouble = std::ranges::max(graph_.cards, {}, [](const ServiceGraph::Card& card) {
                                    return std::pair{card.isOrigin, card.condition};
                                }).box.center();
        const double across = std::max(all.width() - (width() / scale_), 0.0) / 2;
        const double down = std::max(all.height() - (height() / scale_), 0.0) / 2;
        centre = {std::clamp(trouble.x(), centre.x() - across, centre.x() + across),
                  std::clamp(trouble.y(), centre.y() - down, centre.y() + down)};
    }
    shift_ = QRectF{rect()}.center() - (centre * scale_);
    update();
}

void GraphView::zoomAbout(const QPointF& onScreen, double factor) {
    const double scale = std::clamp(scale_ * factor, 0.1, 3.0);
    shift_ = onScreen - ((onScreen - shift_) * scale / scale_);
    scale_ = scale;
    fitting_ = false;
    update();
}

const ServiceGraph::Card* GraphView::findCard(const QString& name) const {
    const auto found = std::ranges::find(graph_.cards, name, &ServiceGraph::Card::name);
    return found == graph_.cards.end() ? nullptr : &*found;
}

QRectF GraphView::cardOf(const QString& service) const {
    const ServiceGraph::Card* card = findCard(service);
    return card == nullptr ? QRectF{} : toScreen().mapRect(card->box);
}

const ServiceGraph::Card* GraphView::cardAt(const QPointF& onScreen) const {
    const auto found = std::ranges::find_if(
        graph_.cards, [&](const ServiceGraph::Card& card) { return toScreen().mapRect(card.box).contains(onScreen); });
    return found == graph_.cards.end() ? nullptr : &*found;
}

const fleet::ResourceView* GraphView::resourceAt(const QPointF& onScreen) const {
    if (const ServiceGraph::Card* card = cardAt(onScreen)) {
        return card->resource;
    }
    const QPointF point = toScreen().inverted().map(onScreen);
    for (const ServiceGraph::Arrow& arrow : std::views::reverse(graph_.arrows)) {
        if (graph_.isCompact() ? QPainterPathStroker{QPen{Qt::black, 8}}.createStroke(arrow.path).contains(point)
                               : labelBox(arrow).contains(point)) {
            return arrow.resource;
        }
    }
    return nullptr;
}

bool GraphView::isLit(const ServiceGraph::Arrow& arrow) const {
    return graph_.cards[arrow.from].name == current_ || graph_.cards[arrow.to].name == current_;
}

void GraphView::paintArrow(QPainter& painter, const ServiceGraph::Arrow& arrow) const {
    const fleet::Condition condition = arrow.resource->condition;
    const bool troubled = fleet::isProblem(condition);
    const bool faint = !troubled && !isLit(arrow) && (graph_.isCompact() || !current_.isEmpty());
    QColor ink = troubled ? colourOf(condition) : colour::good;
    ink = faint ? tinted(ink, 0.35F) : ink;
    const double thickness = graph_.isCompact() ? 1.8 : std::clamp(1 + std::log10(arrow.rate + 1), 1.5, 5.0);
    // A line one pixel wide is many times faster to draw.
    const bool thin = faint && graph_.isCompact();
    painter.strokePath(arrow.path,
                       QPen{ink, thin ? 0 : thickness, troubled ? Qt::DashLine : Qt::SolidLine, Qt::FlatCap});
    const QPointF tip = arrow.path.currentPosition();
    const double size = graph_.isCompact() ? 7 : 11;
    const double back = graph_.cards[arrow.from].box.left() < tip.x() ? -size : size;
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    painter.drawPolygon(QPolygonF{{tip, tip + QPointF{back, -size * 0.55}, tip + QPointF{back, size * 0.55}}});
}

void GraphView::paintCard(QPainter& painter, const ServiceGraph::Card& card) const {
    const bool troubled = card.condition >= fleet::Condition::Limiting;
    const QColor usual = troubled && (card.isOrigin || graph_.isCompact()) ? colourOf(card.condition) : colour::border;
    painter.setPen(QPen{card.name == current_ ? colour::accent : usual, card.isOrigin ? 2.5 : 1});
    painter.setBrush(card.isOrigin ? tinted(colour::bad) : colour::raised);
    painter.drawRoundedRect(card.box, 7, 7);
    if (graph_.isCompact()) {
        paintMark(painter, {card.box.left() + 7, card.box.center().y() - 5, 10, 10}, card.condition);
        paintText(painter, card.box.adjusted(22, 0, -4, 0), card.name, colour::text, fontOf(15));
        return;
    }
    const double length = pillWidth(card.state);
    const QRectF line{card.box.left() + 12, card.box.top() + 12, card.box.width() - 24, 20};
    paintText(painter, line.adjusted(0, 0, -length - 4, 0), card.name, colour::text, fontOf(14, QFont::DemiBold));
    paintPill(painter, line.adjusted(line.width() - length, 0, 0, 0), card.condition, card.state);
    if (card.resource != nullptr) {
        const bool own = qt(card.resource->key.service) == card.name;
        paintText(painter, line.translated(0, 19),
                  own ? qt(card.resource->key.name) : tr("as seen by %1").arg(qt(card.resource->key.service)),
                  colour::muted, fontOf(11));
        paintSparkline(painter, {line.left(), card.box.bottom() - 44, line.width(), 32}, card.resource->activity);
    }
}

void GraphView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter{this};
    if (graph_.cards.empty()) {
        paintText(painter, rect(), tr("No service to show."), colour::muted, fontOf(13), Qt::AlignHCenter);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setTransform(toScreen());
    for (const bool lit : {false, true}) {
        for (const ServiceGraph::Arrow& arrow : graph_.arrows) {
            if (isLit(arrow) == lit) {
                paintArrow(painter, arrow);
            }
        }
    }
    for (const ServiceGraph::Card& card : graph_.cards) {
        paintCard(painter, card);
    }
    for (const ServiceGraph::Arrow& arrow : graph_.isCompact() ? std::span<ServiceGraph::Arrow>{} : graph_.arrows) {
        paintPill(painter, labelBox(arrow), arrow.resource->condition, arrow.label);
    }
}

bool GraphView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto& help = dynamic_cast<const QHelpEvent&>(*event);
    const ServiceGraph::Card* card = cardAt(help.pos());
    const fleet::ResourceView* resource = resourceAt(help.pos());
    QStringList lines = card == nullptr ? QStringList{} : QStringList{card->name + ": " + card->state};
    if (resource != nullptr) {
        lines << QString{"%1: %2 · %3 / s"}.arg(qt(resource->key.describe()), captionOf(resource->condition),
                                                formatRate(resource->activity.rate()));
    }
    QToolTip::showText(help.globalPos(), lines.isEmpty() ? "" : literalTooltip(lines.join('\n')), this);
    return true;
}

void GraphView::resizeEvent(QResizeEvent* /*event*/) {
    if (fitting_) {
        fit();
    }
}

void GraphView::wheelEvent(QWheelEvent* event) {
    zoomAbout(event->position(), std::pow(1.0015, event->angleDelta().y()));
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    const fleet::ResourceView* resource = event->button() == Qt::LeftButton ? resourceAt(event->position()) : nullptr;
    pressed_ = resource == nullptr ? std::nullopt : std::optional{resource->key};
    pressedAt_ = event->position();
    shiftAtPress_ = shift_;
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF travel = event->position() - pressedAt_;
    if (event->buttons().testFlag(Qt::LeftButton) && (!pressed_ || travel.manhattanLength() > 5)) {
        pressed_.reset();
        fitting_ = false;
        shift_ = shiftAtPress_ + travel;
        update();
        return;
    }
    const ServiceGraph::Card* card = cardAt(event->position());
    setCursor(card == nullptr ? Qt::OpenHandCursor : Qt::PointingHandCursor);
    if (const QString name = card == nullptr ? "" : card->name; std::exchange(current_, name) != name) {
        update();
    }
}

void GraphView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (const std::optional<fleet::ResourceKey> key = std::exchange(pressed_, std::nullopt)) {
        emit resourceChosen(*key);
    }
}

void GraphView::step(const QPointF& direction) {
    const ServiceGraph::Card* from = findCard(current_);
    const auto cost = [&](const ServiceGraph::Card& card) {
        if (from == nullptr) {
            return card.isOrigin ? -1 : card.box.left();
        }
        const QPointF way = card.box.center() - from->box.center();
        const double along = QPointF::dotProduct(way, direction);
        const double stay = &card == from ? 1e9 : 2e9;
        return along > 1 ? (3 * way.manhattanLength()) - (2 * along) : stay;
    };
    if (!graph_.cards.empty()) {
        current_ = std::ranges::min(graph_.cards, {}, cost).name;
        if (!QRectF{rect()}.contains(cardOf(current_))) {
            shift_ += QRectF{rect()}.center() - cardOf(current_).center();
        }
        update();
    }
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    const std::map<int, QPointF> directions{
        {Qt::Key_Left, {-1, 0}}, {Qt::Key_Right, {1, 0}}, {Qt::Key_Up, {0, -1}}, {Qt::Key_Down, {0, 1}}};
    const ServiceGraph::Card* card = findCard(current_);
    if (directions.contains(event->key())) {
        step(directions.at(event->key()));
    } else if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && card != nullptr &&
               card->resource != nullptr) {
        emit resourceChosen(fleet::ResourceKey{card->resource->key});
    } else {
        QWidget::keyPressEvent(event);
    }
}

}  // namespace switchyard::ui
