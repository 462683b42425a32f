//! Formatting that changes what a workbook's cell means, and workbooks that unpack to far more than they seem.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{Imported, WARES, import};

fn archive(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in parts {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// An Axe with one more cell. The cell styles are 1, struck out; 2, raised; and 3, with the number format.
fn xlsx(heading: &str, cell: &str, shared: &str, format: &str) -> Imported {
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |sort, target| {
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{RELATION}/{sort}" Target="{target}"/></Relationships>"#
        )
    };
    let text = |text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
    let [name, heading, axe] = ["Name", heading, "Axe"].map(text);
    let styles = format!(
        r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode='{format}'/></numFmts>
        <fonts><font/><font><strike/></font><font><vertAlign val="superscript"/><name val="Arial"/></font></fonts>
        <cellXfs><xf/><xf fontId="1" applyFont="1"/><xf fontId="2" applyFont="1"/><xf numFmtId="164" applyNumberFormat="1"/></cellXfs></styleSheet>"#
    );
    let bytes = archive(&[
        (
            "_rels/.rels",
            &relation("officeDocument", "xl/workbook.xml"),
        ),
        (
            "xl/workbook.xml",
            &format!(
                r#"<workbook xmlns:r="{RELATION}"><sheets><sheet name="A" sheetId="1" r:id="r1"/></sheets></workbook>"#
            ),
        ),
        (
            "xl/_rels/workbook.xml.rels",
            &relation("worksheet", "worksheets/a.xml"),
        ),
        ("xl/styles.xml", &styles),
        (
            "xl/sharedStrings.xml",
            &format!("<sst><si>{shared}</si></sst>"),
        ),
        (
            "xl/worksheets/a.xml",
            &format!(
                "<worksheet><sheetData><row>{name}{heading}</row><row>{axe}{cell}</row></sheetData></worksheet>"
            ),
        ),
    ]);
    import("a.xlsx", bytes, WARES)
}

fn ods_text(text: &str) -> String {
    format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>")
}

fn ods_of(tables: &str) -> Imported {
    let content = format!(
        r#"<office:document-content><office:automatic-styles>
        <style:style style:name="up" style:family="text"><style:text-properties style:text-position="33% 58%"/></style:style>
        <style:style style:name="out" style:family="text"><style:text-properties style:text-line-through-type="single"/></style:style>
        <style:style style:name="old" style:family="table-cell" style:parent-style-name="Struck"/>
        <style:style style:name="hidden" style:family="table"><style:table-properties table:display="false"/></style:style>
        </office:automatic-styles><office:body>{tables}</office:body></office:document-content>"#
    );
    let styles = r#"<office:styles><style:style style:name="Struck" style:family="table-cell"><style:text-properties style:text-line-through-style="solid"/></style:style></office:styles>"#;
    import(
        "a.ods",
        archive(&[("content.xml", &content), ("styles.xml", styles)]),
        WARES,
    )
}

fn ods_rows(heading: &str, cell: &str) -> String {
    let [name, heading, axe] = ["Name", heading, "Axe"].map(ods_text);
    format!(
        "<table:table-row>{name}{heading}</table:table-row><table:table-row>{axe}{cell}</table:table-row>"
    )
}

fn ods(heading: &str, cell: &str) -> Imported {
    ods_of(&format!(
        r#"<table:table table:name="A">{}</table:table>"#,
        ods_rows(heading, cell)
    ))
}

#[test]
fn a_raised_digit_is_a_footnote_mark() {
    let runs = r#"<r><t>1d10+2</t></r><r><rPr><vertAlign val="superscript"/></rPr><t>1</t></r>"#;
    for read in [
        xlsx("Dam", r#"<c t="s"><v>0</v></c>"#, runs, "0"),
        xlsx(
            "Dam",
            &format!(r#"<c t="inlineStr"><is>{runs}</is></c>"#),
            "",
            "0",
        ),
        ods(
            "Dam",
            &ods_text(r#"1d10+2<text:span text:style-name="up">1</text:span>"#),
        ),
    ] {
        assert_eq!(
            read.says(0, &["a footnote mark"]).entries(),
            "Axe: dam: 1d10+2"
        );
    }
    xlsx("Cost", r#"<c s="2"><v>1</v></c>"#, "", "0").says(0, &["only a footnote mark"]);
}

#[test]
fn struck_out_text_is_left_out() {
    let later = r#"<r><t xml:space="preserve">1d8 </t></r><r><rPr><strike/></rPr><t>+1</t></r>"#;
    // Excel gives the first run's look to the cell.
    let first = r#"<r><t>1d6</t></r><r><rPr><strike val="0"/></rPr><t>1d8</t></r>"#;
    let long = format!(
        r#"1d8<text:span text:style-name="out">{}</text:span>"#,
        "+1".repeat(1000)
    );
    for read in [
        xlsx("Dam", r#"<c t="s"><v>0</v></c>"#, later, "0"),
        xlsx("Dam", r#"<c t="s" s="1"><v>0</v></c>"#, first, "0"),
        ods("Dam", &ods_text(&long)),
    ] {
        assert_eq!(
            read.says(0, &["struck-out text"]).entries(),
            "Axe: dam: 1d8"
        );
    }
    let by_column = r#"<table:table-column table:default-cell-style-name="old"/>"#;
    let header = r#"<table:table-cell table:style-name="Default">"#;
    let rows = ods_rows("Dam", &ods_text("1d6")).replacen("<table:table-cell>", header, 2);
    let read = ods_of(&format!(
        "<table:table><table:table-column/>{by_column}{rows}</table:table>"
    ));
    assert!(
        read.problems[0]["message"]
            .as_str()
            .unwrap()
            .contains("struck-out")
            && !read.text.contains("1d6"),
        "{read:?}"
    );
}

#[test]
fn a_number_keeps_what_its_format_adds() {
    for (value, format, shown, note) in [
        ("2", r#"0"d6""#, "2d6", "2d6"),
        ("8", r"\d0", "d8", "d8"),
        ("5", r#"General" kg""#, "5 kg", "5 kg"),
        ("1200", "#,##0.00_);(#,##0.00)", "1.200,00", "1200"),
        ("0", r#"0;-0;"-""#, "-", "0"),
        ("0", "00", "00", "00"),
    ] {
        let cell = format!(
            r#"<table:table-cell office:value-type="float" office:value="{value}"><text:p>{shown}</text:p></table:table-cell>"#
        );
        for read in [
            xlsx(
                "Note",
                &format!(r#"<c s="3"><v>{value}</v></c>"#),
                "",
                format,
            ),
            ods("Note", &cell),
        ] {
            assert_eq!(
                read.says(0, &[]).entries().replace('"', ""),
                format!("Axe: note: {note}")
            );
        }
    }
    for (value, format, said) in [
        ("0.5", "# ?/?", "without the format"),
        ("105", r#"00"-"00"#, "without the format"),
        ("45294", "d-mmm", "holds a date"),
    ] {
        xlsx(
            "Note",
            &format!(r#"<c s="3"><v>{value}</v></c>"#),
            "",
            format,
        )
        .says(0, &[said]);
    }
}

#[test]
fn an_ods_has_merged_cells_comments_and_hidden_sheets() {
    let cell = r#"<table:table-cell table:number-rows-spanned="2"><office:annotation><text:p>7</text:p></office:annotation><text:p>R&amp;D<text:s/>&#233;</text:p></table:table-cell>"#;
    let (rows, pick) = (ods_rows("Note", cell), ods_text("Pick"));
    let read = ods_of(&format!(
        r#"<table:table table:name="A">{rows}<table:table-row>{pick}<table:covered-table-cell/></table:table-row></table:table>
        <table:table table:name="Old" table:style-name="hidden">{rows}</table:table>"#
    ));
    assert_eq!(
        read.says(0, &["`Old` is left out"])
            .entries()
            .replace('"', ""),
        "Axe: note: R&D é Pick: note: R&D é"
    );
}

#[test]
fn repeats_count_against_the_limit_only_if_they_are_filled() {
    let repeated = |inside: &str| {
        let row = format!(
            r#"<table:table-row table:number-rows-repeated="4000000000"><table:table-cell table:number-columns-repeated="4000000000">{inside}</table:table-cell></table:table-row>"#
        );
        ods_of(&format!(
            "<table:table>{}{row}</table:table>",
            ods_rows("Cost", &ods_text("3"))
        ))
    };
    assert_eq!(repeated("").says(0, &[]).entries(), "Axe: cost: 3");
    repeated(&format!("<text:p>{}</text:p>", "x".repeat(1000))).says(1, &["limit of 8 MiB"]);
}

#[test]
fn an_archive_is_unpacked_only_as_far_as_the_limit() {
    let spaces = " ".repeat(65 << 20);
    for part in ["content.xml", "xl/sharedStrings.xml"] {
        import("a.zip", archive(&[(part, &spaces)]), &[])
            .says(1, &["unpacks to more than the limit of 64 MiB"]);
    }
}
