#pragma once

#include <switchyard/agent/tokens.h>
#include <switchyard/base/event_log.h>
#include <switchyard/control/file_watch.h>
#include <switchyard/net/stream.h>
#include <switchyard/store/state_directory.h>

namespace switchyard {

/// A server's certificate, as its files have it now. Not thread-safe.
class Certificate {
public:
    /// Throws `ConfigError`.
    explicit Certificate(std::optional<TlsConfig> files);

    /// Returns whether the files had changed. If they cannot be used, the old context stays and `problem` says why.
    bool refresh(TimePoint now);

    [[nodiscard]] const std::optional<TlsConfig>& files() const noexcept { return files_; }
    /// Null for plain HTTP.
    [[nodiscard]] const std::shared_ptr<net::TlsContext>& context() const noexcept { return context_; }
    [[nodiscard]] const std::string& problem() const noexcept { return problem_; }

private:
    void load();

    std::optional<TlsConfig> files_;
    FileWatch watch_;
    std::shared_ptr<net::TlsContext> context_;
    std::string problem_;
};

/// An agent's tokens, as their files have them now. Not thread-safe.
class Keyring {
public:
    /// With none configured, uses `<state>/token` and makes it whenever it is missing; with any, deletes that.
    /// The directory must outlive it.
    /// A token that cannot be read is refused, and is among the problems of `tokens`.
    Keyring(std::vector<TokenConfig> configured, const StateDirectory& state);

    /// Returns whether the files had changed.
    bool refresh(TimePoint now);

    [[nodiscard]] const std::vector<TokenConfig>& configured() const noexcept { return configured_; }
    [[nodiscard]] const Tokens& tokens() const noexcept { return tokens_; }

private:
    std::vector<TokenConfig> configured_;
    const StateDirectory* state_;
    FileWatch watch_;
    Tokens tokens_;
};

}  // namespace switchyard
