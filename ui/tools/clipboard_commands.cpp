#include "core/base/words.h"
#include "core/edit/arranging.h"
#include "core/edit/references.h"
#include "core/edit/track/gap_edits.h"
#include "core/edit/transaction.h"
#include "core/format/text/level_text.h"
#include "core/model/ground/ground.h"
#include "core/model/objects/record.h"
#include "ui/session/bulk_edit.h"
#include "ui/shell/shell.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

namespace levelweft {
namespace {

/// Holds a snapshot of the selection, and writes it as level text only when another program asks for it.
class CopiedObjects : public QMimeData {
public:
    explicit CopiedObjects(const Session& session)
        : source_(&session), level_(session.level()), selection_(session.selection()),
          storey_(session.storey()) {}

    bool isFrom(const Session& session) const { return source_ == &session; }
    const Level& level() const { return level_; }
    const StoreyCut& storey() const { return storey_; }
    std::size_t count() const { return selection_.count(); }
    auto reader() const {
        return [objects = level_.objects, selection = selection_]() -> Result<ObjectStore> {
            ObjectStore copied;
            copied.append(selection.count(), [&](std::size_t at) { return objects[selection.ids()[at]]; });
            return copied;
        };
    }
    QStringList formats() const override { return {plainText}; }

protected:
    QVariant retrieveData(const QString& format, QMetaType /*type*/) const override {
        if (format != plainText) {
            return {};
        }
        std::string text;
        for (const ObjectId id : selection_.ids()) {
            appendRecord(text, level_.objects[id]);
            text += '\n';
        }
        return QByteArray::fromStdString(text);
    }

private:
    static constexpr const char* plainText = "text/plain";

    QPointer<const Session> source_;
    Level level_;
    Selection selection_;
    StoreyCut storey_;
};

void copySelection(const Session& session) {
    QGuiApplication::clipboard()->setMimeData(new CopiedObjects(session));
}

struct Clipboard {
    /// About how many objects it holds.
    double size = 0;
    QString description;
    /// Safe on any thread.
    std::function<Result<ObjectStore>()> read;
    /// The level that it was copied from, if that is another one in this program.
    std::optional<Level> otherLevel;
    /// The storey that was in view when it was copied.
    StoreyCut storey;
    /// The level as it was when it was copied from; empty for text from another program.
    Level copiedFrom;
};

Clipboard clipboard(const Session& session) {
    if (const auto* own = dynamic_cast<const CopiedObjects*>(QGuiApplication::clipboard()->mimeData())) {
        return {static_cast<double>(own->count()),
                counted(static_cast<qint64>(own->count()), "object"),
                own->reader(),
                own->isFrom(session) ? std::nullopt : std::optional(own->level()),
                own->storey(),
                own->level()};
    }
    const QByteArray text = QGuiApplication::clipboard()->text().toUtf8();
    return {static_cast<double>(text.count('\n')), "level lines",
            [text] { return readLevelText(text).map([](const Level& level) { return level.objects; }); }};
}

/// How far up `objects` must go to land on the storey in view. Unless they were copied from one storey, the
/// lowest of them is taken to stand on the floor.
double riseToStorey(const Document& document, const ObjectStore& objects, const StoreyCut& copiedFrom) {
    if (!document.storey().isOn()) {
        return 0;
    }
    double floor = copiedFrom.isOn() ? copiedFrom.base() : std::numeric_limits<double>::infinity();
    if (!copiedFrom.isOn()) {
        objects.forEach([&](ObjectId, const Object& object) {
            floor = std::min<double>(floor, object.position.y - document.prefab(object.prefab).height);
        });
    }
    return document.storey().base() - floor;
}

/// With no `target`, the objects keep their positions.
QString pasteInto(const Document& document, Transaction& transaction, const Clipboard& contents,
                  std::optional<Cell> target) {
    const Result<ObjectStore> pasted = contents.read();
    if (!pasted || pasted->isEmpty()) {
        return "The clipboard holds no level lines" + (pasted ? QString(".") : ": " + pasted.error().text());
    }
    const Grid& grid = document.level().grid;
    Level source{.objects = *pasted, .grid = grid};
    Cell shift;
    double rise = 0;
    if (target) {
        const ObjectIds ids = source.objects.ids();
        shift = *target - grid.cellAt(clusterOf(source, ids).middle);
        rise = riseToStorey(document, source.objects, contents.storey);
        source.objects.change(
            ids, [&](const Object& object) { return moved(object, grid, grid.centerOf(shift), rise); });
    }
    copyTileGaps(contents.copiedFrom, *pasted, transaction.level, shift, rise);
    const ObjectStore& present = document.level().objects;
    Objects objects = source.objects.all();
    const std::size_t dropped =
        contents.otherLevel ? dropForeignReferences(objects, present, document.palette()) : 0;
    objects = asCopies(std::move(objects), present, document.palette());
    if (contents.otherLevel && std::ranges::any_of(objects, isGroundLine)) {
        shareGroundData(*contents.otherLevel, transaction.level);
    }
    // Nothing is replaced: the pasted objects are selected, and may well be moved on from here.
    transaction.selection = Selection(paint(transaction.level, document, objects, Replacing::Nothing));
    const auto skipped = static_cast<qint64>(pasted->count() - transaction.selection.count());
    if (skipped == 0 && dropped > 0) {
        return "Left out " + counted(static_cast<qint64>(dropped), "reference") +
               " to the other level's objects.";
    }
    return skipped > 0 ? counted(skipped, "object") + " on hidden or locked layers could not be pasted."
                       : QString();
}

void paste(Shell& shell, bool inPlace) {
    const Canvas& canvas = shell.canvas();
    const Cell target =
        canvas.pointer() ? canvas.pointer()->cell : canvas.grid().cellAt(canvas.visibleArea().center());
    const Clipboard contents = clipboard(shell.session());
    const std::uint64_t revision = shell.session().revision();
    applyBulkEdit(shell.workspace(), "Paste " + contents.description, contents.size,
                  [=](const Document& document, Transaction& transaction) {
                      return pasteInto(document, transaction, contents,
                                       inPlace ? std::nullopt : std::optional(target));
                  });
    if (shell.session().revision() != revision || runsInBackground(contents.size)) {
        shell.commands().find("tool.select")->setChecked(true);
    }
}

} // namespace

void installClipboardCommands(Shell& shell) {
    const auto hasSelection = [&shell] { return !shell.session().selection().isEmpty(); };
    shell.addCommand({.id = "edit.cut",
                      .text = "Cu&t",
                      .menu = "Edit",
                      .section = 10,
                      .keys = {"Ctrl+X"},
                      .enabledWhen = hasSelection,
                      .run = [&shell] {
                          copySelection(shell.session());
                          removeSelection(shell.workspace(), "Cut");
                      }});
    shell.addCommand({.id = "edit.copy",
                      .text = "&Copy",
                      .menu = "Edit",
                      .section = 10,
                      .keys = {"Ctrl+C"},
                      .enabledWhen = hasSelection,
                      .run = [&shell] { copySelection(shell.session()); }});
    shell.addCommand({.id = "edit.paste",
                      .text = "&Paste",
                      .menu = "Edit",
                      .section = 10,
                      .keys = {"Ctrl+V"},
                      .run = [&shell] { paste(shell, false); }});
    shell.addCommand({.id = "edit.pasteInPlace",
                      .text = "Paste &in Place",
                      .menu = "Edit",
                      .section = 10,
                      .keys = {"Ctrl+Shift+V"},
                      .run = [&shell] { paste(shell, true); }});
}

} // namespace levelweft
