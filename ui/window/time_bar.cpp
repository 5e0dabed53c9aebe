#include "ui/window/time_bar.h"

#include "ui/theme/widgets.h"
#include "ui/window/commands.h"

#include <QSlider>

namespace switchyard::ui {

TimeBar::TimeBar(fleet::Playback& playback, Commands& commands)
    : playback_{&playback}, moment_{makeLabel({}, "heading", "moment")}, slider_{new QSlider{Qt::Horizontal}} {
    setProperty("role", "wary");
    slider_->setObjectName("timeSlider");
    slider_->setAccessibleName(tr("Moment"));
    moment_->setMinimumWidth(250);
    QHBoxLayout* row = makeRow({moment_, slider_});
    row->setStretchFactor(slider_, 1);
    for (QAction* action : commands.inThePast()) {
        row->addWidget(makeButton(action, "small"));
    }
    row->setContentsMargins(12, 5, 8, 5);
    setLayout(row);
    hide();
    connect(slider_, &QSlider::valueChanged, this, [this](int seconds) { playback_->goTo(first_ + seconds); });
    connect(playback_, &fleet::Playback::changed, this, &TimeBar::refresh);
    QTimer::singleShot(0, this, &TimeBar::refresh);
}

void TimeBar::refresh() {
    setVisible(!playback_->isLive());
    if (playback_->isLive()) {
        return;
    }
    moment_->setText(tr("◆  Looking at %1 · changes are off").arg(formatClock(playback_->moment())));
    if (!slider_->isSliderDown()) {
        const QSignalBlocker quiet{slider_};
        const fleet::Stretch all = playback_->extent();
        first_ = all.first;
        slider_->setRange(0,
                          static_cast<int>(std::clamp<std::int64_t>(all.length(), 0, std::numeric_limits<int>::max())));
        slider_->setPageStep(static_cast<int>(playback_->span() / 2));
        slider_->setValue(static_cast<int>(playback_->moment() - first_));
    }
}

}  // namespace switchyard::ui
