#include "ui/window/notifier.h"

#include "ui/theme/format.h"

#include <QDBusConnection>
#include <QDBusMessage>

namespace switchyard::ui {

Notifier::Notifier(const fleet::Fleet& fleet, const Preferences& preferences) {
    connect(&fleet, &fleet::Fleet::begun, this, [this] { trips_ = {}; });
    connect(&fleet, &fleet::Fleet::snapshotChanged, this, [this, &fleet, &preferences] {
        const std::optional<fleet::Notice> notice = trips_.follow(*fleet.snapshot());
        if (notice && !preferences.get(Preferences::Key::Muted).toBool()) {
            send(*notice);
            emit notified();
        }
    });
}

void Notifier::send(const fleet::Notice& notice) {
    bus_.run([this, notice] {
        QDBusMessage call =
            QDBusMessage::createMethodCall("org.freedesktop.Notifications", "/org/freedesktop/Notifications",
                                           "org.freedesktop.Notifications", "Notify");
        // The summary is plain text, but the body may be read as markup.
        call << QString{"Switchyard"} << lastId_ << QString{"dialog-warning"} << qt(notice.title)
             << qt(notice.body).toHtmlEscaped() << QStringList{} << QVariantMap{} << -1;
        lastId_ = QDBusConnection::sessionBus().call(call, QDBus::Block, 2000).arguments().value(0).toUInt();
    });
}

}  // namespace switchyard::ui
