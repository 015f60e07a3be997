//! The named styles, which a layout program maps to its book's own.

use docx_rs::{
    AlignmentType, Docx, LineSpacing, LineSpacingType, Paragraph, ParagraphBorder,
    ParagraphBorderPosition, ParagraphBorders, RunFonts, Shading, SpecialIndentType, Style,
    StyleType,
};
use strum::VariantArray;

use super::twips;
use crate::render::colour::{Colour, hex};
use crate::render::page::{Setup, Theme};
use crate::render::xml::escape;

// These come with Word, and LibreOffice has others of the same widths.
const SERIF: &str = "Cambria";
const SANS: &str = "Calibri";

pub const STRONG: &str = "Strong";
pub const EMPHASIS: &str = "Emphasis";
pub const LINK: &str = "Hyperlink";
pub const TABLE: &str = "OddsTable";

#[derive(Clone, Copy, VariantArray)]
pub enum StyleName {
    Title,
    Subtitle,
    Heading,
    Subheading,
    Body,
    Bulleted,
    Numbered,
    Caption,
    TableHeading,
    TableGroup,
    TableLabel,
    TableFigure,
    AfterTable,
    Legend,
    Example,
    SmallPrint,
}

impl StyleName {
    /// Word's own, where it has such a style.
    fn name(self) -> &'static str {
        match self {
            Self::Title => "Title",
            Self::Subtitle => "Subtitle",
            Self::Heading => "Heading 1",
            Self::Subheading => "Heading 2",
            Self::Body => "Body Text",
            Self::Bulleted => "List Bullet",
            Self::Numbered => "List Number",
            Self::Caption => "Caption",
            Self::TableHeading => "Table Heading",
            Self::TableGroup => "Table Group",
            Self::TableLabel => "Table Label",
            Self::TableFigure => "Table Figure",
            Self::AfterTable => "After Table",
            Self::Legend => "Legend",
            Self::Example => "Example",
            Self::SmallPrint => "Small Print",
        }
    }

    fn id(self) -> String {
        self.name().replace(' ', "")
    }

    pub fn paragraph(self) -> Paragraph {
        Paragraph::new().style(&self.id())
    }
}

/// `table_size` is in points. The designer's own `family` takes the place of both of ours.
pub fn add_to(docx: Docx, setup: &Setup, table_size: f32, family: Option<&str>) -> Docx {
    let fonts = |usual: &str| {
        // The library does not escape a font's name.
        let name = escape(family.unwrap_or(usual));
        let fonts = RunFonts::new().ascii(&name).hi_ansi(&name);
        fonts.cs(&name).east_asia(&name)
    };
    let stylist = Stylist {
        theme: Theme::of(setup.style),
        // These fonts look larger than those of our pages.
        size: 0.92 * setup.paper.type_size(),
        table_size,
        sans: fonts(SANS),
    };
    let character = |name: &str| Style::new(name, StyleType::Character).name(name);
    let others = [
        character(STRONG).bold(),
        character(EMPHASIS).italic(),
        character(LINK).color(ink(stylist.theme.accent)),
        Style::new(TABLE, StyleType::Table)
            .name("Odds Table")
            .clear_all_border(),
    ];
    let docx = docx
        .default_fonts(fonts(SERIF))
        .default_size(half_points(stylist.size));
    let paragraphs = StyleName::VARIANTS.iter().map(|&name| stylist.style(name));
    paragraphs.chain(others).fold(docx, Docx::add_style)
}

pub fn ink(colour: Colour) -> String {
    hex(colour).replace('#', "")
}

fn half_points(points: f32) -> usize {
    (2.0 * points).round() as usize
}

struct Stylist {
    theme: Theme,
    /// Of ordinary prose, in points.
    size: f32,
    table_size: f32,
    sans: RunFonts,
}

impl Stylist {
    fn style(&self, name: StyleName) -> Style {
        let plain = Style::new(name.id(), StyleType::Paragraph)
            .name(name.name())
            .based_on("Normal");
        let sized = |scale: f32, above: f32, below: f32| {
            let style = plain.clone().size(half_points(scale * self.size));
            style.line_spacing(spacing(above * self.size, below * self.size))
        };
        let in_table = || {
            let padding = 0.1 * self.table_size;
            let mut style = plain.clone().size(half_points(self.table_size));
            style.paragraph_property = style.paragraph_property.keep_lines(true);
            style
                .fonts(self.sans.clone())
                .line_spacing(spacing(padding, padding))
        };
        match name {
            StyleName::Title => self.leading(sized(2.2, 0.0, 0.6)),
            StyleName::Subtitle => sized(1.0, 0.0, 0.5).italic(),
            StyleName::Heading => self.leading(sized(1.7, 0.8, 0.4)).outline_lvl(0),
            StyleName::Subheading => self.leading(sized(1.2, 0.8, 0.2)).outline_lvl(1),
            StyleName::Body => sized(1.0, 0.0, 0.5),
            StyleName::Bulleted | StyleName::Numbered => sized(1.0, 0.0, 0.3),
            StyleName::Caption => self.leading(sized(1.0, 0.5, 0.2)),
            StyleName::TableHeading => in_table()
                .bold()
                .color(ink(self.theme.heading_ink()))
                .align(AlignmentType::Center),
            StyleName::TableGroup => self.leading(in_table()),
            StyleName::TableLabel => in_table(),
            StyleName::TableFigure => in_table().align(AlignmentType::Center),
            StyleName::AfterTable => {
                let gap = LineSpacing::new().line(twips(0.7 * self.size));
                plain.line_spacing(gap.line_rule(LineSpacingType::Exact))
            }
            StyleName::Legend => {
                let indent = twips(6.0 * self.size);
                let hanging = Some(SpecialIndentType::Hanging(indent));
                sized(0.92, 0.0, 0.2).indent(Some(indent), hanging, None, None)
            }
            StyleName::Example => self.set_off(sized(0.92, 0.4, 0.6)),
            StyleName::SmallPrint => sized(0.75, 0.2, 0.0)
                .fonts(self.sans.clone())
                .color(ink(self.theme.muted)),
        }
    }

    /// For what heads the next paragraph or table.
    fn leading(&self, mut style: Style) -> Style {
        style.paragraph_property = style.paragraph_property.keep_next(true);
        style.bold().color(ink(self.theme.accent))
    }

    /// With a rule down its side, on a tint if there is one.
    fn set_off(&self, mut style: Style) -> Style {
        let rule = ParagraphBorder::new(ParagraphBorderPosition::Left)
            .size(12)
            .space(6)
            .color(ink(self.theme.accent));
        let borders = ParagraphBorders::with_empty().set(rule);
        style.paragraph_property = style.paragraph_property.set_borders(borders);
        if let Some(tints) = self.theme.tints {
            let tint = Shading::new().fill(ink(tints.band));
            style.paragraph_property = style.paragraph_property.shading(tint);
        }
        style.indent(Some(twips(8.0)), None, None, None)
    }
}

fn spacing(above: f32, below: f32) -> LineSpacing {
    LineSpacing::new()
        .before(twips(above) as u32)
        .after(twips(below) as u32)
}
