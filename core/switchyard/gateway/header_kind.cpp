#include <switchyard/gateway/header_kind.h>

#include <switchyard/base/text.h>
#include <switchyard/route/context.h>

#include <algorithm>

namespace switchyard::gateway {
namespace {

struct KnownHeader {
    std::string_view name;
    HeaderKind kind;
};

constexpr auto knownHeaders = std::to_array<KnownHeader>({{"host", HeaderKind::Host},
                                                          {"connection", HeaderKind::Connection},
                                                          {"content-length", HeaderKind::ContentLength},
                                                          {"transfer-encoding", HeaderKind::HopByHop},
                                                          {"keep-alive", HeaderKind::HopByHop},
                                                          {"te", HeaderKind::HopByHop},
                                                          {"trailer", HeaderKind::HopByHop},
                                                          {"upgrade", HeaderKind::HopByHop},
                                                          {"expect", HeaderKind::HopByHop},
                                                          {"proxy-connection", HeaderKind::HopByHop},
                                                          {"proxy-authenticate", HeaderKind::HopByHop},
                                                          {"proxy-authorization", HeaderKind::HopByHop},
                                                          {poolHeader, HeaderKind::Pool},
                                                          {deadlineHeader, HeaderKind::Deadline},
                                                          {"x-forwarded-for", HeaderKind::ForwardedFor},
                                                          {"x-forwarded-proto", HeaderKind::ForwardedProto},
                                                          {"x-forwarded-host", HeaderKind::ForwardedHost},
                                                          {"forwarded", HeaderKind::Forwarding},
                                                          {"x-real-ip", HeaderKind::Forwarding}});

constexpr char folded(char letter) {
    if (letter == '_') {
        return '-';
    }
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

}  // namespace

bool namesHeader(std::string_view name, std::string_view wanted) {
    return std::ranges::equal(name, wanted, {}, folded, folded);
}

HeaderKind kindOfHeader(std::string_view name) {
    for (const KnownHeader& known : knownHeaders) {
        if (name.size() == known.name.size() && namesHeader(name, known.name)) {
            // A look-alike must neither be taken for the real one nor reach a server that would take it so.
            return !name.contains('_') ? known.kind : HeaderKind::HopByHop;
        }
    }
    constexpr std::string_view family = "x-forwarded-";
    return namesHeader(name.substr(0, family.size()), family) ? HeaderKind::Forwarding : HeaderKind::EndToEnd;
}

std::vector<std::string_view> itemsOf(const net::Headers& headers, std::string_view name) {
    std::vector<std::string_view> items;
    for (const net::Header& header : headers) {
        if (header.name.size() != name.size() || !equalIgnoringCase(header.name, name)) {
            continue;
        }
        const std::string_view list = header.value;
        for (std::size_t begin = list.find_first_not_of(", \t"); begin != std::string_view::npos;) {
            const std::size_t end = list.find(',', begin);
            const std::string_view item = list.substr(begin, end - begin);
            items.push_back(item.substr(0, item.find_last_not_of(" \t") + 1));
            begin = list.find_first_not_of(", \t", end);
        }
    }
    return items;
}

bool ConnectionOptions::has(std::string_view name) const {
    return std::ranges::any_of(options_, [name](std::string_view option) {
        return option.size() == name.size() && equalIgnoringCase(option, name);
    });
}

}  // namespace switchyard::gateway
