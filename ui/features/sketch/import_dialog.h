#pragma once

#include "core/generate/regenerate.h"
#include "core/sketch/sketch.h"
#include "ui/widgets/job.h"

#include <QDialog>

class QBoxLayout;
class QCheckBox;
class QLabel;
class QPlainTextEdit;

namespace levelweft {

class MappingTable;
class ParameterForm;
class PictureBox;

/// A sketch, and what it is to be made into.
struct SketchImport {
    std::shared_ptr<const Sketch> sketch;
    /// The recipe's values, with the file.
    Values values;
    /// The level that takes the result; empty for a new one.
    Level level;
    Palette palette;
    /// The name of the sketch recipe to change, or of the new one.
    QString recipe;
};

/// The sketch beside the level that it gives, live, with the mapping and the settings below.
class ImportDialog : public QDialog {
public:
    ImportDialog(QWidget& parent, SketchImport import);

    /// What the designer saw when they accepted.
    const Regenerated& made() const { return made_; }
    bool savesToPalette() const;

    /// Waits for the preview of the latest settings, and closes only if they give a level.
    void accept() override;

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Preview;

    const Values& values() const { return import_.values; }
    QBoxLayout* makeSettings();
    void addSuggestions(QBoxLayout& layout);
    void choose(const QString& setting, const QJsonValue& value);
    void chooseRule(const QString& setting, const QString& key, const std::optional<QString>& value);
    void showSketch(const std::vector<bool>& highlighted);
    void refresh();
    void showPreview(const Preview& preview);

    SketchImport import_;
    Regenerated made_;

    PictureBox* sketchBox_;
    PictureBox* levelBox_;
    QLabel* levelTitle_;
    MappingTable* table_;
    ParameterForm* form_;
    QPlainTextEdit* notes_;
    QCheckBox* savesToPalette_;
    QPushButton* accept_ = nullptr;
    /// One function per suggestion, which shows its button while the suggestion applies.
    std::vector<std::function<void(const Preview&)>> suggestionUpdaters_;
    Job drawing_{{}, Job::Overtaken::Finish};
    Job previewing_{{}, Job::Overtaken::Finish};
};

} // namespace levelweft
