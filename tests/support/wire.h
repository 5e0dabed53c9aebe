#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace switchyard::test {

/// One end of a loopback connection, which a test works by hand. Reads block, and throw once `patience` has passed.
class Wire {
public:
    /// From that address. `isOpen` is false if the connection is refused.
    [[nodiscard]] static Wire to(std::uint16_t port, const char* from = "127.0.0.1");

    explicit Wire(int descriptor);
    Wire(Wire&& other) noexcept;
    Wire& operator=(Wire&& other) noexcept;
    ~Wire() { close(); }

    [[nodiscard]] bool isOpen() const { return descriptor_ >= 0; }

    void send(std::string_view bytes) const;
    /// Sends until the other side has taken nothing for a while, and returns how much that was.
    [[nodiscard]] std::size_t flood(std::size_t most) const;
    void endSending() const;
    void close();

    /// Up to and including the mark, or else all that comes before the end.
    std::string readUntil(std::string_view mark);
    std::string readHead() { return readUntil("\r\n\r\n"); }
    std::string read(std::size_t size);
    /// A head, and as much body as its Content-Length says.
    std::string readMessage();
    std::string readToEnd() { return read(std::string::npos); }
    /// After the end has been read: whether it was a reset.
    [[nodiscard]] bool wasReset() const { return wasReset_; }

private:
    bool receive();

    int descriptor_;
    std::string input_;
    bool wasReset_ = false;
};

/// A free loopback port, whose connections a test takes one by one.
class Port {
public:
    Port();
    Port(const Port&) = delete;
    Port& operator=(const Port&) = delete;
    ~Port();

    [[nodiscard]] std::uint16_t number() const { return number_; }
    [[nodiscard]] std::string url() const { return "http://127.0.0.1:" + std::to_string(number_); }
    /// Throws if none comes.
    [[nodiscard]] Wire accept() const;
    [[nodiscard]] bool hasCaller() const;

private:
    int descriptor_;
    std::uint16_t number_ = 0;
};

[[nodiscard]] std::uint16_t portOf(const std::string& url);

}  // namespace switchyard::test
