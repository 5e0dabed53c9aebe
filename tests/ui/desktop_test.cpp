#include "support/console/two_instances.h"
#include "support/programs.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QRegularExpression>
#include <QSplitter>
#include <QXmlStreamReader>

namespace switchyard::test {
namespace {

constexpr const char* chineseFile = SOURCE_DIR "/resources/translations/switchyard_zh_CN.ts";

std::vector<std::pair<QString, QString>> sentencesIn(const QString& file) {
    std::vector<std::pair<QString, QString>> sentences;
    QXmlStreamReader xml{QByteArray::fromStdString(readFile(file.toStdString()))};
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"source") {
            sentences.emplace_back(xml.readElementText(), "");
        } else if (xml.isStartElement() && xml.name() == u"translation" && !xml.attributes().hasAttribute("type")) {
            sentences.back().second = xml.readElementText();
        }
    }
    return sentences;
}

/// Each by the number of its argument, so that a translation may give them in another order.
std::set<QString> placeholdersIn(const QString& text) {
    static const QRegularExpression placeholder{"%\\d|\\{(\\d*)([^{}]*)\\}|[{}]"};
    std::set<QString> found;
    for (int next = 0; const QRegularExpressionMatch& match : placeholder.globalMatch(text)) {
        const bool isCounted = match.hasCaptured(2) && match.captured(1).isEmpty();
        found.insert(isCounted ? "{" + QString::number(next++) + match.captured(2) + "}" : match.captured());
    }
    return found;
}

int lightnessOf(Console& console) { return console.window.grab().toImage().pixelColor(20, 500).lightness(); }

}  // namespace

class DesktopTest : public QObject {
    Q_OBJECT

private slots:
    void theThemeTheLanguageAndTheLayoutAreRemembered() {
        const QTemporaryDir home;
        const SampleService shop;
        QList<int> split;
        {
            Console console{home.path()};
            console.watch(shop.url, shop.token);
            EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "Closed");
            QCOMPARE_LT(lightnessOf(console), 60);
            console.choose("light");
            QTRY_VERIFY(lightnessOf(console) > 200);
            console.choose("zh_CN");
            EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "闭合");
            QWidget* handle = console.find<QSplitter>("overviewSplit")->handle(1);
            QTest::mousePress(handle, Qt::LeftButton, {}, {4, 50});
            QTest::mouseMove(handle, {-96, 50});
            QTest::mouseRelease(handle, Qt::LeftButton, {}, {4, 50});
            split = console.find<QSplitter>("overviewSplit")->sizes();
            QCOMPARE_GT(split[1], 500);
            console.window.resize(console.window.width(), 650);
            console.press(Qt::CTRL | Qt::Key_6);
        }
        Console console{home.path()};
        QCOMPARE_GT(lightnessOf(console), 200);
        QCOMPARE(console.text("pageOverview"), "总览");
        QVERIFY(console.find<QWidget>("agents")->isVisible());
        QCOMPARE(console.window.height(), 650);
        console.watch(shop.url, shop.token);
        console.click("pageOverview");
        EVENTUALLY_COMPARE(console.cell("checkout/inventory"), "闭合");
        QCOMPARE_GT(console.find<QSplitter>("overviewSplit")->sizes().value(1), 440);
    }

    void preferencesOfVersionOneOpenAndLaterOnesAreLeftAlone() {
        const QTemporaryDir home;
        const std::string file = home.filePath("console.ini").toStdString();
        const std::string sample = readFile(SOURCE_DIR "/tests/ui/console_v1.ini");
        for (const std::string& text : {sample, toQString(sample).replace("version=1", "version=2").toStdString()}) {
            writeFile(file, text);
            {
                Console console{home.path()};
                QVERIFY(lightnessOf(console) > 200 && console.find<QWidget>("events")->isVisible());
                QCOMPARE(console.text("bell"), "Notifications muted");
                console.click("bell");
            }
            QCOMPARE(readFile(file) == text, text != sample);
        }
    }

    void everySentenceHasATranslationWithTheSamePlaceholders() {
        const QTemporaryDir folder;
        const QString collected = folder.filePath("switchyard_zh_CN.ts");
        QVERIFY(QFile::copy(chineseFile, collected));
        QCOMPARE(runProgram(SOURCE_DIR "/resources/translations/collect.sh", {LUPDATE, collected}).code, 0);
        const auto sentences = sentencesIn(collected);
        QCOMPARE_GT(sentences.size(), 500U);
        QCOMPARE(sentences.size(), sentencesIn(chineseFile).size());
        for (const auto& [source, translation] : sentences) {
            QVERIFY2(!translation.isEmpty() && placeholdersIn(source) == placeholdersIn(translation),
                     qPrintable(source));
        }
    }

    void atTheSmallestSizeEveryControlIsWholeAndHasANameInBothLanguages() {
        auto [one, two, console] = TwoInstances{};
        one.call("inventory", 10, true);
        QCOMPARE(one.set("route/payments/everyone", "\"weights\": {\"grey\": 20, \"production\": 80}"), 200);
        EVENTUALLY_CONTAINS(console.text("drift"), "missing on two");
        for (const char* language : {"en", "zh_CN"}) {
            console.choose(language);
            console.window.resize(1280, 680);
            for (int page = 1; page <= 6; ++page) {
                console.press(QString{"Ctrl+%1"}.arg(page));
                QCOMPARE(console.window.size(), QSize(1280, 680));
                for (QWidget* widget : console.window.centralWidget()->findChildren<QWidget*>()) {
                    const QByteArray name = widget->metaObject()->className() + (" " + widget->objectName().toUtf8());
                    const bool isReached = widget->isVisible() && (widget->focusPolicy() & Qt::TabFocus) != 0 &&
                                           widget->focusProxy() == nullptr;
                    QVERIFY2(
                        !isReached || !QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty(),
                        name);
                    QVERIFY2(!isReached || qobject_cast<QAbstractButton*>(widget) == nullptr ||
                                 widget->width() >= widget->minimumSizeHint().width(),
                             name);
                }
            }
        }
    }
};

const bool desktopAdded = addSuite<DesktopTest>();

}  // namespace switchyard::test

#include "desktop_test.moc"
