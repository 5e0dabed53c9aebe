#include <switchyard/config/listen_reader.h>

#include <charconv>
#include <format>

namespace switchyard {

namespace {

ListenAddress readListen(const Field& field, std::uint16_t usualPort) {
    const std::string_view text = field.text();
    const std::size_t colon = text.rfind(':');
    std::string_view host = text.substr(0, colon);
    if (host.starts_with('[') && host.ends_with(']')) {
        host = host.substr(1, host.size() - 2);
    }
    ListenAddress address{.host = std::string{host}};
    const auto [end, error] = std::from_chars(text.begin() + (colon + 1), text.end(), address.port);
    if (colon == std::string_view::npos || error != std::errc{} || end != text.end()) {
        field.refuse(std::format("expected an address and a port up to 65535, such as 127.0.0.1:{}, not \"{}\"",
                                 usualPort, text));
    }
    return address;
}

}  // namespace

Field::Reader intoListen(ListenAddress& target) {
    return [&target](const Field& field) { target = readListen(field, target.port); };
}

Field::Reader intoPath(std::filesystem::path& target, const std::filesystem::path& folder) {
    return [&target, &folder](const Field& value) { target = folder / value.text(); };
}

TlsConfig readTlsFiles(const Field& field, const std::filesystem::path& folder) {
    TlsConfig files;
    field.readKeys({{"cert", intoPath(files.cert, folder), true},
                    {"key", intoPath(files.key, folder), true},
                    {"client_ca", intoPath(files.clientCa, folder)}});
    return files;
}

}  // namespace switchyard
