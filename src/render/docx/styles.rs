//! The named styles, which a layout program maps to its book's own.

use strum::VariantArray;

use super::xml::{border, indent, ink, property, root, shading, twips};
use crate::render::colour::Colour;
use crate::render::page::{Setup, Theme};
use crate::render::xml::escape;

// These come with Word, and LibreOffice has others of the same widths.
const SERIF: &str = "Cambria";
const SANS: &str = "Calibri";

pub const TABLE: &str = "OddsTable";

const BOLD: &str = "<w:b/><w:bCs/>";
const ITALIC: &str = "<w:i/><w:iCs/>";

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

    /// `layout` is whatever it has besides its style.
    pub fn paragraph(self, layout: &str, runs: &str) -> String {
        let style = property("pStyle", self.id());
        format!("<w:p><w:pPr>{style}{layout}</w:pPr>{runs}</w:p>")
    }
}

/// `table_size` is in points. The designer's own `family` takes the place of both of ours.
pub fn xml(setup: &Setup, table_size: f32, family: Option<&str>) -> String {
    let fonts = |usual| {
        let name = escape(family.unwrap_or(usual));
        format!(
            r#"<w:rFonts w:ascii="{name}" w:hAnsi="{name}" w:cs="{name}" w:eastAsia="{name}"/>"#
        )
    };
    let stylist = Stylist {
        theme: Theme::of(setup.style),
        // These fonts look larger than those of our pages.
        size: 0.92 * setup.paper.type_size(),
        table_size,
        sans: fonts(SANS),
    };
    let usual = fonts(SERIF) + &sized(stylist.size);
    let mut styles = format!(
        r#"<w:docDefaults><w:rPrDefault><w:rPr>{usual}</w:rPr></w:rPrDefault>
<w:pPrDefault><w:pPr><w:widowControl/></w:pPr></w:pPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/><w:qFormat/></w:style>
<w:style w:type="table" w:styleId="{TABLE}"><w:name w:val="Odds Table"/><w:qFormat/></w:style>"#
    );
    styles.extend(StyleName::VARIANTS.iter().map(|&name| stylist.style(name)));
    let link = coloured(stylist.theme.accent);
    for (name, lettering) in [("Strong", BOLD), ("Emphasis", ITALIC), ("Hyperlink", &link)] {
        styles += &format!(
            r#"<w:style w:type="character" w:styleId="{name}"><w:name w:val="{name}"/><w:qFormat/><w:rPr>{lettering}</w:rPr></w:style>"#
        );
    }
    root("styles", &styles)
}

struct Stylist {
    theme: Theme,
    /// Of ordinary prose, in points.
    size: f32,
    table_size: f32,
    sans: String,
}

impl Stylist {
    fn style(&self, name: StyleName) -> String {
        let [size, above, below] = self.sizes(name);
        let layout = self.layout(name, twips(above), twips(below));
        let lettering = self.lettering(name) + &sized(size);
        let (id, name) = (name.id(), name.name());
        format!(
            r#"<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/><w:basedOn w:val="Normal"/><w:qFormat/>
<w:pPr>{layout}</w:pPr><w:rPr>{lettering}</w:rPr></w:style>"#
        )
    }

    /// Of its type, and of the space above and below it, in points.
    fn sizes(&self, name: StyleName) -> [f32; 3] {
        use StyleName::*;
        let ems = match name {
            Title => [2.2, 0.0, 0.6],
            Heading => [1.7, 0.8, 0.4],
            Subheading => [1.2, 0.8, 0.2],
            Subtitle | Body => [1.0, 0.0, 0.5],
            Bulleted | Numbered => [1.0, 0.0, 0.3],
            Caption => [1.0, 0.5, 0.2],
            AfterTable => [1.0, 0.0, 0.0],
            Legend => [0.92, 0.0, 0.2],
            Example => [0.92, 0.4, 0.6],
            SmallPrint => [0.75, 0.2, 0.0],
            TableHeading | TableGroup | TableLabel | TableFigure => {
                return [1.0, 0.1, 0.1].map(|ems| ems * self.table_size);
            }
        };
        ems.map(|ems| ems * self.size)
    }

    fn layout(&self, name: StyleName, above: i32, below: i32) -> String {
        use StyleName::*;
        let spacing = format!(r#"<w:spacing w:before="{above}" w:after="{below}"/>"#);
        let centred = property("jc", "center");
        match name {
            Subtitle | Body | Bulleted | Numbered | SmallPrint => spacing,
            Title | Caption => format!("<w:keepNext/>{spacing}"),
            Heading => format!("<w:keepNext/>{spacing}{}", property("outlineLvl", 0)),
            Subheading => format!("<w:keepNext/>{spacing}{}", property("outlineLvl", 1)),
            TableHeading => format!("<w:keepNext/><w:keepLines/>{spacing}{centred}"),
            TableGroup => format!("<w:keepNext/><w:keepLines/>{spacing}"),
            TableLabel => format!("<w:keepLines/>{spacing}"),
            TableFigure => format!("<w:keepLines/>{spacing}{centred}"),
            AfterTable => {
                let gap = twips(0.7 * self.size);
                format!(r#"<w:spacing w:line="{gap}" w:lineRule="exact"/>"#)
            }
            Legend => spacing + &indent(6.0 * self.size, 6.0 * self.size),
            // With a rule down its side, on a tint if there is one.
            Example => {
                let rule = border("left", 12, 6, self.theme.accent);
                let tint = shading(self.theme.tints.map(|tints| tints.band));
                format!("<w:pBdr>{rule}</w:pBdr>{tint}{spacing}{}", indent(8.0, 0.0))
            }
        }
    }

    fn lettering(&self, name: StyleName) -> String {
        use StyleName::*;
        let Self { theme, sans, .. } = self;
        match name {
            Body | Bulleted | Numbered | AfterTable | Legend | Example => String::new(),
            Title | Heading | Subheading | Caption => format!("{BOLD}{}", coloured(theme.accent)),
            Subtitle => ITALIC.into(),
            TableHeading => format!("{sans}{BOLD}{}", coloured(theme.heading_ink())),
            TableGroup => format!("{sans}{BOLD}{}", coloured(theme.accent)),
            TableLabel | TableFigure => sans.clone(),
            SmallPrint => format!("{sans}{}", coloured(theme.muted)),
        }
    }
}

fn coloured(colour: Colour) -> String {
    property("color", ink(colour))
}

fn sized(points: f32) -> String {
    let halves = (2.0 * points).round();
    property("sz", halves) + &property("szCs", halves)
}
