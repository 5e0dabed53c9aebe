#pragma once

#include "support/programs.h"
#include "support/rest.h"
#include "support/suite.h"
#include "support/wire.h"

#include <QTemporaryDir>

#include <format>

namespace switchyard::test {

/// One process on a free port, whose root is its folder. It closes a connection after 50 requests.
struct Nginx {
    explicit Nginx(std::string_view locations = "return 200 ok;") {
        writeFile(
            folder.filePath("nginx.conf").toStdString(),
            std::format("daemon off; master_process off; pid pid; error_log stderr notice; events {{}}\n"
                        "http {{ access_log off; keepalive_requests 50; client_body_temp_path t; proxy_temp_path t; "
                        "fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;\n"
                        "server {{ listen {}; root .; {} }} }}\n",
                        url.substr(7), locations));
        process.emplace("/usr/sbin/nginx", QStringList{"-p", folder.path(), "-c", "nginx.conf", "-e", "stderr"});
        if (!QTest::qWaitFor([&] { return Wire::to(portOf(url)).isOpen(); }, patience)) {
            throw std::runtime_error{"nginx does not answer: " + process->output().toStdString()};
        }
    }

    QTemporaryDir folder;
    std::string url = Port{}.url();
    std::optional<Daemon> process;
};

}  // namespace switchyard::test
