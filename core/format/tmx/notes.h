#pragma once

#include <QStringList>

#include <map>
#include <set>

namespace levelweft::tmx {

/// Collects notes for the designer. Items with the same lead-in are joined into one sentence.
class Notes {
public:
    void add(const QString& lead, const QString& item) { items_[lead].insert(item); }

    QStringList lines() const {
        constexpr qsizetype mostListed = 12;
        QStringList result;
        for (const auto& [lead, items] : items_) {
            const QStringList all(items.begin(), items.end());
            result += lead + ": " + all.mid(0, mostListed).join(", ") +
                      (all.size() > mostListed ? QString(" and %1 more.").arg(all.size() - mostListed) : ".");
        }
        return result;
    }

private:
    std::map<QString, std::set<QString>> items_;
};

} // namespace levelweft::tmx
