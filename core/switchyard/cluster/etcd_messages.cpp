#include <switchyard/cluster/etcd_messages.h>

#include <switchyard/protocol/json_reading.h>

#include <openssl/evp.h>

#include <charconv>

namespace switchyard::etcd {
namespace {

std::string recoded(std::string_view text, int (*recode)(unsigned char*, const unsigned char*, int)) {
    std::string result((text.size() * 4 / 3) + 5, '\0');
    const int size = recode(reinterpret_cast<unsigned char*>(result.data()),
                            reinterpret_cast<const unsigned char*>(text.data()), static_cast<int>(text.size()));
    result.resize(static_cast<std::size_t>(std::max(size, 0)));
    return result;
}

std::string toBase64(std::string_view bytes) { return recoded(bytes, EVP_EncodeBlock); }

std::string bytesAt(const json::value& parent, std::string_view key) {
    const std::string text = wire::textAt(parent, key);
    std::string bytes = recoded(text, EVP_DecodeBlock);
    // OpenSSL decodes the padding too.
    bytes.resize(bytes.size() - std::min(bytes.size(), text.size() - (text.find_last_not_of('=') + 1)));
    return bytes;
}

}  // namespace

json::object onKey(std::string_view key) { return {{"key", toBase64(key)}}; }

json::object onRange(std::string_view first, std::string_view end) {
    return {{"key", toBase64(first)}, {"range_end", toBase64(end)}};
}

json::object onPrefix(std::string_view prefix) {
    std::string end{prefix};
    ++end.back();
    return onRange(prefix, end);
}

json::object withValue(std::string_view key, std::string_view value) {
    return {{"key", toBase64(key)}, {"value", toBase64(value)}};
}

json::object get(json::object keys) { return {{"request_range", std::move(keys)}}; }

json::object put(std::string_view key, std::string_view value) { return {{"request_put", withValue(key, value)}}; }

json::object erase(json::object keys) { return {{"request_delete_range", std::move(keys)}}; }

json::object holds(std::string_view key, std::string_view value) {
    json::object comparison = value.empty() ? onKey(key) : withValue(key, value);
    comparison["result"] = "EQUAL";
    comparison["target"] = value.empty() ? "CREATE" : "VALUE";
    if (value.empty()) {
        comparison["create_revision"] = 0;
    }
    return comparison;
}

std::int64_t numberAt(const json::value& parent, std::string_view key) {
    const std::string text = wire::textAt(parent, key);
    std::int64_t number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

Entry entryFrom(const json::value& value) {
    return {bytesAt(value, "key"), bytesAt(value, "value"), numberAt(value, "version"),
            numberAt(value, "mod_revision")};
}

std::vector<Entry> entriesIn(const json::value& answer) {
    std::vector<Entry> entries;
    std::ranges::transform(wire::itemsOf(wire::member(answer, "kvs")), std::back_inserter(entries), entryFrom);
    return entries;
}

std::vector<std::string> valuesIn(const json::value& transaction) {
    std::vector<std::string> values;
    for (const json::value& response : wire::itemsOf(wire::member(transaction, "responses"))) {
        std::vector<Entry> entries = entriesIn(wire::member(response, "response_range"));
        values.push_back(entries.empty() ? "" : std::move(entries.front().value));
    }
    return values;
}

}  // namespace switchyard::etcd
