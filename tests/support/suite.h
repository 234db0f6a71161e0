#pragma once

#include <QTest>

#include <map>
#include <memory>

namespace levelweft {

using SuiteFactory = std::unique_ptr<QObject> (*)();

/// The test classes of this program, by the name of their file without its extension.
std::map<QString, SuiteFactory>& suites();

/// Runs the suite named by the first argument, passing the rest on to Qt Test; with none, runs them all.
/// Settings, caches and recovery data go to a temporary home, so that tests never touch the user's own.
int runSuites(const QStringList& arguments);

/// Registers a test class. Define one at the end of its file: `const Suite<MazeTest> suite(__FILE__);`
template <class Test>
struct Suite {
    explicit Suite(const char* file) {
        suites()[QString(file).section('/', -1).section('.', 0, 0)] = []() -> std::unique_ptr<QObject> {
            return std::make_unique<Test>();
        };
    }
};

} // namespace levelweft

/// Fails the test, with the error's text, unless the Result holds a value.
#define VERIFY_OK(result)                                                                                    \
    do {                                                                                                     \
        const auto& verified = (result);                                                                     \
        QVERIFY2(verified.has_value(), verified ? "" : qPrintable(verified.error().text()));                 \
    } while (false)

/// Fails the test unless the Result holds an error whose text contains `words`.
#define VERIFY_REFUSED(result, words)                                                                        \
    do {                                                                                                     \
        const auto& verified = (result);                                                                     \
        QVERIFY2(!verified.has_value(), "it was not refused");                                               \
        QVERIFY2(verified.error().text().contains(words), qPrintable(verified.error().text()));              \
    } while (false)
