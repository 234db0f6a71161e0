#pragma once

#include "core/model/palette/property.h"

#include <QWidget>

#include <functional>

namespace levelweft {

/// What the controls for files, points and references need of the level.
class PropertyHost {
public:
    using ValueCallback = std::function<void(const QString& value)>;

    virtual ~PropertyHost() = default;

    /// The folder that file paths are relative to. Empty while the level has no folder.
    virtual QString folder() const = 0;
    /// A short description of the object that has this id.
    virtual QString targetPhrase(const QString& id) const = 0;
    /// Lets the designer click a point or an object, and passes its value to `take`. Nothing is passed if
    /// they cancel, or if `asker` has been destroyed by then.
    virtual void pick(Property::Type type, QObject& asker, const ValueCallback& take) = 0;
};

/// Shows and edits a value in the way that fits its type.
class PropertyControl : public QWidget {
public:
    /// Shows a value without reporting a change. Null means that the selected objects differ, and an empty
    /// string means no value.
    virtual void showValue(const std::optional<QString>& value) = 0;
};

/// Makes the control for a property's type. `changed` receives each value that the designer enters, valid or
/// not. The widget that takes the focus has the property's name as its object name.
PropertyControl* newPropertyControl(const Property& property, PropertyHost& host,
                                    const PropertyHost::ValueCallback& changed);

} // namespace levelweft
