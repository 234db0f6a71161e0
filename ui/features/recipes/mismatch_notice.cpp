#include "core/base/words.h"
#include "core/generate/edits/recipe_file_mismatch.h"
#include "ui/session/recipe_runner.h"
#include "ui/shell/shell.h"

namespace levelweft {
namespace {

/// Shows a notice while a level's text does not match its recipe file, and offers to trust either one.
class RecipeMismatchNotice : public QObject {
public:
    explicit RecipeMismatchNotice(Session& session) : QObject(&session), session_(session) {
        connect(&session, &Document::historyChanged, this, &RecipeMismatchNotice::checkFiles);
        connect(&session, &Session::holdChanged, this, &RecipeMismatchNotice::checkFiles);
        connect(&runner_, &RecipeRunner::failed, this, [this](const Error& error) { show(error); });
        // A level that is being opened may yet be put on hold.
        QTimer::singleShot(0, this, &RecipeMismatchNotice::checkFiles);
    }

private:
    void checkFiles() {
        const auto pair =
            session_.holdReason().isEmpty() ? session_.committed().recipeMemory.unverified : nullptr;
        if (std::exchange(checkedFiles_, pair) == pair) {
            return;
        }
        session_.removeNotice(id);
        checking_.start(
            [level = session_.committed(), pair](const Progress& progress) {
                return pair ? outOfStep(level, progress) : std::nullopt;
            },
            [this](const std::optional<Error>& problem) {
                if (problem) {
                    show(*problem);
                }
            });
    }

    void show(const Error& problem) {
        const auto choice = [this](const QString& stepName, const Regeneration& settle) {
            return [this, stepName, settle] { runner_.run(session_, stepName, settle); };
        };
        session_.addNotice({id,
                            capitalized(problem.text()) + ". Nothing is generated until you choose.",
                            {{"Follow the Recipe File", choice("Follow the recipe file", trustingRecipeFile)},
                             {"Keep the Text as My Edits", choice("Keep the text", trustingText)}},
                            Notice::Kind::Condition});
    }

    static constexpr const char* id = "recipes.step";
    Session& session_;
    std::shared_ptr<const FilePair> checkedFiles_;
    Job checking_;
    RecipeRunner runner_;
};

} // namespace

void installRecipeMismatchNotice(Shell& shell) {
    QObject::connect(&shell.workspace(), &Workspace::sessionAdded, &shell,
                     [](Session& session) { new RecipeMismatchNotice(session); });
}

} // namespace levelweft
