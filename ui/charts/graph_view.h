#pragma once

#include "ui/charts/service_graph.h"

#include <QWidget>

namespace switchyard::ui {

/// Services and their calls. The wheel zooms, dragging pans, the arrow keys go from one service to the next, and a
/// click or Enter chooses the resource behind a service or a call.
class GraphView : public QWidget {
    Q_OBJECT

public:
    GraphView();

    /// The snapshot behind the topology must last until the next call.
    void show(const fleet::Topology& topology, const std::vector<fleet::Origin>& origins, const Filter& filter);
    void zoomBy(double factor) { zoomAbout(QRectF{rect()}.center(), factor); }
    /// Shows it all, or else as much around the trouble as can be read, also as things change.
    void fit();
    /// Where a service is on the screen. Empty if it is not in the graph.
    [[nodiscard]] QRectF cardOf(const QString& service) const;

signals:
    void resourceChosen(const switchyard::fleet::ResourceKey& key);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QTransform toScreen() const { return {scale_, 0, 0, scale_, shift_.x(), shift_.y()}; }
    [[nodiscard]] const ServiceGraph::Card* findCard(const QString& name) const;
    [[nodiscard]] const ServiceGraph::Card* cardAt(const QPointF& onScreen) const;
    [[nodiscard]] const fleet::ResourceView* resourceAt(const QPointF& onScreen) const;
    [[nodiscard]] bool isLit(const ServiceGraph::Arrow& arrow) const;
    void zoomAbout(const QPointF& onScreen, double factor);
    void step(const QPointF& direction);
    void paintArrow(QPainter& painter, const ServiceGraph::Arrow& arrow) const;
    void paintCard(QPainter& painter, const ServiceGraph::Card& card) const;

    ServiceGraph graph_;
    double scale_ = 1;
    QPointF shift_;
    bool fitting_ = true;
    /// The service under the pointer or the keyboard, whose calls stand out.
    QString current_;
    QPointF pressedAt_;
    QPointF shiftAtPress_;
    std::optional<fleet::ResourceKey> pressed_;
};

}  // namespace switchyard::ui
