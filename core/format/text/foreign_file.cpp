#include "core/format/text/foreign_file.h"

#include "core/model/objects/record.h"

#include <QRegularExpression>

#include <algorithm>
#include <vector>

namespace levelweft {
namespace {

/// What the file is by its first bytes; empty when they do not say.
QString kindOf(const QByteArray& head) {
    const auto start = [](const QString& pattern) {
        return QRegularExpression(R"(^(\xef\xbb\xbf)?\s*)" + pattern,
                                  QRegularExpression::DotMatchesEverythingOption);
    };
    static const std::vector<std::pair<QRegularExpression, QString>> kinds = {
        {start(R"(\{\s*".*(LDtk|"worldGridWidth"|"layerInstances"))"), "an LDtk file"},
        {start(R"((\[\s*)?\{\s*"[^"]*"\s*:)"), "a JSON file"},
        {start(R"(<(\?xml|!DOCTYPE|svg\s|html))"), "an XML file"},
        {start("%YAML"), "a YAML file, such as a Unity scene"},
        {start(R"(\[gd_(scene|resource))"), "a Godot scene or resource"},
        {start(R"((\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\x00|MM\x00\*))"), "a picture"},
        {start(R"((PK\x03\x04|\x1f\x8b))"), "a compressed file"},
        {start(R"(glTF\x02)"), "a glTF model"},
        {start("version https://git-lfs"),
         "a Git LFS pointer, which \"git lfs pull\" replaces with its file"}};
    const QString text = QString::fromLatin1(head);
    const auto found =
        std::ranges::find_if(kinds, [&](const auto& kind) { return text.contains(kind.first); });
    return found == kinds.end() ? QString() : found->second;
}

/// Whether any line resembles a record, allowing for UTF-16 without a byte order mark and for CR line ends.
bool hasDamagedRecord(QByteArray head) {
    head.removeIf([](char byte) { return byte == '\0'; });
    return std::ranges::any_of(head.replace('\r', '\n').split('\n'),
                               [](const QByteArray& line) { return resemblesRecord(line.toStdString()); });
}

} // namespace

QString whyNoLevel(const QByteArray& head, std::size_t badLines) {
    constexpr std::size_t mostWorthListing = 4;
    const QString form = "a level is text with a line name:px,py,pz,rx,ry,rz for each object";
    if (const QString kind = kindOf(head); !kind.isEmpty()) {
        return QString("this is not a level but %1; %2").arg(kind, form);
    }
    return badLines > mostWorthListing && !hasDamagedRecord(head) ? "this is not a level; " + form
                                                                  : QString();
}

} // namespace levelweft
