#include "ui/theme/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>

namespace switchyard::ui {
namespace {

constexpr const char* styleSheet = R"css(
QFrame[role="panel"] { background: $panel; border: 1px solid $border; border-radius: 8px; }
QFrame[role="bar"], QStatusBar { background: $panel; }
QStatusBar::item { border: none; }
QScrollArea, QScrollArea > QWidget > QWidget { background: transparent; border: none; }
QSplitter::handle { background: transparent; }
QLabel[role="muted"] { color: $muted; }
QLabel[role="heading"] { font-weight: 600; }
QLabel[role="figure"] { font-size: 22px; font-weight: 600; }
QLabel[role="title"] { font-size: 16px; font-weight: 600; }
QLabel[role="good"], QLabel[role="warning"], QLabel[role="bad"] { padding: 8px 12px; border-radius: 6px; }
QLabel[role="good"] { color: $good; background: #1c3632; }
QLabel[role="warning"] { color: $warning; background: #383126; }
QLabel[role="bad"] { color: #ff8b86; background: #3a252a; }
QPushButton { background: $raised; border: 1px solid $border; border-radius: 6px; padding: 7px 16px; font-weight: 600; outline: none; }
QPushButton:hover { border-color: $muted; }
QPushButton:checked { background: $selected; border-color: $accent; }
QPushButton[role="step"] { padding: 7px 4px; }
QPushButton[role="primary"] { background: $accent; color: $window; }
QPushButton[role="danger"] { background: $bad; color: $window; }
QPushButton[role="degrade"] { background: $degraded; color: $window; }
QPushButton:focus { border-color: $text; }
QPushButton:disabled { background: $raised; color: #5d6778; }
QPushButton[role="page"] { background: transparent; border-color: transparent; text-align: left; font-size: 14px; font-weight: 400; padding: 8px 12px; }
QPushButton[role="page"]:hover, QPushButton[role="page"]:focus { background: $raised; }
QPushButton[role="page"]:checked { background: $selected; color: $accent; font-weight: 600; }
QPushButton[role="tab"] { background: transparent; border: none; border-bottom: 2px solid $border; border-radius: 0; color: $muted; padding: 5px 4px; }
QPushButton[role="tab"]:hover, QPushButton[role="tab"]:focus { background: $raised; }
QPushButton[role="tab"]:checked { color: $text; border-color: $accent; }
QFrame[role="card"] { background: $raised; border-radius: 6px; }
QLineEdit, QDoubleSpinBox { background: $panel; border: 1px solid $border; border-radius: 6px; padding: 6px 10px; }
QLineEdit:focus, QDoubleSpinBox:focus { border-color: $accent; }
QComboBox { background: $raised; border: 1px solid $border; border-radius: 6px; padding: 6px 12px; }
QComboBox:focus { border-color: $accent; }
QComboBox::drop-down { border: none; width: 16px; }
QDialog { border: 1px solid $border; }
QCheckBox::indicator:unchecked { width: 12px; height: 12px; border: 1px solid $muted; border-radius: 2px; }
QTreeView, QTableView { background: transparent; border: none; outline: none; }
QHeaderView { background: transparent; }
QHeaderView::section { background: transparent; color: $muted; border: none; border-bottom: 1px solid $border; padding: 9px 6px; font-size: 12px; }
QSlider::groove:horizontal { height: 4px; background: $border; border-radius: 2px; }
QSlider::sub-page:horizontal { background: $accent; border-radius: 2px; }
QSlider::handle:horizontal { width: 14px; margin: -5px 0; background: $text; border-radius: 7px; }
QSlider::handle:horizontal:focus { background: $accent; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 8px; }
QScrollBar:horizontal { height: 8px; }
QScrollBar::handle { background: #3a4354; border-radius: 4px; min-height: 24px; min-width: 8px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
QToolTip { background: $raised; color: $text; border: 1px solid $border; padding: 4px; }
)css";

}  // namespace

void applyTheme() {
    QApplication::setStyle("Fusion");
    QPalette palette{colour::raised, colour::window};
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, colour::text);
        palette.setColor(QPalette::Disabled, role, colour::muted);
    }
    palette.setColor(QPalette::Base, colour::panel);
    palette.setColor(QPalette::Highlight, colour::selected.lighter(150));
    palette.setColor(QPalette::PlaceholderText, colour::muted);
    QApplication::setPalette(palette);

    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    font.setPixelSize(13);
    QApplication::setFont(font);

    QString sheet = styleSheet;
    const std::map<QString, QColor> names{
        {"$window", colour::window},   {"$panel", colour::panel},       {"$raised", colour::raised},
        {"$border", colour::border},   {"$selected", colour::selected}, {"$text", colour::text},
        {"$muted", colour::muted},     {"$accent", colour::accent},     {"$good", colour::good},
        {"$warning", colour::warning}, {"$bad", colour::bad},           {"$degraded", colour::degraded}};
    for (const auto& [name, value] : names) {
        sheet.replace(name, value.name());
    }
    qobject_cast<QApplication*>(QApplication::instance())->setStyleSheet(sheet);
}

QColor withAlpha(QColor base, int alpha) {
    base.setAlpha(alpha);
    return base;
}

QFont fontOf(int pixels, QFont::Weight weight) {
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

QColor colourOf(fleet::Condition condition) {
    using enum fleet::Condition;
    switch (condition) {
    case Guarded:
    case Closed:
        return colour::good;
    case Limiting:
    case Queuing:
    case HalfOpen:
        return colour::warning;
    case Failing:
    case Stuck:
    case Open:
        return colour::bad;
    case Aside:
    case Degraded:
        return colour::degraded;
    case Observing:
        return colour::accent;
    default:
        return colour::muted;
    }
}

QColor colourOfPool(const std::string& pool, const RoutePolicy& route) {
    if (pool == route.stable) {
        return colour::good;
    }
    return pool == route.candidate ? colour::warning : colour::muted;
}

void paintMark(QPainter& painter, const QRectF& box, fleet::Condition condition) {
    using enum fleet::Condition;
    const QColor ink = colourOf(condition);
    const QPointF centre = box.center();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(ink);
    switch (condition) {
    case Open:
        painter.drawRoundedRect(box, 1, 1);
        break;
    case Failing:
        painter.setPen(QPen{ink, 2});
        painter.drawLines({QLineF{box.topLeft(), box.bottomRight()}, QLineF{box.topRight(), box.bottomLeft()}});
        break;
    case Limiting:
        painter.drawPolygon(QPolygonF{{box.bottomLeft(), box.bottomRight(), {centre.x(), box.top()}}});
        break;
    case Degraded:
        painter.drawPolygon(QPolygonF{{box.topLeft(), box.topRight(), {centre.x(), box.bottom()}}});
        break;
    case Aside:
        painter.drawPolygon(QPolygonF{{box.topLeft(), box.bottomLeft(), {box.right(), centre.y()}}});
        break;
    case Queuing:
        painter.drawRects({QRectF{box.topLeft(), QSizeF{box.width(), box.height() / 3}},
                           QRectF{box.bottomLeft(), QSizeF{box.width(), -box.height() / 3}}});
        break;
    case Stuck:
        painter.drawPolygon(QPolygonF{{{centre.x(), box.top() - 1},
                                       {box.right() + 1, centre.y()},
                                       {centre.x(), box.bottom() + 1},
                                       {box.left() - 1, centre.y()}}});
        break;
    case HalfOpen:
        painter.drawPie(box, 90 * 16, 180 * 16);
        [[fallthrough]];
    case NoData:
        painter.setPen(QPen{ink, 1.2});
        painter.setBrush(Qt::NoBrush);
        painter.drawEllipse(box.adjusted(0.5, 0.5, -0.5, -0.5));
        break;
    default:
        painter.drawEllipse(box);
    }
    painter.restore();
}

void paintChevron(QPainter& painter, const QPointF& centre, bool open) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour::text);
    painter.drawPolygon((open ? QPolygonF{{{-3.5, -2}, {3.5, -2}, {0, 3}}} : QPolygonF{{{-2, -3.5}, {-2, 3.5}, {3, 0}}})
                            .translated(centre));
}

void paintText(QPainter& painter, const QRectF& box, const QString& text, const QColor& pen, const QFont& font,
               Qt::Alignment alignment) {
    painter.setFont(font);
    painter.setPen(pen);
    painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                     QFontMetricsF{font}.elidedText(text, Qt::ElideMiddle, box.width() + 1));
}

const std::array<Band, 4>& bands() {
    static const std::array<Band, 4> all{{
        {QT_TRANSLATE_NOOP("Band", "passed"), colour::good, [](const Counts& counts) { return counts.passed(); }},
        {QT_TRANSLATE_NOOP("Band", "failed"), colour::bad, [](const Counts& counts) { return counts.faults(); }},
        {QT_TRANSLATE_NOOP("Band", "rejected"), colour::rejected,
         [](const Counts& counts) { return counts.rejected(); }},
        {QT_TRANSLATE_NOOP("Band", "degraded"), colour::degraded,
         [](const Counts& counts) { return counts[Outcome::Degraded]; }},
    }};
    return all;
}

}  // namespace switchyard::ui
