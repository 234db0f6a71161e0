#pragma once

#include "core/edit/document.h"
#include "ui/session/file_binding.h"
#include "ui/session/project.h"
#include "ui/session/view_state.h"

namespace levelweft {

/// A tab: a document with its file, its notices and its view, in the project of the file's folder.
class Session : public Document {
    Q_OBJECT

public:
    /// A level that has no file yet. `folder`, if known, is where it is likely to be saved, and gives its
    /// project.
    Session(Projects& projects, const Level& level, const QString& name, const QString& folder = {},
            SpatialIndex index = {});
    ~Session() override;

    FileBinding& file() { return file_; }
    const FileBinding& file() const { return file_; }
    NoticeBoard& notices() { return notices_; }
    ViewState& view() { return view_; }
    const ViewState& view() const { return view_; }
    /// The level's project, which changes when the level is saved into another project's folder.
    Project& project() const { return static_cast<Project&>(sharedPalette()); }

    const QString& path() const { return file_.path(); }
    QString name() const { return file_.name(); }
    const QString& folder() const { return file_.folder(); }
    void addNotice(Notice notice) { notices_.add(std::move(notice)); }
    void removeNotice(const QString& id) { notices_.remove(id); }

    /// Whether closing it would lose work, in the level or in a palette that has no file yet.
    bool isModified() const { return file_.isModified() || project().hasUnsavedEdits(); }
    /// The height at which new objects are placed. Always 0 on the XY plane.
    double workingHeight() const { return level().grid.plane == Plane::XZ ? view_.workingHeight : 0; }

    /// A level is "on hold" while it must not be checked or generated. Returns the reason as a clause, or an
    /// empty string if it is not on hold.
    QString holdReason() const;
    /// Puts the level on hold until the designer resumes it, because it may have crashed the editor.
    void pause();
    bool isPaused() const { return isPaused_; }

signals:
    void holdChanged();

private:
    void findProject();
    void joinProject();
    void showProjectProblem();

    Projects& projects_;
    NoticeBoard notices_{*this};
    FileBinding file_;
    ViewState view_;
    bool isPaused_ = false;
};

} // namespace levelweft
