#include "ui/features/sketch/underlay_view.h"

#include "core/base/words.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/parameter_form.h"

#include <QPainter>
#include <QVBoxLayout>

namespace levelweft {

UnderlayView::UnderlayView(Shell& shell)
    : shell_(shell), form_(new ParameterForm(underlayParameters())), message_(plainLabel()) {
    setAccessibleName("Underlay");
    message_->setObjectName("underlay.message");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(form_);
    column->addWidget(message_);
    connect(form_, &ParameterForm::edited, this, &UnderlayView::apply);
    connect(&shell.workspace(), &Workspace::historyChanged, this, &UnderlayView::showLevel);
    constexpr int underEverything = -10;
    shell.canvasKit().addOverlay({underEverything, [this](QPainter& painter, const Canvas& canvas) {
                                      paintUnderlay(painter, canvas);
                                  }});
}

void UnderlayView::showLevel() {
    const Session* session = shell_.workspace().current();
    form_->setValues(underlayOf(session ? session->committed() : Level()));
    if (const QString path = form_->values().text("file"); path != watch_.path()) {
        picture_.reset();
        watch_.setPath(path);
    }
}

void UnderlayView::apply() {
    if (!shell_.workspace().current()) {
        return;
    }
    if (!drag_ || !drag_->isOpen()) {
        drag_ = std::make_unique<Transaction>(shell_.session(), "Change the underlay");
    }
    setUnderlay(drag_->level, form_->values());
    if (form_->isDragging()) {
        drag_->preview();
    } else {
        std::exchange(drag_, {})->commit();
    }
}

void UnderlayView::load() {
    message_->clear();
    if (watch_.path().isEmpty()) {
        loading_.cancel();
        return;
    }
    loading_.start([path = watch_.path()](const Progress&) { return loadUnderlay(path); },
                   [this](const Result<UnderlayPicture>& picture) {
                       if (picture) {
                           picture_ = *picture;
                           emit shell_.canvasKit().overlaysChanged();
                       } else {
                           message_->setText(capitalized(picture.error().cause) + '.');
                       }
                   });
}

void UnderlayView::paintUnderlay(QPainter& painter, const Canvas& canvas) const {
    if (!picture_) {
        return;
    }
    const Level& level = canvas.session().level();
    const QRectF whole = canvas.view().toPixels(picture_->areaIn(level));
    const QRectF shown = whole & QRectF(canvas.rect());
    // Only the visible part is handed over, because Qt cannot scale a picture to millions of pixels.
    const double across = picture_->image.width() / whole.width();
    const double down = picture_->image.height() / whole.height();
    const QRectF part = QTransform::fromScale(across, down).mapRect(shown.translated(-whole.topLeft()));
    if (!shown.isEmpty()) {
        painter.setOpacity(underlayOf(level).number("opacity") / 100);
        painter.setRenderHint(QPainter::SmoothPixmapTransform, !picture_->isPixelArt);
        painter.drawImage(shown, picture_->image, part);
    }
}

} // namespace levelweft
