#pragma once

#include <QObject>

#include <expected>
#include <functional>

// Tokens in the system's keychain, by `EnvironmentFile::keychainKey`, and never in a file. A missing or locked keychain
// may not answer at all, so each call works on another thread and fails after five seconds. Callbacks run on the main
// thread, unless their context is gone. An answer that comes late, after the user has unlocked it, is still delivered.
namespace switchyard::fleet::keychain {

using OnAnswer = std::function<void(std::expected<QByteArray, QString>)>;

void read(const QString& key, QObject* context, OnAnswer onAnswer);
void write(const QString& key, const QByteArray& token, QObject* context, OnAnswer onAnswer);
void erase(const QString& key, QObject* context, OnAnswer onAnswer);

}  // namespace switchyard::fleet::keychain
