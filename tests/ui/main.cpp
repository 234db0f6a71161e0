#include "tests/support/suite.h"

#include <QApplication>

int main(int argc, char* argv[]) {
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("levelweft");
    QApplication::setApplicationName("levelweft");
    return levelweft::runSuites(QApplication::arguments());
}
