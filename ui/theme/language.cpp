#include "ui/theme/language.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace switchyard::ui {

Language systemLanguage() {
    for (const QString& name : QLocale::system().uiLanguages()) {
        const QLocale locale{name};
        if (locale.language() == QLocale::Chinese && locale.script() == QLocale::SimplifiedHanScript) {
            return Language::Chinese;
        }
        if (locale.language() == QLocale::English) {
            break;
        }
    }
    return Language::English;
}

void applyLanguage(Language language) {
    QCoreApplication* application = QCoreApplication::instance();
    qDeleteAll(application->findChildren<QTranslator*>(Qt::FindDirectChildrenOnly));
    if (language == Language::English) {
        return;
    }
    for (const QString& file : {QLibraryInfo::path(QLibraryInfo::TranslationsPath) + "/qtbase_zh_CN.qm",
                                QString{":/translations/switchyard_zh_CN.qm"}}) {
        if (auto* translator = new QTranslator{application}; translator->load(file)) {
            QCoreApplication::installTranslator(translator);
        }
    }
}

}  // namespace switchyard::ui
