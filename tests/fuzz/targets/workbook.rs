//! Workbooks around the XML of a sheet's rows. Random bytes would never get past a zip archive's checksums.

/// Zero bytes, which no XML holds, part the input into the pieces of a workbook.
fn pieces<const N: usize>(bytes: &[u8]) -> [&[u8]; N] {
    let mut pieces = bytes.split(|&byte| byte == 0);
    std::array::from_fn(|_| pieces.next().unwrap_or_default())
}

/// The pieces are what stands inside `<sheetData>`, after it, inside `<sst>` and inside `<styleSheet>`.
pub fn xlsx(bytes: &[u8]) -> Vec<u8> {
    let [rows, merges, strings, styles] = pieces(bytes);
    const RELATION: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relations = |sort: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="r1" Type="{RELATION}/{sort}" Target="{target}"/></Relationships>"#
        )
    };
    let book = format!(
        r#"<workbook xmlns:r="{RELATION}"><sheets><sheet name="Finds" sheetId="1" r:id="r1"/></sheets></workbook>"#
    );
    zip(&[
        (
            "_rels/.rels",
            relations("officeDocument", "xl/workbook.xml").as_bytes(),
        ),
        ("xl/workbook.xml", book.as_bytes()),
        (
            "xl/_rels/workbook.xml.rels",
            relations("worksheet", "worksheets/a.xml").as_bytes(),
        ),
        (
            "xl/worksheets/a.xml",
            &[
                b"<worksheet><sheetData>",
                rows,
                b"</sheetData>",
                merges,
                b"</worksheet>",
            ]
            .concat(),
        ),
        (
            "xl/sharedStrings.xml",
            &[b"<sst>", strings, b"</sst>"].concat(),
        ),
        (
            "xl/styles.xml",
            &[b"<styleSheet>", styles, b"</styleSheet>"].concat(),
        ),
    ])
}

/// The pieces are what stands inside `<table:table>`, and the styles.
pub fn ods(bytes: &[u8]) -> Vec<u8> {
    let [rows, styles] = pieces(bytes);
    let start = br#"<office:document-content><table:table table:name="Finds">"#;
    zip(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        ),
        ("styles.xml", styles),
        (
            "content.xml",
            &[start, rows, b"</table:table></office:document-content>"].concat(),
        ),
    ])
}

/// An archive that is not compressed.
fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    let long = |number: usize| (number as u32).to_le_bytes();
    let short = |number: usize| (number as u16).to_le_bytes();
    for (name, data) in files {
        let (size, name) = (long(data.len()), name.as_bytes());
        let about = [
            &b"\x14\0\0\0\0\0\0\0\x21\0"[..],
            &checksum(data),
            &size,
            &size,
            &short(name.len()),
            &[0; 2],
        ]
        .concat();
        directory.extend(
            [
                &b"PK\x01\x02\x14\0"[..],
                &about,
                &[0; 10],
                &long(archive.len()),
                name,
            ]
            .concat(),
        );
        archive.extend([&b"PK\x03\x04"[..], &about, name, data].concat());
    }
    let count = short(files.len());
    let end = [
        &b"PK\x05\x06\0\0\0\0"[..],
        &count,
        &count,
        &long(directory.len()),
        &long(archive.len()),
        &[0; 2],
    ]
    .concat();
    [archive, directory, end].concat()
}

/// CRC-32.
fn checksum(data: &[u8]) -> [u8; 4] {
    let shifted = |sum: u32, _| (sum >> 1) ^ (0xEDB8_8320 * (sum & 1));
    let sum = data
        .iter()
        .fold(!0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte), shifted));
    (!sum).to_le_bytes()
}
