#include "core/base/file_names.h"

#include <QRegularExpression>

namespace levelweft {

bool isReservedName(const QString& fileName) {
    static const QRegularExpression devices("^(con|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\\.|$)",
                                            QRegularExpression::CaseInsensitiveOption);
    return devices.match(fileName).hasMatch();
}

QString reservedNameProblem(const QString& fileName) {
    return QString("Windows reserves the name %1 for a device; choose another")
        .arg(fileName.section('.', 0, 0).trimmed());
}

} // namespace levelweft
