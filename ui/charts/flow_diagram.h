#pragma once

#include <switchyard/fleet/snapshot.h>

#include <QWidget>

namespace switchyard::ui {

/// A route's groups on the left, its pools on the right, and ribbons as wide as the traffic between them.
/// A click or the arrow keys select a group, which can be dragged to a pool.
class FlowDiagram : public QWidget {
    Q_OBJECT

public:
    FlowDiagram();

    void show(const fleet::RouteView& route, const std::string& selectedGroup);
    /// Empty for an unknown group.
    [[nodiscard]] QRect cardOf(const std::string& group) const;
    [[nodiscard]] QRect cardOfPool(const std::string& pool) const;
    void allowDragging(bool allowed) { mayDrag_ = allowed; }

signals:
    void groupChosen(const QString& group);
    void groupDropped(const std::string& group, const std::string& pool);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Ribbon {
        std::size_t group = 0;
        std::size_t pool = 0;
        double thickness = 0;
        QString label;
    };

    [[nodiscard]] QRectF groupCard(std::size_t index) const;
    [[nodiscard]] QRectF poolCard(std::size_t index) const;
    [[nodiscard]] double rateOf(const std::string& group, const std::string& pool = {}) const;
    [[nodiscard]] std::vector<Ribbon> ribbons() const;
    void paintRibbons(QPainter& painter) const;
    void paintGroup(QPainter& painter, std::size_t index) const;
    void paintPool(QPainter& painter, std::size_t index) const;

    void paintDrag(QPainter& painter) const;
    /// Empty if there is none.
    [[nodiscard]] std::string poolAt(const QPointF& point) const;

    fleet::RouteView route_;
    std::vector<std::string> pools_;
    std::string selected_;
    bool mayDrag_ = true;
    /// The group under the button, and where it has been dragged to.
    std::string held_;
    std::optional<QPointF> draggedTo_;
};

/// As a release passes through them: any others, then the candidate, then the stable pool.
[[nodiscard]] std::vector<std::string> poolsInOrder(const RoutePolicy& route);

}  // namespace switchyard::ui
