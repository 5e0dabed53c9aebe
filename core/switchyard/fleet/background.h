#pragma once

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

namespace switchyard::fleet {

/// Threads for work that waits on a disk or a name server. With one, jobs run in order. Destroying it waits for all.
class Background {
public:
    explicit Background(int threads = 1) {
        pool_.setMaxThreadCount(threads);
        pool_.setExpiryTimeout(-1);
    }

    void run(std::function<void()> job) { pool_.start(std::move(job)); }

    /// `then` gets the job's result on the main thread, unless its context is gone.
    template <class Job, class Then>
    void run(Job job, QPointer<QObject> context, Then then) {
        run([job = std::move(job), context = std::move(context), then = std::move(then)] {
            QMetaObject::invokeMethod(QCoreApplication::instance(), [context, then, result = job()] {
                if (context) {
                    then(result);
                }
            });
        });
    }

private:
    QThreadPool pool_;
};

}  // namespace switchyard::fleet
