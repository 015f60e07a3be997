//! The zip file of XML parts in which Word and Excel each keep a document.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::xml::escape;

pub const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
const PACKAGE: &str = "http://schemas.openxmlformats.org/package/2006";
const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

pub struct OfficeFile {
    zip: ZipWriter<Cursor<Vec<u8>>>,
    /// `word` or `xl`.
    folder: &'static str,
    /// `wordprocessingml` or `spreadsheetml`.
    language: &'static str,
    /// Of the parts so far.
    types: String,
    /// All that the main part refers to.
    relations: Vec<String>,
}

impl OfficeFile {
    pub fn new(folder: &'static str, language: &'static str) -> Self {
        Self {
            zip: ZipWriter::new(Cursor::default()),
            folder,
            language,
            types: String::new(),
            relations: Vec::new(),
        }
    }

    /// Starts a part, and gives the id by which the main part knows it.
    pub fn part(&mut self, name: &str, kind: &str, xml: &str) -> io::Result<String> {
        self.typed_part(name, kind, xml)?;
        Ok(self.relate(kind, &format!(r#"Target="{name}.xml""#)))
    }

    /// Adds to the latest part.
    pub fn append(&mut self, xml: &str) -> io::Result<()> {
        self.zip.write_all(xml.as_bytes())
    }

    /// The id by which the main part knows a web address.
    pub fn link(&mut self, address: &str) -> String {
        let target = format!(r#"Target="{}" TargetMode="External""#, escape(address));
        self.relate("hyperlink", &target)
    }

    /// Adds the main part.
    pub fn finish(mut self, name: &str, kind: &str, xml: &str) -> io::Result<Vec<u8>> {
        self.typed_part(name, kind, xml)?;
        let folder = self.folder;
        let listed = |all: &str| {
            format!(r#"<Relationships xmlns="{PACKAGE}/relationships">{all}</Relationships>"#)
        };
        let main = format!(
            r#"<Relationship Id="rId1" Type="{RELATIONS}/officeDocument" Target="{folder}/{name}.xml"/>"#
        );
        let types = format!(
            r#"<Types xmlns="{PACKAGE}/content-types">
<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
<Default Extension="xml" ContentType="application/xml"/>
{}</Types>"#,
            self.types
        );
        self.file("[Content_Types].xml", &types)?;
        self.file("_rels/.rels", &listed(&main))?;
        let relations = listed(&self.relations.concat());
        self.file(&format!("{folder}/_rels/{name}.xml.rels"), &relations)?;
        Ok(self.zip.finish()?.into_inner())
    }

    fn relate(&mut self, kind: &str, target: &str) -> String {
        let id = format!("rId{}", self.relations.len() + 1);
        let relation = format!(r#"<Relationship Id="{id}" Type="{RELATIONS}/{kind}" {target}/>"#);
        self.relations.push(relation);
        id
    }

    fn typed_part(&mut self, name: &str, kind: &str, xml: &str) -> io::Result<()> {
        let path = format!("{}/{name}.xml", self.folder);
        self.types += &format!(
            r#"<Override PartName="/{path}" ContentType="application/vnd.openxmlformats-officedocument.{}.{kind}+xml"/>"#,
            self.language
        );
        self.file(&path, xml)
    }

    fn file(&mut self, path: &str, xml: &str) -> io::Result<()> {
        self.zip.start_file(path, SimpleFileOptions::DEFAULT)?;
        write!(self.zip, "{DECLARATION}{xml}")
    }
}
