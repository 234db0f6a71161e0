#include "ui/features/properties/typed_properties.h"

#include "core/edit/references.h"
#include "core/model/objects/outline.h"
#include "core/rules/problem.h"
#include "ui/features/properties/pick_tool.h"
#include "ui/session/bulk_edit.h"
#include "ui/shell/shell.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/theme.h"

#include <QGridLayout>

#include <unordered_set>

namespace levelweft {
namespace {

/// What the prefab declares, and the fields that its role or the object's outline give a meaning.
DeclaredProperties propertiesOf(const Object& object, const Prefab& prefab) {
    DeclaredProperties properties = prefab.properties;
    const auto offer = [&](const Property& property) {
        if (std::ranges::count(properties, property.name, &Property::name) == 0) {
            properties.push_back(property);
        }
    };
    if (isLinkable(prefab.role)) {
        offer({.name = "link",
               .initial = prefab.channel(),
               .help = "Keys, doors, switches, gates and portals with the same link belong together."});
    }
    if (isMarkup(object, prefab) && Outline::of(object, {})->isBox()) {
        offer({.name = "text", .help = "What it says on the canvas."});
    }
    return properties;
}

/// The properties that all selected objects have, with the same type and limits. A default that differs
/// between them is cleared.
DeclaredProperties sharedProperties(const Session& session) {
    std::optional<DeclaredProperties> shared;
    std::unordered_set<std::uint64_t> seen;
    for (const ObjectId id : session.selection().ids()) {
        const Object& object = session.level().objects[id];
        if (shared && shared->empty()) {
            break;
        }
        if (!seen.insert(std::uint64_t{object.prefab.number()} * 2 + (object.fields.hasOutlineKey() ? 1 : 0))
                 .second) {
            continue;
        }
        const DeclaredProperties own = propertiesOf(object, session.prefab(object.prefab));
        DeclaredProperties kept;
        for (Property property : shared.value_or(own)) {
            const auto other = std::ranges::find(own, property.name, &Property::name);
            const auto rulesOf = [](const Property& one) {
                return std::tie(one.type, one.itemType, one.minimum, one.maximum, one.choices);
            };
            if (other != own.end() && rulesOf(*other) == rulesOf(property)) {
                property.initial = other->initial == property.initial ? property.initial : QString();
                kept.push_back(property);
            }
        }
        shared = kept;
    }
    return shared.value_or(DeclaredProperties());
}

} // namespace

TypedProperties::TypedProperties(Shell& shell) : shell_(shell) {
    (new QVBoxLayout(this))->setContentsMargins({});
    buildRows();
}

void TypedProperties::buildRows() {
    rows_.clear();
    if (form_) {
        form_->hide();
        form_->deleteLater();
    }
    form_ = new QWidget;
    auto* grid = new QGridLayout(form_);
    grid->setContentsMargins({});
    grid->setSpacing(4);
    grid->setColumnStretch(1, 1);
    for (const Property& property : properties_) {
        // A control of an earlier selection may still report a value as it loses the focus. That is ignored.
        const auto changed = [this, property, form = form_](const QString& value) {
            if (form == form_) {
                enter(property, value);
            }
        };
        const Row& row =
            rows_.emplace_back(Row{plainLabel(fontMetrics().elidedText(property.name, Qt::ElideRight, 100)),
                                   newPropertyControl(property, *this, changed),
                                   iconButton("undo", "Reset " + property.name,
                                              [this, name = property.name] { set(name, std::nullopt); }),
                                   plainLabel()});
        row.name->setWordWrap(false);
        row.name->setMinimumHeight(row.reset->sizeHint().height());
        row.name->setToolTip(plainTip((property.name + '\n' + property.help).trimmed()));
        row.control->setToolTip(plainTip(property.help));
        row.problem->setMargin(3);
        tint(*row.problem, colors::error);
        const int line = 2 * static_cast<int>(rows_.size());
        grid->addWidget(row.name, line, 0, Qt::AlignTop);
        grid->addWidget(row.control, line, 1);
        grid->addWidget(row.reset, line, 2, Qt::AlignTop);
        grid->addWidget(row.problem, line + 1, 0, 1, 3);
    }
    layout()->addWidget(form_);
    form_->show();
    setVisible(!rows_.empty());
}

void TypedProperties::showSelection(SelectionSummary& summary) {
    if (DeclaredProperties shared = sharedProperties(shell_.session()); shared != properties_) {
        properties_ = std::move(shared);
        buildRows();
    }
    for (std::size_t at = 0; at < rows_.size(); ++at) {
        const Property& property = properties_[at];
        const Row& row = rows_[at];
        const auto field = std::ranges::find_if(
            summary.properties, [&](const auto& entry) { return entry.first == property.name; });
        const bool isSet = field != summary.properties.end();
        const std::optional<QString> value = isSet ? field->second : property.initial;
        const QString problem = isSet && value ? property.problemWith(*value) : QString();
        row.control->showValue(value);
        row.reset->setEnabled(isSet);
        QFont weighted = font();
        weighted.setBold(isSet);
        row.name->setFont(weighted);
        row.problem->setText(QString("%1 %2.").arg(property.name, problem));
        row.problem->setVisible(!problem.isEmpty());
        if (isSet) {
            summary.properties.erase(field);
        }
        if (property.name == wantsFocus_) {
            row.control->setFocus(Qt::TabFocusReason);
        }
    }
    wantsFocus_.clear();
    ids_.reset();
}

void TypedProperties::edit(const QString& name) {
    wantsFocus_ = name;
    emit outdated();
}

void TypedProperties::enter(const Property& property, const QString& value) {
    // An empty value normally removes the field. It is kept where it overrides a default, and for "text",
    // without which a note would stop being a note.
    const bool overrides =
        !property.initial.isEmpty() && property.name != "link" && property.problemWith(value).isEmpty();
    if (value.isEmpty() && !overrides && property.name != "text") {
        set(property.name, std::nullopt);
    } else if (const std::optional<QString> allowed = property.corrected(value)) {
        set(property.name, allowed);
    } else {
        shell_.say(QString("%1 %2.").arg(property.name, property.problemWith(value)));
        edit(property.name);
    }
}

void TypedProperties::set(const QString& name, const std::optional<QString>& value) {
    const Session* session = shell_.workspace().current();
    if (!session) {
        return;
    }
    applyBulkEdit(shell_.workspace(), (value ? "Set property " : "Reset property ") + name,
                  static_cast<double>(session->selection().count()),
                  [name, value, target = newTarget_](const Document& document, Transaction& transaction) {
                      if (target) {
                          changeFields(transaction.level, {target->first},
                                       [&](Fields fields) { return fields.with("id", target->second); });
                      }
                      setField(transaction.level, document.palette(), document.selection().ids(), name,
                               value);
                      return QString();
                  });
}

QString TypedProperties::folder() const {
    return shell_.session().folder();
}

QString TypedProperties::targetPhrase(const QString& id) const {
    const ObjectStore& objects = shell_.session().level().objects;
    const std::optional<ObjectId> target = (ids_ ? *ids_ : ids_.emplace(objects)).find(id);
    return target ? objectPhrase(objects[*target]) : "missing: " + id;
}

void TypedProperties::pick(Property::Type type, QObject& asker, const ValueCallback& take) {
    pickOnce(shell_.canvasKit(), type == Property::Reference,
             [this, asking = QPointer(&asker), take](const Picked& picked) {
                 if (!asking) {
                     return;
                 }
                 if (!picked.object) {
                     take(pointsText(QPolygonF({picked.point})));
                     return;
                 }
                 // The object gets a new id if it has none, or if its id resolves to another object.
                 const ObjectStore& objects = shell_.session().level().objects;
                 const QString own = idOf(objects[*picked.object]);
                 const QString id = IdTable(objects).find(own) == picked.object ? own : newId();
                 newTarget_ = {*picked.object, id};
                 take(id);
                 newTarget_.reset();
             });
}

} // namespace levelweft
