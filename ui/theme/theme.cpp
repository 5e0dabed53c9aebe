#include "ui/theme/theme.h"

#include <QApplication>

#include <QFontDatabase>
#include <QPalette>

#include <cmath>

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
QLabel[role="good"] { color: $good; background: $tintGood; }
QLabel[role="warning"] { color: $warning; background: $tintWarning; }
QLabel[role="bad"] { color: $bad; background: $tintBad; }
QFrame[role="calm"], QFrame[role="wary"], QFrame[role="alarm"] { border-radius: 6px; }
QFrame[role="calm"] { background: $tintGood; }
QFrame[role="calm"] > QLabel { color: $good; }
QFrame[role="wary"] { background: $tintWarning; }
QFrame[role="wary"] > QLabel { color: $warning; }
QFrame[role="alarm"] { background: $tintBad; }
QFrame[role="alarm"] > QLabel { color: $bad; }
QPushButton { background: $raised; border: 1px solid $border; border-radius: 6px; padding: 7px 16px; font-weight: 600; outline: none; }
QPushButton:hover { border-color: $muted; }
QPushButton:checked { background: $selected; border-color: $accent; }
QPushButton[role="step"] { padding: 7px 4px; }
QPushButton[role="primary"] { background: $accent; color: $window; }
QPushButton[role="danger"] { background: $bad; color: $window; }
QPushButton[role="degrade"] { background: $degraded; color: $window; }
QPushButton:focus { border-color: $text; }
QPushButton:disabled { background: $raised; color: $faint; }
QPushButton[role="small"] { padding: 3px 10px; }
QPushButton[role="menu"] { padding: 7px 26px 7px 14px; }
QPushButton[role="plain"] { background: transparent; border-color: transparent; color: $muted; font-weight: 400; padding: 2px 10px; }
QPushButton[role="plain"]:hover, QPushButton[role="plain"]:focus { border-color: $muted; }
QMenuBar { background: $panel; }
QMenuBar::item { padding: 4px 10px; background: transparent; }
QMenuBar::item:selected, QMenu::item:selected { background: $selected; }
QMenu { background: $panel; border: 1px solid $border; padding: 4px; }
QMenu::item { padding: 6px 20px 6px 12px; }
QMenu::item:disabled { color: $faint; }
QMenu::separator { height: 1px; background: $border; margin: 4px; }
QTreeView[role="list"]::item { padding: 7px 14px 7px 3px; border-bottom: 1px solid $raised; }
QTreeView[role="list"]::item:selected { background: $selected; }
QPushButton[role="page"] { background: transparent; border-color: transparent; text-align: left; font-size: 14px; font-weight: 400; padding: 8px 12px; }
QPushButton[role="page"]:hover, QPushButton[role="page"]:focus { background: $raised; }
QPushButton[role="page"]:checked { background: $selected; color: $accent; font-weight: 600; }
QPushButton[role="tab"] { background: transparent; border: none; border-bottom: 2px solid $border; border-radius: 0; color: $muted; padding: 5px 4px; }
QPushButton[role="tab"]:hover, QPushButton[role="tab"]:focus { background: $raised; }
QPushButton[role="tab"]:checked { color: $text; border-color: $accent; }
QFrame[role="card"] { background: $raised; border-radius: 6px; }
QLineEdit, QDoubleSpinBox { background: $panel; border: 1px solid $border; border-radius: 6px; padding: 6px 10px; }
QLineEdit:focus, QDoubleSpinBox:focus { border-color: $accent; }
QLineEdit:disabled { background: $window; color: $faint; }
QLineEdit[role="edited"] { border-color: $warning; }
QLineEdit[role="wrong"] { border: 2px solid $bad; padding: 5px 9px; }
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
QScrollBar::handle { background: $faint; border-radius: 4px; min-height: 24px; min-width: 8px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: transparent; }
QToolTip { background: $raised; color: $text; border: 1px solid $border; padding: 4px; }
)css";

struct Ink {
    const char* name;
    QColor* colour;
    /// By theme.
    std::array<QRgb, 2> values;
};

constexpr std::array<Ink, 13> inks{{{"$window", &colour::window, {0x11141a, 0xf1f3f7}},
                                    {"$panel", &colour::panel, {0x191d25, 0xffffff}},
                                    {"$raised", &colour::raised, {0x212733, 0xf3f5f9}},
                                    {"$border", &colour::border, {0x2b3240, 0xd0d6e0}},
                                    {"$selected", &colour::selected, {0x1f3047, 0xdceaff}},
                                    {"$text", &colour::text, {0xe4e8ef, 0x1a2130}},
                                    {"$muted", &colour::muted, {0x8f9aac, 0x566174}},
                                    {"$accent", &colour::accent, {0x5aa2ff, 0x135fcc}},
                                    {"$good", &colour::good, {0x3fb98a, 0x0f7d58}},
                                    {"$warning", &colour::warning, {0xf0b13e, 0x945c00}},
                                    {"$bad", &colour::bad, {0xf7706b, 0xc42b27}},
                                    {"$rejected", &colour::rejected, {0x6d80a3, 0x8394b4}},
                                    {"$degraded", &colour::degraded, {0xb18cf6, 0x7444cf}}}};

}  // namespace

QColor tinted(const QColor& ink, float share) {
    return QColor::fromRgbF(std::lerp(colour::panel.redF(), ink.redF(), share),
                            std::lerp(colour::panel.greenF(), ink.greenF(), share),
                            std::lerp(colour::panel.blueF(), ink.blueF(), share));
}

void applyTheme(Theme theme) {
    QString sheet = styleSheet;
    for (const Ink& ink : inks) {
        *ink.colour = QColor{ink.values.at(static_cast<std::size_t>(theme))};
        sheet.replace(ink.name, ink.colour->name());
    }
    for (const auto& [name, shade] : {std::pair{"$tintGood", tinted(colour::good)},
                                      {"$tintWarning", tinted(colour::warning)},
                                      {"$tintBad", tinted(colour::bad)},
                                      {"$faint", tinted(colour::muted, 0.55F)}}) {
        sheet.replace(name, shade.name());
    }
    QApplication::setStyle("Fusion");
    QPalette palette{colour::raised, colour::window};
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::HighlightedText}) {
        palette.setColor(role, colour::text);
        palette.setColor(QPalette::Disabled, role, colour::muted);
    }
    palette.setColor(QPalette::Base, colour::panel);
    palette.setColor(QPalette::Highlight, tinted(colour::accent, 0.35F));
    palette.setColor(QPalette::PlaceholderText, colour::muted);
    QApplication::setPalette(palette);

    QFont font = QApplication::font();
    font.setFamilies({"Inter", QFontDatabase::systemFont(QFontDatabase::GeneralFont).family()});
    font.setPixelSize(13);
    QApplication::setFont(font);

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

QColor colourOf(fleet::Hue hue) {
    return std::array{colour::muted, colour::bad, colour::warning, colour::good, colour::accent, colour::degraded}.at(
        static_cast<std::size_t>(hue));
}

}  // namespace switchyard::ui
