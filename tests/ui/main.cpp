#include "tests/support/suite.h"
#include "ui/view3d/surface_format.h"

#include <QApplication>

int main(int argc, char* argv[]) {
    levelweft::setDefaultSurfaceFormat();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("levelweft");
    QApplication::setApplicationName("levelweft");
    return levelweft::runSuites(QApplication::arguments());
}
