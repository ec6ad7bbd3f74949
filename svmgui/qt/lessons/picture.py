"""A step's picture, as large as its place allows, on the screen and on paper."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

_MARGIN = 8
_MAX_ENLARGEMENT = 3


def decoded(picture: bytes) -> QImage:
    """A null image if it is damaged."""
    return QImage.fromData(picture)


def _place(image: QImage, box: QRectF) -> QRectF:
    room = box.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN).size()
    size = QSizeF(image.size())
    place = QRectF()
    place.setSize(size.scaled(room.boundedTo(size * _MAX_ENLARGEMENT), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(box.center())
    return place


def paint_picture(painter: QPainter, image: QImage, box: QRectF) -> None:
    if image.isNull():
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, "The picture is damaged.")
    else:
        painter.fillRect(place := _place(image, box), Qt.GlobalColor.white)  # behind any clear parts
        painter.drawImage(place, image)


class PictureView(QWidget):
    """Shows a step's picture, and hides itself if there is none."""

    def __init__(self) -> None:
        super().__init__()
        self._picture, self._image, self._scaled = b"", QImage(), QImage()
        self.setAccessibleName("The step's picture")
        self.setMinimumSize(120, 120)
        self.hide()

    def show_picture(self, picture: bytes) -> None:
        if picture != self._picture:
            self._picture, self._image, self._scaled = picture, decoded(picture), QImage()
            self.update()
        self.setVisible(bool(picture))

    def paintEvent(self, event: QPaintEvent) -> None:
        """It is scaled beforehand, since a painter's own scaling loses thin lines."""
        box = QRectF(self.rect())
        size = (_place(self._image, box).size() * self.devicePixelRatioF()).toSize()
        if not self._image.isNull() and self._scaled.size() != size:
            self._scaled = self._image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        with QPainter(self) as painter:
            if self._scaled.isNull():
                paint_picture(painter, self._image, box)
            else:
                painter.fillRect(place := _place(self._image, box).toRect(), Qt.GlobalColor.white)
                painter.drawImage(place, self._scaled)
