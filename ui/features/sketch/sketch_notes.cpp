#include "ui/features/sketch/sketch_notes.h"

namespace levelweft {

void showSketchNotes(Shell& shell, Session& session, const QStringList& notes) {
    const QString id = "sketch.notes";
    if (notes.isEmpty()) {
        session.removeNotice(id);
        return;
    }
    session.addNotice({id, notes.join('\n'), {{"Mapping...", [&shell] {
                                                   shell.commands().find("sketch.mapping")->trigger();
                                               }}}});
}

} // namespace levelweft
