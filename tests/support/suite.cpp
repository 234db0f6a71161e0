#include "tests/support/suite.h"

#include <QTemporaryDir>

namespace levelweft {

std::map<QString, SuiteFactory>& suites() {
    static std::map<QString, SuiteFactory> all;
    return all;
}

int runSuites(const QStringList& arguments) {
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(variable, home.path().toUtf8());
    }
    const QString wanted = arguments.value(1);
    if (!wanted.isEmpty() && !suites().contains(wanted)) {
        qWarning("There is no suite called %s", qPrintable(wanted));
        return 1;
    }
    int failures = 0;
    for (const auto& [name, make] : suites()) {
        if (wanted.isEmpty() || wanted == name) {
            failures += QTest::qExec(make().get(), arguments.mid(0, 1) + arguments.mid(2));
        }
    }
    return failures > 0 ? 1 : 0;
}

} // namespace levelweft
