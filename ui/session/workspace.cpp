#include "ui/session/workspace.h"

#include "core/base/files.h"
#include "core/base/words.h"

namespace levelweft {

Workspace::Workspace() {
    connect(this, &Workspace::paletteChanged, this, &Workspace::updateBrushWeights);
}

Session* Workspace::find(const QString& path) const {
    const QString wanted = realPath(path);
    for (const auto& session : sessions_) {
        if (!session->path().isEmpty() && realPath(session->path()) == wanted) {
            return session.get();
        }
    }
    return nullptr;
}

Session& Workspace::add(std::unique_ptr<Session> session) {
    Session& added = *sessions_.emplace_back(std::move(session));
    emit sessionAdded(added);
    setCurrent(&added);
    return added;
}

Session& Workspace::addLevel(const Level& level, const QString& name, const QString& folder) {
    return add(untitled(level, name, folder));
}

std::unique_ptr<Session> Workspace::untitled(const Level& level, const QString& name, const QString& folder) {
    const QString unique = freeName(name, " ", [&](const QString& text) {
        return std::ranges::count(sessions_, text, &Session::name) > 0;
    });
    auto session = std::make_unique<Session>(projects_, level, unique, folder);
    if (!level.objects.isEmpty()) {
        session->file().markModified();
    }
    return session;
}

void Workspace::close(Session& session) {
    const auto position =
        std::ranges::find(sessions_, &session, &std::unique_ptr<Session>::get) - sessions_.begin();
    if (current_ == &session) {
        setCurrent(sessions_.size() == 1 ? nullptr : sessions_[position > 0 ? position - 1 : 1].get());
    }
    const std::unique_ptr<Session> closing = std::move(sessions_[position]);
    sessions_.erase(sessions_.begin() + position);
    emit sessionClosing(*closing);
}

void Workspace::setCurrent(Session* session) {
    if (session == current_) {
        return;
    }
    current_ = session;
    relay_ = std::make_unique<QObject>();
    const auto forwardSignal = [&](const auto* sender, auto from, void (Workspace::*to)()) {
        if (sender) {
            connect(sender, from, relay_.get(), [this, to] { emit(this->*to)(); });
        }
        emit(this->*to)();
    };
    if (session) {
        connect(session, &Document::levelChanged, relay_.get(), [this](const ChangeSet& change) {
            fitBrushToGrid();
            emit levelChanged(change);
        });
        connect(session, &Document::selectionChanged, relay_.get(),
                [this](const Selection& before) { emit selectionChanged(before); });
        fitBrushToGrid();
    }
    emit currentChanged();
    forwardSignal(session, &Document::historyChanged, &Workspace::historyChanged);
    forwardSignal(session, &Document::paletteChanged, &Workspace::paletteChanged);
    forwardSignal(session, &Document::layersChanged, &Workspace::layersChanged);
    forwardSignal(session ? &session->notices() : nullptr, &NoticeBoard::changed, &Workspace::noticesChanged);
    forwardSignal(session ? &session->view() : nullptr, &ViewState::routeChanged, &Workspace::routeChanged);
    forwardSignal(session, &Session::holdChanged, &Workspace::holdChanged);
}

void Workspace::setBrush(const Brush& brush) {
    brush_ = brush;
    setStamp(brush.stamp);
}

void Workspace::setStamp(const Objects& stamp) {
    brush_.stamp = stamp;
    updateBrushWeights();
    emit brushChanged();
}

void Workspace::updateBrushWeights() {
    if (current_) {
        brush_.updateWeights(*current_);
    }
}

void Workspace::choosePrefabs(const std::vector<Name>& prefabs) {
    if (current_ && !prefabs.empty()) {
        setStamp(Brush::stampOf(prefabs, *current_));
    }
}

void Workspace::fitBrushToGrid() {
    if (std::exchange(brushGrid_, current_->level().grid) != current_->level().grid) {
        choosePrefabs({brush_.prefab()});
    }
}

} // namespace levelweft
