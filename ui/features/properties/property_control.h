#pragma once

#include "core/model/property.h"

#include <QWidget>

#include <functional>

namespace levelweft {

/// What the controls for files, points and references need of the level.
class PropertyHost {
public:
    using Take = std::function<void(const QString& value)>;

    virtual ~PropertyHost() = default;

    /// What paths start from. Empty while the level has no folder.
    virtual QString folder() const = 0;
    /// The object that has this id, in words.
    virtual QString targetPhrase(const QString& id) const = 0;
    /// Lets the designer click a point or an object, and hands over its value unless they give up, or `asker`
    /// is gone by then.
    virtual void pick(Property::Type type, QObject& asker, const Take& take) = 0;
};

/// Shows and edits a value in the way that fits its type.
class PropertyControl : public QWidget {
public:
    /// Signals nothing. No value stands for "mixed", and an empty one for none.
    virtual void showValue(const std::optional<QString>& value) = 0;
};

/// `changed` is told each value that the designer enters, allowed or not. The control that has the focus is
/// named for the property.
PropertyControl* newPropertyControl(const Property& property, PropertyHost& host,
                                    const PropertyHost::Take& changed);

} // namespace levelweft
