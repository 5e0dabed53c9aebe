// The shop's parcel tracking. It stands for a service in another language: it has no Switchyard in it, no timeout and
// no limit, and a gateway protects it. `POST /fault/NAME` makes it misbehave.

#include <array>
#include <chrono>
#include <cstdio>
#include <mutex>
#include <print>
#include <string>
#include <thread>

#include <arpa/inet.h>
#include <unistd.h>

namespace {

using namespace std::chrono_literals;

class Shipping {
public:
    /// Requests have no body.
    void serve(int socket) {
        std::string input;
        std::array<char, 4096> piece{};
        while (input.size() < 16 * piece.size()) {
            const ssize_t size = recv(socket, piece.data(), piece.size(), 0);
            if (size <= 0) {
                break;
            }
            input.append(piece.data(), static_cast<std::size_t>(size));
            if (input.ends_with("\r\n\r\n")) {
                const auto [status, body] = answer(input.substr(0, input.find(" HTTP/")));
                const std::string output = "HTTP/1.1 " + std::to_string(status) +
                                           " \r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
                send(socket, output.data(), output.size(), MSG_NOSIGNAL);
                input.clear();
            }
        }
        close(socket);
    }

private:
    std::pair<int, std::string> answer(const std::string& request) {
        std::unique_lock lock{mutex_};
        if (constexpr std::string_view command = "POST /fault/"; request.starts_with(command)) {
            fault_ = request.substr(command.size());
            return {200, ""};
        }
        const std::string fault = fault_;
        lock.unlock();
        if (fault == "fail" || fault == "reject") {
            return {fault == "fail" ? 500 : 422, ""};
        }
        const auto unlessHung = fault == "slow" ? 150ms : 7ms;
        std::this_thread::sleep_for(fault == "hang" ? 3000ms : unlessHung);
        return request == "GET /track" ? std::pair{200, "parcel=live"} : std::pair{404, ""};
    }

    std::mutex mutex_;
    std::string fault_;
};

}  // namespace

/// Takes a port, which may be 0, and prints the one that it has.
int main(int argc, char** argv) {
    sockaddr_in address{AF_INET,
                        htons(static_cast<std::uint16_t>(argc > 1 ? std::strtoul(argv[1], nullptr, 10) : 0)),
                        {htonl(INADDR_LOOPBACK)},
                        {}};
    auto* any = reinterpret_cast<sockaddr*>(&address);
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM, 0);
    const int yes = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    if (bind(listener, any, size) != 0 || listen(listener, SOMAXCONN) != 0 || getsockname(listener, any, &size) != 0) {
        std::perror("cannot listen");
        return 1;
    }
    std::println("{}", ntohs(address.sin_port));
    std::fflush(stdout);
    Shipping shipping;
    while (true) {
        if (const int client = accept(listener, nullptr, nullptr); client >= 0) {
            std::thread{&Shipping::serve, &shipping, client}.detach();
        }
    }
}
