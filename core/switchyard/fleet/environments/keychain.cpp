#include <switchyard/fleet/environments/keychain.h>

#include <qt6keychain/keychain.h>
#include <switchyard/fleet/words.h>
#include <QCoreApplication>
#include <QPointer>
#include <QThread>
#include <QTimer>

namespace switchyard::fleet::keychain {
namespace {

constexpr const char* serviceName = "Switchyard";

// QtKeychain ties its queue to the first thread that uses it, and a stuck job cannot be cancelled. So this thread
// lasts as long as the process, and nothing ever waits for it.
QObject* keychainThread() {
    static QObject* const resident = [] {
        auto* thread = new QThread;
        auto* object = new QObject;
        object->moveToThread(thread);
        thread->setObjectName("keychain");
        thread->start();
        return object;
    }();
    return resident;
}

std::expected<QByteArray, QString> resultOf(QKeychain::Job* job) {
    if (job->error() != QKeychain::NoError) {
        return std::unexpected{job->error() == QKeychain::EntryNotFound
                                   ? Words::tr("the keychain has no token for it")
                                   : Words::tr("the keychain is not available (%1)").arg(job->errorString())};
    }
    const auto* reading = qobject_cast<QKeychain::ReadPasswordJob*>(job);
    return reading != nullptr ? reading->textData().toUtf8() : QByteArray{};
}

void run(const QString& key, std::function<QKeychain::Job*()> makeJob, QObject* context, OnAnswer onAnswer) {
    const auto answered = std::make_shared<bool>(false);
    QTimer::singleShot(std::chrono::seconds{5}, context, [answered, onAnswer] {
        if (!*answered) {
            onAnswer(std::unexpected{Words::tr("the keychain does not answer; it may be locked or missing")});
        }
    });
    const auto deliver = [answered, alive = QPointer{context}, onAnswer = std::move(onAnswer)](QKeychain::Job* job) {
        QMetaObject::invokeMethod(QCoreApplication::instance(), [=, result = resultOf(job)] {
            *answered = true;
            if (alive) {
                onAnswer(result);
            }
        });
    };
    QMetaObject::invokeMethod(keychainThread(), [key, makeJob = std::move(makeJob), deliver] {
        QKeychain::Job* job = makeJob();
        job->setKey(key);
        job->setInsecureFallback(false);
        QObject::connect(job, &QKeychain::Job::finished, deliver);
        job->start();
    });
}

}  // namespace

void read(const QString& key, QObject* context, OnAnswer onAnswer) {
    run(key, [] { return new QKeychain::ReadPasswordJob{serviceName}; }, context, std::move(onAnswer));
}

void write(const QString& key, const QByteArray& token, QObject* context, OnAnswer onAnswer) {
    const auto makeJob = [token] {
        auto* job = new QKeychain::WritePasswordJob{serviceName};
        job->setTextData(QString::fromUtf8(token));
        return job;
    };
    run(key, makeJob, context, std::move(onAnswer));
}

void erase(const QString& key, QObject* context, OnAnswer onAnswer) {
    run(key, [] { return new QKeychain::DeletePasswordJob{serviceName}; }, context, std::move(onAnswer));
}

}  // namespace switchyard::fleet::keychain
