#include "ui/play/journey.h"

#include "core/format/level_file.h"
#include "core/format/palette_file.h"

namespace levelweft {

int Journey::numberOf(const QString& path) const {
    const auto known =
        std::ranges::find(levels_, worldPathOf(path), [](const auto& level) { return level->path; });
    return static_cast<int>(known - levels_.begin());
}

void Journey::leave(const Game& game) {
    const int number = numberOf(game.path());
    if (number == std::ssize(levels_)) {
        levels_.push_back(std::make_shared<const WorldLevel>(game.path(), game.level(), game.palette()));
    }
    belongings_.leave(number, levels_[number]->links, game.simulation().used(),
                      game.simulation().inventory().smallKeys());
}

Result<std::shared_ptr<Game>> Journey::enter(const QString& path, const QString& entry,
                                             const std::optional<Level>& open, const Progress& progress) {
    const int number = numberOf(path);
    if (number == std::ssize(levels_)) {
        const Result<Level> level =
            open ? *open : loadLevel(path, BadLines::Refuse, progress).map(&LoadedLevel::level);
        const Result<Palette> palette = paletteFor(path);
        if (!level || !palette) {
            return fail(level ? palette.error() : level.error());
        }
        levels_.push_back(std::make_shared<const WorldLevel>(path, level, *palette));
    }
    const WorldLevel& next = *levels_[number];
    PlayOptions options;
    options.arrival = belongings_.arrivalIn(number, next.links, next.links.entrance(entry));
    std::optional<std::vector<Input>> script;
    if (hasScriptsLeft()) {
        script = std::move(scripts_.front());
        scripts_.pop_front();
    }
    return Game::begin(next.level, next.palette, next.path, std::move(options), std::move(script));
}

} // namespace levelweft
