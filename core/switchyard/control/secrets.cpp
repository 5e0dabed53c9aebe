#include <switchyard/control/secrets.h>

#include <switchyard/base/text.h>
#include <switchyard/policy/config.h>

#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <openssl/sha.h>

#include <algorithm>
#include <format>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <vector>

namespace switchyard {

std::string randomHex(std::size_t bytes) {
    std::vector<unsigned char> random(bytes);
    if (RAND_bytes(random.data(), static_cast<int>(bytes)) != 1) {
        throw std::runtime_error{"the system has no randomness to give"};
    }
    return hexOf(std::as_bytes(std::span{random}));
}

std::string readSecret(std::string_view owner, const std::string& variable, const std::filesystem::path& file) {
    constexpr std::size_t longest = 8192;
    std::string text;
    if (variable.empty()) {
        text.resize(longest + 1);
        std::ifstream input{file};
        text.resize(static_cast<std::size_t>(input.read(text.data(), std::ssize(text)).gcount()));
    } else if (const char* value = std::getenv(variable.c_str())) {
        text = value;
    }
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::string secret;
    std::string extra;
    std::istringstream{text.substr(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0)} >> secret >> extra;
    const std::string where = variable.empty() ? "the file " + file.string() : "the environment variable " + variable;
    if (secret.empty()) {
        throw ConfigError{std::format("{}: {} is missing, unreadable or empty", owner, where)};
    }
    if (!extra.empty() || text.size() > longest ||
        !std::ranges::all_of(secret, [](char letter) { return letter > ' ' && letter <= '~'; })) {
        throw ConfigError{std::format("{}: {} must hold one word of plain ASCII, of at most 8 KiB", owner, where)};
    }
    return secret;
}

std::string sha256Hex(std::string_view text) {
    std::vector<unsigned char> digest(SHA256_DIGEST_LENGTH);
    SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
    return hexOf(std::as_bytes(std::span{digest}));
}

bool equalInConstantTime(std::string_view left, std::string_view right) {
    return left.size() == right.size() && CRYPTO_memcmp(left.data(), right.data(), left.size()) == 0;
}

}  // namespace switchyard
