//! One plot with its axes, as plotters draws it.

use plotters::coord::cartesian::Cartesian2d;
use plotters::prelude::{ChartBuilder, FontTransform, TRANSPARENT};

use super::canvas::{self, Canvas, Drawn, label_style, pen, units};
use super::context::ChartContext;
use super::ruler::Ruler;
use crate::error::Result;
use crate::render::colour::{FAINT, MUTED};
use crate::render::picture::Picture;

const TICK: f32 = 2.75;
/// Plotters sets a label two ticks' length from its axis.
pub const LABEL_GAP: f32 = 2.0 * TICK;

/// Where series are drawn.
pub type Plotter<'a, 'b> = plotters::chart::ChartContext<'a, Canvas<'b>, Cartesian2d<Ruler, Ruler>>;

/// The lines behind a plot.
#[derive(Clone, Copy, PartialEq)]
pub enum Mesh {
    /// Not even axes.
    None,
    /// Axes, and a faint line at each height that has a label.
    Level,
    /// And one up from each label below.
    Crossed,
}

pub struct Panel {
    pub title: String,
    pub picture: Picture,
    /// The room that labels take to the left of the plot.
    pub gutter: f32,
    /// Without the labels under it.
    pub plot_height: f32,
}

impl Panel {
    pub fn draw(
        context: &ChartContext,
        title: &str,
        x: Ruler,
        y: Ruler,
        mesh: Mesh,
        series: impl FnOnce(&mut Plotter) -> Drawn,
    ) -> Result<Self> {
        let gutter = y.breadth(context) + LABEL_GAP;
        let foot = x.depth(context) + LABEL_GAP;
        let plot_height = y.length;
        let width = gutter + x.length;
        let x_style = match x.upright {
            true => label_style().transform(FontTransform::Rotate270),
            false => label_style(),
        };
        let picture = canvas::draw(context.shaper, width, plot_height + foot, |area| {
            let mut plotter = ChartBuilder::on(area)
                .y_label_area_size(units(gutter))
                .x_label_area_size(units(foot))
                .build_cartesian_2d(x, y)?;
            let mut lines = plotter.configure_mesh();
            lines
                .set_all_tick_mark_size(units(TICK))
                .x_label_style(x_style)
                .y_label_style(label_style())
                .bold_line_style(pen(FAINT, 0.6))
                .axis_style(pen(MUTED, 0.7));
            match mesh {
                Mesh::None => lines.disable_mesh().axis_style(TRANSPARENT).draw()?,
                Mesh::Level => lines.disable_x_mesh().draw()?,
                Mesh::Crossed => lines.draw()?,
            }
            series(&mut plotter)
        })?;
        Ok(Self {
            title: title.into(),
            picture,
            gutter,
            plot_height,
        })
    }

    pub fn plot_width(&self) -> f32 {
        self.picture.width - self.gutter
    }
}
