use crate::point::{Point, point};

/// A size of paper. A picture printed at 100% fills it but for the margins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 297 by 420 mm.
    A3,
    /// 8.5 by 11 inches.
    Letter,
}

/// A sheet of paper that lies one way or the other. Its short side is 1,000 units long.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sheet {
    pub(crate) millimetres: Point,
}

impl Sheet {
    /// What no printer cuts off: about 10 mm on A4.
    pub(crate) const MARGIN: f64 = 48.0;

    pub(crate) fn upright(paper: Paper) -> Self {
        let millimetres = match paper {
            Paper::A4 => point(210.0, 297.0),
            Paper::A3 => point(297.0, 420.0),
            Paper::Letter => point(215.9, 279.4),
        };
        Self { millimetres }
    }

    pub(crate) fn sideways(paper: Paper) -> Self {
        let Point { x, y } = Self::upright(paper).millimetres;
        Self { millimetres: point(y, x) }
    }

    pub(crate) fn millimetres_per_unit(self) -> f64 {
        self.millimetres.x.min(self.millimetres.y) / 1000.0
    }

    pub(crate) fn size(self) -> Point {
        self.millimetres * (1.0 / self.millimetres_per_unit())
    }

    /// The width between the margins.
    pub(crate) fn room(self) -> f64 {
        self.size().x - 2.0 * Self::MARGIN
    }
}
