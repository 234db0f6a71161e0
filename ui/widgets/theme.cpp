#include "ui/widgets/theme.h"

#include "core/base/files.h"

#include <QApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QStyleOption>
#include <QSvgRenderer>

namespace levelweft {
namespace {

class LineIconEngine : public QIconEngine {
public:
    LineIconEngine(QString name, QColor color) : name_(std::move(name)), color_(color) {}

    QIconEngine* clone() const override { return new LineIconEngine(name_, color_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State state) override {
        painter->drawPixmap(rect, pixmap(rect.size() * painter->device()->devicePixelRatio(), mode, state));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QPalette palette = QApplication::palette();
        const QColor color = mode == QIcon::Disabled
                                 ? palette.color(QPalette::Disabled, QPalette::Text)
                                 : (color_.isValid() ? color_ : palette.color(QPalette::Text));
        const int side = std::min(size.width(), size.height());
        const QString key = name_ + color.name() + QString::number(side);
        QPixmap result;
        if (side > 0 && !QPixmapCache::find(key, &result)) {
            result = QPixmap(side, side);
            result.fill(Qt::transparent);
            if (Result<QByteArray> svg = readFile(":/icons/" + name_ + ".svg")) {
                QPainter painter(&result);
                QSvgRenderer(svg->replace("currentColor", color.name().toLatin1())).render(&painter);
            }
            QPixmapCache::insert(key, result);
        }
        return result;
    }

private:
    QString name_;
    QColor color_;
};

/// Fusion, with a checked tool button and an unchecked box that can be told apart on a dark ground.
class EditorStyle : public QProxyStyle {
public:
    EditorStyle() : QProxyStyle("Fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const bool isChecked = element == PE_PanelButtonTool && option->state.testFlag(State_On);
        if (!isChecked) {
            QProxyStyle::drawPrimitive(element, option, painter, widget);
        }
        if (isChecked || element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck) {
            QColor wash(colors::accent);
            wash.setAlpha(isChecked ? 70 : 0);
            painter->save();
            painter->setRenderHint(QPainter::Antialiasing);
            painter->setPen(isChecked ? QColor(colors::accent)
                                      : option->palette.color(QPalette::PlaceholderText));
            painter->setBrush(wash);
            painter->drawRoundedRect(QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5), isChecked ? 4 : 1,
                                     isChecked ? 4 : 1);
            painter->restore();
        }
    }

    QIcon standardIcon(StandardPixmap which, const QStyleOption* option,
                       const QWidget* widget) const override {
        const bool closes = which == SP_TabCloseButton || which == SP_DialogCloseButton ||
                            which == SP_LineEditClearButton || which == SP_TitleBarCloseButton;
        return closes ? icon("close") : QProxyStyle::standardIcon(which, option, widget);
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        switch (hint) {
        case SH_DialogButtonBox_ButtonsHaveIcons:
        case SH_EtchDisabledText:
            return 0;
        case SH_Slider_AbsoluteSetButtons:
            return Qt::LeftButton;
        default:
            return QProxyStyle::styleHint(hint, option, widget, data);
        }
    }
};

} // namespace

void applyTheme(Theme theme) {
    if (!dynamic_cast<EditorStyle*>(QApplication::style())) {
        QApplication::setStyle(new EditorStyle);
    }
    const auto pick = [&](QRgb dark, QRgb light) { return QColor(theme == Theme::Dark ? dark : light); };
    QPalette palette(pick(0x363b47, 0xf6f7f9), pick(0x292d36, 0xeceef2));
    const QColor faint = pick(0x9099aa, 0x666e7c);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, pick(0xe4e7ee, 0x1d2129));
        palette.setColor(QPalette::Disabled, role, pick(0x6d7585, 0xa0a6b1));
    }
    palette.setColor(QPalette::Base, pick(0x20232b, 0xffffff));
    palette.setColor(QPalette::AlternateBase, pick(0x262a33, 0xf4f5f8));
    palette.setColor(QPalette::ToolTipBase, palette.color(QPalette::Base));
    palette.setColor(QPalette::PlaceholderText, faint);
    palette.setColor(QPalette::Highlight, pick(0x2672bd, 0x2f7fd6));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, pick(0x6db8ff, 0x1763b5));
    QApplication::setPalette(palette);
}

QIcon icon(const QString& name, QColor color) {
    return name.isEmpty() ? QIcon() : QIcon(new LineIconEngine(name, color));
}

QColor canvasColor() {
    return QApplication::palette().window().color().lightness() < 128 ? QColor(0x171a20) : QColor(0xfafbfc);
}

} // namespace levelweft
